using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Inroad.Tests
{
    internal static class Assert
    {
        internal static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, got {actual}", line);

        internal static void Same<T>(IEnumerable<T> expected, IEnumerable<T> actual, [CallerLineNumber] int line = 0) =>
            True(expected.SequenceEqual(actual), $"expected {string.Join(" ", expected)}, got {string.Join(" ", actual)}", line);

        internal static void Contains(string words, string text, [CallerLineNumber] int line = 0) =>
            True(text.Contains(words), $"expected {words} in {text}", line);

        internal static void True(bool holds, string otherwise = "it does not hold", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                throw new InvalidOperationException($"line {line}: {otherwise}");
            }
        }

        internal static T Throws<T>(Action call, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                call();
            }
            catch (T expected)
            {
                return expected;
            }
            throw new InvalidOperationException($"line {line}: expected {typeof(T).Name}");
        }
    }
}
