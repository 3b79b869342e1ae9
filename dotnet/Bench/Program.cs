using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Inroad.Bench
{
    /// <summary>
    /// Plays a game's turn with the package, and with an A* on arrays: Bench REPEATS FOLDER, for the files
    /// of the benchmark's job native-game. It prints the seconds that each took, and the sum of the routes' times.
    /// </summary>
    internal static class Program
    {
        private const string Symbols = "1234#";
        private const int MostCells = 4096;
        private static readonly string[] Terrains = { "plain", "wood", "hill", "water", "rock" };

        private static int Main(string[] arguments)
        {
            string[] Lines(string name) => File.ReadAllLines(Path.Join(arguments[1], name));
            int[][] Numbers(string name) => Array.ConvertAll(Lines(name), line => Array.ConvertAll(line.Split(' '), int.Parse));
            (string[] rows, int[][] kinds) = (Lines("map.txt"), Numbers("kinds.txt"));
            Deed[] deeds = Array.ConvertAll(Numbers("deeds.txt"), n => new Deed(n[0], (n[1], n[2]), (n[3], n[4]), (n[5], n[6]), (n[7], n[8]), n[9]));

            using var planner = new Planner();
            var star = new AStar(rows[0].Length, rows.Length);
            double[] ours = new double[deeds.Length], theirs = new double[deeds.Length];
            double BestOf(Func<double> play) => Enumerable.Range(0, int.Parse(arguments[0])).Min(_ => play());
            double ourSeconds = BestOf(() => Play(planner, rows, kinds, deeds, ours));
            double theirSeconds = BestOf(() => PlayByHand(star, rows, kinds, deeds, theirs));
            Console.WriteLine(FormattableString.Invariant($"{ourSeconds} {theirSeconds} {ours.Where(double.IsFinite).Sum()}"));
            return ours.SequenceEqual(theirs) ? 0 : 1;
        }

        private static double Play(Planner planner, string[] rows, int[][] kinds, Deed[] deeds, double[] times)
        {
            Dictionary<string, double> Walked(int[] kind) =>
                Terrains.Zip(kind).Where(pair => pair.Second > 0).ToDictionary(pair => pair.First, pair => (double)pair.Second);
            var rules = new Rules
            {
                Moves = Moves.Eight,
                CutCorners = CutCorners.Always,
                Terrains = Terrains.Select((name, id) => new Terrain(name) { Symbols = $"{Symbols[id]}", Blocked = true }).ToArray(),
                Units = kinds.Select((kind, id) => new Unit($"kind_{id}") { Times = Walked(kind) }).ToArray(),
            };
            using var world = World.FromText(string.Join('\n', rows), rules);
            world.SetPlace("monsters", Array.ConvertAll(deeds, deed => deed.Start));
            RouteQuery[] queries = rules.Units.Select(unit => new RouteQuery(world, new() { Unit = unit.Name, Avoid = "monsters" })).ToArray();
            var path = new Cell[MostCells];

            double began = ProcessorTime();
            for (int i = 0; i < deeds.Length; i++)
            {
                Deed deed = deeds[i];
                times[i] = planner.Route(queries[deed.Kind], deed.Start, deed.Goal, path).Time;
                world.MoveInPlace("monsters", deed.Start, deed.Step);
                if (deed.Terrain >= 0)
                {
                    world.SetTerrain(deed.Site, Terrains[deed.Terrain]);
                }
            }
            double seconds = ProcessorTime() - began;
            Array.ForEach(queries, query => query.Dispose());
            return seconds;
        }

        private static double PlayByHand(AStar star, string[] rows, int[][] kinds, Deed[] deeds, double[] times)
        {
            for (int y = 0; y < rows.Length; y++)
            {
                for (int x = 0; x < rows[y].Length; x++)
                {
                    star.Terrains[star.Index((x, y))] = (byte)(Symbols.IndexOf(rows[y][x]) + 1);
                }
            }
            Array.Clear(star.IsTaken);
            Array.ForEach(deeds, deed => star.IsTaken[star.Index(deed.Start)] = true);
            byte[][] timesOf = Array.ConvertAll(kinds, kind => kind.Prepend(0).Select(time => (byte)time).ToArray());
            int[] path = new int[MostCells];

            double began = ProcessorTime();
            for (int i = 0; i < deeds.Length; i++)
            {
                Deed deed = deeds[i];
                times[i] = star.Route(timesOf[deed.Kind], star.Index(deed.Start), star.Index(deed.Goal), path);
                star.IsTaken[star.Index(deed.Start)] = false;
                star.IsTaken[star.Index(deed.Step)] = true;
                if (deed.Terrain >= 0)
                {
                    star.Terrains[star.Index(deed.Site)] = (byte)(deed.Terrain + 1);
                }
            }
            return ProcessorTime() - began;
        }

        // .NET's own processor time has steps of 10 ms.
        private static double ProcessorTime()
        {
            const int ThisThread = 3;
            long[] time = new long[2];
            return clock_gettime(ThisThread, time) == 0 ? time[0] + (time[1] / 1e9) : double.NaN;
        }

        [DllImport("libc")]
        private static extern int clock_gettime(int clock, [Out] long[] time);

        /// <summary>What one monster does. It edits no site if the terrain is -1.</summary>
        private sealed record Deed(int Kind, Cell Start, Cell Goal, Cell Step, Cell Site, int Terrain);
    }
}
