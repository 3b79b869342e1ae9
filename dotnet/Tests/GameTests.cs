using System;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;

namespace Inroad.Tests
{
    internal static class GameTests
    {
        private static readonly Planner Planner = new();

        public static void HexagonsHaveAxialCoordinates()
        {
            Assert.Equal(new Cell(1, 3, 1), Hexagons.ToAxial((2, 3, 1)));
            Assert.Equal(new Cell(3, 2), Hexagons.FromAxial((3, 0), Stagger.EvenQ));
        }

        public static void ATurnAllocatesNothing()
        {
            using var world = World.FromText("......\n..3...\n......");
            world.SetPlace("monsters", new Cell[] { (1, 1) });
            using var query = new RouteQuery(world, new() { Avoid = "monsters" });
            using var around = new FieldQuery(world);
            using var chase = new FieldSearch(around, (0, 0));
            using var search = new RouteSearch(query, (0, 0), (5, 2));
            var (cells, values, summaries) = (new Cell[18], new double[18], new RouteSummary[1]);

            double PlayTurn()
            {
                world.MoveInPlace("monsters", (1, 1), (1, 2));
                world.RemoveFromPlace("monsters", (1, 2));
                world.AddToPlace("monsters", (1, 1));
                world.SetTerrain((3, 0), "wall");
                Planner.Range(around, (0, 0), 2, cells, values);
                Planner.Field(around, (0, 0), values);
                Planner.Routes(query, cells.AsSpan(0, 1), cells.AsSpan(1, 1), summaries);
                chase.Repair(Planner);
                search.Advance(Planner, 1000);
                return Planner.Route(query, (0, 0), (5, 2), cells).Time + chase.GetValue((1, 0));
            }

            double total = PlayTurn();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int turn = 1; turn < 100; turn++)
            {
                total += PlayTurn();
            }
            Assert.Equal(before, GC.GetAllocatedBytesForCurrentThread());
            Assert.Equal(800, total);
            GC.KeepAlive(new byte[100]);
            Assert.True(GC.GetAllocatedBytesForCurrentThread() > before, "the runtime counts no allocations");
        }

        public static void SpansGetWhatFits()
        {
            using var world = World.FromText("S..3*G");
            using var query = new RouteQuery(world);
            var cells = new Cell[2];
            RouteSummary route = Planner.Route(query, null, (3, 0), cells);
            Assert.Equal((Status.Optimal, (Stop?)null, 5.0, 4, false), (route.Status, route.Stopped, route.Time, route.CellCount, route.IsPartial));
            Assert.Same(new Cell[] { (0, 0), (1, 0) }, cells);

            var routes = new RouteSummary[2];
            Planner.Routes(query, new Cell[] { (2, 0), (5, 0) }, new Cell[] { (0, 0) }, routes);
            Assert.Same(new (double, Cell)[] { (2, (1, 0)), (double.PositiveInfinity, (5, 0)) }, routes.Select(each => (each.Time, each.Next)));
            Assert.Throws<ArgumentException>(() => Planner.Routes(query, new Cell[3], new Cell[1], routes));
            Assert.Throws<ArgumentException>(() => Planner.Routes(query, cells, new Cell[1], routes, cells));

            using var toward = new FieldQuery(world, new() { Direction = Direction.To, Flow = true, Allocation = true });
            var (values, flow, allocation) = (new double[6], new sbyte[12], new int[6]);
            Planner.Field(toward, (1, 0), values, flow, allocation);
            Assert.Equal((2.0, (sbyte)-1, 0, -1), (values[3], flow[6], allocation[3], allocation[5]));
            Assert.Equal(3, Planner.Range(toward, (1, 0), 1, cells).CellCount);
            Assert.Throws<ArgumentException>(() => Planner.Field(toward, (1, 0), new double[5]));
        }

        public static void SlicesEndWithTheWholeAnswer()
        {
            using World world = RoughGround(100);
            using var query = new RouteQuery(world);
            using var search = new RouteSearch(query, (0, 0), (99, 99));
            RouteSummary route = search.Advance(Planner, 500);
            Assert.Equal((false, Status.Unknown, Stop.Work, true), (search.IsDone, route.Status, route.Stopped, route.IsPartial));
            while (!search.IsDone)
            {
                route = search.Advance(Planner, 5000);
            }
            Assert.Equal(Planner.Route(query, (0, 0), (99, 99)).Time, route.Time);

            using var around = new FieldQuery(world);
            using var field = new FieldSearch(around, (0, 0));
            field.Advance(Planner, 500);
            Assert.True(!field.IsDone && double.IsNaN(field.GetValue((99, 99))));
            field.Repair(Planner);
            double[] values = new double[100 * 100];
            field.CopyTo(values);
            Assert.Equal(route.Time, values.Last());
        }

        public static void ATokenEndsASearchAndLeavesThePlannerUsable()
        {
            using World world = RoughGround(600);
            using var query = new RouteQuery(world, new() { Visit = Place.Of(Enumerable.Range(0, 4000).Select(i => new Cell(i * 7 % 600, i * 13 % 599))) });
            using var source = new CancellationTokenSource(TimeSpan.FromMilliseconds(50));
            Assert.Throws<OperationCanceledException>(() => Planner.Route(query, (0, 0), (1, 1), default, source.Token));
            Assert.Throws<OperationCanceledException>(() => Planner.Route(world, null, source.Token));

            using var around = new FieldQuery(world);
            Assert.Equal(Status.Optimal, Planner.Field(around, (0, 0), default).Status);
            Assert.Equal(Stop.Timeout, Planner.Field(world, new() { Start = (0, 0), Timeout = TimeSpan.Zero }).Stopped);
        }

        public static void ThreadsShareAWorldThatIsEdited()
        {
            using var world = World.FromText("S.G\n...");
            using var query = new RouteQuery(world);
            Parallel.For(0, 2000, i =>
            {
                world.SetTerrain((1, 0), i % 2 == 0 ? "wall" : "floor");
                Assert.True(Planner.Route(query, null, null).Time is 2 or 4);
            });
        }

        public static void AQueryOutlivesItsWorld()
        {
            static RouteQuery Make() => new(World.FromText("S.G"));
            using RouteQuery query = Make();
            GC.Collect();
            GC.WaitForPendingFinalizers();
            Assert.Equal(2, Planner.Route(query, null, null).Time);
        }

        private static World RoughGround(int side) =>
            World.FromCosts(Enumerable.Range(0, side * side).Select(i => 1.0 + (((uint)i * 2654435761 >> 20) % 9)).ToArray(), side, side);
    }
}
