using System;
using System.IO;
using System.Linq;

namespace Inroad.Tests
{
    /// <summary>The program that scripts/compare_answers.py sets beside the command.</summary>
    internal static class Answers
    {
        internal static void Print(string[] arguments)
        {
            using var output = new StreamWriter(Console.OpenStandardOutput());
            using var planner = new Planner();
            for (int i = 0; i < arguments.Length; i += 2)
            {
                try
                {
                    using World world = World.Load(arguments[i + 1]);
                    using Answer answer = Ask(planner, world, arguments[i]);
                    output.WriteLine(answer.ToJson());
                }
                catch (InroadException refusal) when (refusal.Code == ErrorCode.Invalid)
                {
                    output.WriteLine("null");
                }
            }
        }

        private static Answer Ask(Planner planner, World world, string question) => question switch
        {
            "route" => RouteBothWays(planner, world),
            "tradeoffs" => planner.Tradeoffs(world),
            "field" => FieldBothWays(planner, world),
            "matrix" => planner.Matrix(world),
            "connect" => planner.Connect(world),
            "softlock" => planner.Softlock(world),
            "seal" => planner.Seal(world),
            _ => throw new ArgumentException(question),
        };

        private static Route RouteBothWays(Planner planner, World world)
        {
            Route route = planner.Route(world);
            Cell[] expected = route.GetCells();
            if (route.Start != null && route.Line is null)
            {
                using var query = new RouteQuery(world);
                var cells = new Cell[expected.Length];
                RouteSummary summary = planner.Route(query, null, null, cells);
                Assert.Equal((route.Status, route.Effort, route.Time), (summary.Status, summary.Effort, summary.Time));
                Assert.Same(expected, cells);
            }
            return route;
        }

        private static Field FieldBothWays(Planner planner, World world)
        {
            Field field = planner.Field(world);
            if (field.Values != null)
            {
                using var query = new FieldQuery(world);
                double[] values = new double[world.Floors * world.Height * world.Width];
                planner.Field(query, null, values);
                Assert.Same(field.Values.Select(value => value ?? double.PositiveInfinity), values);
            }
            return field;
        }
    }
}
