using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Inroad.Tests
{
    internal static class QuestionTests
    {
        private static readonly Planner Planner = new();

        public static void EachAnswerHasItsMembers()
        {
            using var world = World.FromText("S+G\n...");
            Assert.Same(new[] { (0L, 4.0), (1L, 2.0) }, Planner.Tradeoffs(world).Plans.Select(plan => (plan.Effort, plan.Time)));
            Assert.Equal(4, Planner.Matrix(world, new() { Points = Place.Any('S', 'G'), MaxEffort = 0, Minimize = Objective.Time }).Values[0][1]);
            Assert.Equal("open", Planner.Connect(World.FromText("$+$")).Uses![0].Use);
            Assert.Equal(Status.Safe, Planner.Softlock(world).Status);

            using var lane = World.FromText("S.G");
            Assert.Same(new Cell[] { (1, 0) }, Planner.Seal(lane).Walls!);
            Assert.Same(new Cell[] { (1, 0) }, Planner.Chokepoints(lane)!);
            Field field = Planner.Field(World.FromText(".G\n*."), new() { Goal = 'G', Flow = true });
            Assert.Same(new double?[] { 1, 0, null, 1 }, field.Values!);
            Assert.Same(new (long, long)?[] { (1, 0), null, null, (0, -1) }, field.Flow!);
            Assert.Equal(null, Planner.WhyNot(lane));
            Assert.Equal(new Cell(1, 0), Planner.Route(World.FromText("S.*G"), new() { Nearest = true }).Nearest!.GetCells().Last());
        }

        public static void EachKindOfValueIsWritten()
        {
            using var world = World.FromText("Sk.DG", new Rules
            {
                CellSize = (0.5, 2),
                Terrains = new[]
                {
                    new Terrain("floor") { Symbols = "S.G", Exits = new[] { Side.East } },
                    new Terrain("key") { Symbols = "k", Gives = "gold" },
                    new Terrain("door") { Symbols = "D", Needs = new Dictionary<string, long> { ["gold"] = 2 } },
                },
                Units = new[] { new Unit("snail") { Times = new Dictionary<string, double> { ["floor"] = 3 } } },
            });
            Assert.Equal(Status.Unreachable, Planner.Route(world).Status);
            Route route = Planner.Route(world, new RouteOptions
            {
                Holding = new Dictionary<string, long> { ["gold"] = 1 },
                Via = new Place[] { "key", (2, 0) },
                Penalty = new[] { new Penalty(new Cell[] { (2, 0) }, 0.25) },
                Minimize = Objective.TimeThenEffort,
                MaxTime = double.PositiveInfinity,
                Timeout = TimeSpan.FromMinutes(1),
                Unit = "snail",
            });
            Assert.Equal(4.25, route.Time);
        }

        public static void RowsOfNumbersAreWritten()
        {
            double[][] heights = { new[] { 0, 5, 0, double.NaN }, new[] { 0, 0.5, 0, 0 } };
            using var hill = World.FromText("S.G.\n....", new Rules { Elevation = heights, MaxSlope = 1 });
            Assert.Equal(4, Planner.Route(hill).Time);
            Assert.Equal(Status.Unreachable, Planner.Route(hill, new() { Goal = (3, 0) }).Status);
        }

        public static void NumbersAndNamesSurviveAnyCulture()
        {
            const string Name = "a \"b\"\\ é 🌲";
            var culture = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            (culture.NumberFormat.NumberDecimalSeparator, culture.NumberFormat.NegativeSign) = (",", "−");
            CultureInfo.CurrentCulture = culture;
            try
            {
                using var world = World.FromText("Sé", new Rules { Terrains = new[] { new Terrain(Name) { Symbols = "Sé", Time = 0.1 } } });
                world.SetTerrain((1, 0), Name);
                Assert.Equal(Name, world.GetTerrain((0, 0)));
                Assert.Equal(-1.5 + 0.1, Planner.Field(world, new() { Source = new[] { new Source((0, 0)) { Value = -1.5 } } }).Values![1]);
            }
            finally
            {
                CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            }
        }

        public static void FloorsAreNamedByEachCell()
        {
            var floors = new Dictionary<string, string> { ["ground"] = "S.", ["attic"] = "G." };
            using var world = World.FromFloors(floors, new Rules { Links = new[] { new Link("stairs", (1, 0), (1, 0, 1)) } });
            Route route = Planner.Route(world, new() { Start = (0, 0), Goal = ((Place)(0, 0)).OnFloor("attic") });
            Assert.Same(new Cell[] { (0, 0), (1, 0), (1, 0, 1), (0, 0, 1) }, route.GetCells());
            Assert.Same(new double?[] { 0, 1, 3, 2 }, Planner.Field(world).Values!);
            Assert.Equal(3, Planner.Route(World.Parse(world.ToScenario())).Time);
        }

        public static void WorldsComeFromArraysAndFiles()
        {
            var ends = new RouteOptions { Start = (0, 0), Goal = (2, 0) };
            Assert.Equal(7, Planner.Route(World.FromCosts(new double[] { 1, 5, 2 }, 3, 1), ends).Time);
            var rules = new Rules { Terrains = new[] { new Terrain("road"), new Terrain("mud") { Time = 4 } } };
            Assert.Equal(5, Planner.Route(World.FromTerrainIds(new byte[] { 0, 1, 0 }, 3, 1, rules), ends).Time);
            var files = new Dictionary<string, string> { ["moat.txt"] = "S+G" };
            Assert.Equal(1, Planner.Route(World.Parse("map_file = 'moat.txt'", files: files)).Effort);
            var options = new ReadOptions { ZeroOne = ZeroOne.FloorThenWall, Links = new[] { new Link("jump", (0, 0), (2, 0)) } };
            Assert.Equal(1, Planner.Route(World.Parse("0,1,0", "mask.csv", options), ends).Time);
        }

        public static void PlansAreCheckedAppliedAndCarriedOn()
        {
            using var world = World.FromText("S+.G");
            using World before = world.Copy();
            Route first = Planner.Route(world, new() { Goal = (2, 0) });
            Assert.True(world.Recheck(first).Valid && !Planner.Check(world, first.ToJson()).Valid);
            Assert.Equal(1, Planner.Route(world, new() { After = first.ToJson() }).Time);
            Assert.Contains("optimal", first.ToText());
            Assert.Contains("<svg", first.ToSvg() + world.ToSvg());
            world.Apply(first);
            Assert.Equal(("S..G", "S+.G"), (world.ToText().Trim(), before.ToText().Trim()));

            world.SetRules(new Rules { Breaking = new() });
            world.SetTerrain(Place.Any((1, 0), (2, 0)), "wall");
            Assert.Equal(2, world.GetCells("wall").Count);
            Assert.Equal(2, Planner.Route(world).Effort);
            first.Dispose();
            Assert.Equal(2, first.Time);
            Assert.Throws<ObjectDisposedException>(() => first.ToText());
        }

        public static void BadInputThrows()
        {
            var world = World.FromText("S.G");
            InroadException error = Assert.Throws<InroadException>(() => World.Parse("map = 'SG'\nmoves = 3", "level.toml"));
            Assert.Equal((ErrorCode.Invalid, "level.toml", 2), (error.Code, error.File, error.Line));
            Assert.Same(new[] { "moves" }, error.Key);
            Assert.Equal(ErrorCode.Io, Assert.Throws<InroadException>(() => World.Load("missing.toml")).Code);
            Assert.Contains("max_effort", Assert.Throws<InroadException>(() => Planner.Route(world, new() { MaxEffort = -1 })).Message);
            Assert.Throws<InroadException>(() => world.SetTerrain((3, 0), "wall"));
            Assert.Throws<ArgumentException>(() => World.FromCosts(new double[3], 2, 2));
            Assert.Throws<ArgumentOutOfRangeException>(() => World.FromCosts(new double[1], -1, -1));
            Assert.Throws<ArgumentException>(() => World.FromText("S\0G"));
            Assert.Throws<ArgumentException>(() => World.FromText("SG", new Rules { Moves = (Moves)99 }));
            Assert.Throws<ArgumentNullException>(() => World.FromText(null!));
            world.Dispose();
            Assert.Throws<ObjectDisposedException>(() => Planner.Route(world));

            var slip = new[] { new Terrain("key") { Symbols = "k", Gives = "silver" }, new Terrain("door") { Symbols = "D", Needs = "silvre" } };
            Assert.Contains("silvre", World.FromText("kD", new Rules { Terrains = slip }).Notes);
        }
    }
}
