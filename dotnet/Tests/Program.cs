using System;
using System.Linq;
using System.Reflection;

namespace Inroad.Tests
{
    /// <summary>Runs each public method of the test classes. With arguments it answers questions instead.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length > 0)
            {
                Answers.Print(arguments);
                return 0;
            }
            MethodInfo[] tests = new[] { typeof(QuestionTests), typeof(GameTests) }
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{(Type.GetType("Mono.Runtime") is null ? "dotnet" : "mono")}: {tests.Length - failed} passed, {failed} failed");
            return failed == 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
                return false;
            }
        }
    }
}
