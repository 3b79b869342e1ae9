using System;
using System.Collections.Generic;
using System.Threading;

namespace Inroad
{
    /// <summary>Answers questions about any worlds, and reuses its memory.</summary>
    /// <remarks>
    /// Keep one for each thread, since calls with the same planner take turns. A cancelled call throws an
    /// <see cref="OperationCanceledException"/>. One that another limit stops returns the best that it knows.
    /// </remarks>
    public sealed partial class Planner : IDisposable
    {
        /// <summary>Makes a planner.</summary>
        /// <param name="threads">The most threads for one matrix, corridor or large batch, or 0 for one on each core.</param>
        public Planner(int threads = 0)
        {
            nuint most = threads >= 0 ? (nuint)threads : throw new ArgumentOutOfRangeException(nameof(threads));
            Native.Check(Native.inroad_planner_new(out PlannerHandle made));
            Handle = made;
            Native.Check(Native.inroad_planner_set_threads(made, most));
        }

        internal PlannerHandle Handle { get; }

        /// <summary>The best plan from the start, past any waypoints, to the goal.</summary>
        public Route Route(World world, RouteOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "route", options, json => new Route(json), cancellation);

        /// <summary>One plan for each pair of effort and time that no plan beats.</summary>
        public Tradeoffs Tradeoffs(World world, TradeoffsOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "tradeoffs", options, json => new Tradeoffs(json), cancellation);

        /// <summary>The measure of each cell's best plan, by floor, row and column. On a large map, a span is much faster.</summary>
        public Field Field(World world, FieldOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "field", options, json => new Field(json), cancellation);

        /// <summary>The measure of the best plan from each point to each other.</summary>
        public Matrix Matrix(World world, MatrixOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "matrix", options, json => new Matrix(json), cancellation);

        /// <summary>The cheapest network that joins some cells.</summary>
        public Connection Connect(World world, ConnectOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "connect", options, json => new Connection(json), cancellation);

        /// <summary>Whether the traveller can get stuck, and how.</summary>
        public Softlock Softlock(World world, SoftlockOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "softlock", options, json => new Softlock(json), cancellation);

        /// <summary>The cheapest walls that keep the traveller from the goal.</summary>
        public Seal Seal(World world, SealOptions? options = null, CancellationToken cancellation = default) =>
            Ask(world, "seal", options, json => new Seal(json), cancellation);

        /// <summary>The reasons why there is no route, or null unless that is proven.</summary>
        public WhyNot? WhyNot(World world, RouteOptions? options = null, CancellationToken cancellation = default) =>
            Call(world, "why_not", options, cancellation) is { } json ? new WhyNot(Read.Object(json)["why_not"]) : null;

        /// <summary>Each site where one wall would seal, or null if a limit stopped the search.</summary>
        public IReadOnlyList<Cell>? Chokepoints(World world, SealOptions? options = null, CancellationToken cancellation = default) =>
            Call(world, "chokepoints", options, cancellation) is { } json ? Read.List(json, Read.Cell) : null;

        /// <summary>Builds the tables for long routes ahead of time, as on a loading screen. Returns whether they are complete.</summary>
        public bool Prepare(World world, RouteOptions? options = null, CancellationToken cancellation = default) =>
            (bool)Call(world, "prepare", options, cancellation)!;

        /// <summary>Replays the JSON of a plan under a world's rules.</summary>
        public Verdict Check(World world, string plan, RouteOptions? options = null) =>
            new(Call(world, "check", JsonWriter.Merge(options, ("plan", plan)), CancellationToken.None));

        /// <summary>Frees it, with all the memory that its searches have kept.</summary>
        public void Dispose() => Handle.Dispose();

        private T Ask<T>(World world, string question, IKeys? options, Func<object?, T> read, CancellationToken cancellation)
            where T : Answer
        {
            object? json = Call(world, question, options, cancellation, out AnswerHandle found);
            T answer = read(json);
            answer.Attach(found, Native.LastNotes);
            return answer;
        }

        private object? Call(World world, string operation, object? arguments, CancellationToken cancellation)
        {
            object? json = Call(world, operation, arguments, cancellation, out AnswerHandle found);
            found.Dispose();
            return json;
        }

        private object? Call(World world, string operation, object? arguments, CancellationToken cancellation, out AnswerHandle found)
        {
            using Turn turn = new(Handle, cancellation);
            return JsonParser.Parse(turn.Finish(Native.Call(Handle, world.Handle, null, operation, world.JsonOf(arguments), out found)));
        }
    }
}
