using System;
using System.Threading;
using static Inroad.Native;

namespace Inroad
{
    // The calls of a game loop, which write into spans and allocate nothing on the managed heap.
    public sealed unsafe partial class Planner
    {
        /// <summary>Finds the best route, and writes its cells from the start.</summary>
        /// <remarks>
        /// An end that is null is that of the query. If <see cref="RouteSummary.CellCount"/> is more than the span's
        /// length, only the first cells are written. With <c>Smooth</c>, the cells and the time are those of the line.
        /// </remarks>
        public RouteSummary Route(RouteQuery query, Cell? start, Cell? goal, Span<Cell> cells = default, CancellationToken cancellation = default)
        {
            RouteSummary summary;
            Cell from = start.GetValueOrDefault(), to = goal.GetValueOrDefault();
            using Turn turn = new(Handle, cancellation);
            fixed (Cell* first = cells)
            {
                CheckWritten(inroad_route(
                    Handle, query.Handle, start.HasValue ? &from : null, goal.HasValue ? &to : null, first, (nuint)cells.Length, &summary));
            }
            return turn.Finish(summary);
        }

        /// <summary>Finds a route from each start to its goal, and writes a summary of each. One start or one goal stands for all.</summary>
        /// <remarks>The cells of the routes follow each other in <paramref name="cells"/>, as far as they fit.</remarks>
        public void Routes(
            RouteQuery query,
            ReadOnlySpan<Cell> starts,
            ReadOnlySpan<Cell> goals,
            Span<RouteSummary> summaries,
            Span<Cell> cells = default,
            CancellationToken cancellation = default)
        {
            if (starts.Overlaps(cells) || goals.Overlaps(cells))
            {
                throw new ArgumentException("It overlaps the starts or the goals.", nameof(cells));
            }
            using Turn turn = new(Handle, cancellation);
            fixed (Cell* firstStart = &First(starts), firstGoal = &First(goals), firstCell = cells)
            fixed (RouteSummary* firstSummary = summaries)
            {
                CheckWritten(inroad_routes(
                    Handle, query.Handle, firstStart, (nuint)starts.Length, firstGoal, (nuint)goals.Length,
                    firstCell, (nuint)cells.Length, firstSummary, (nuint)summaries.Length));
            }
            cancellation.ThrowIfCancellationRequested();
        }

        /// <summary>Finds the cells within some time of an origin, and writes them in reading order, with the value of each.</summary>
        /// <remarks>If <see cref="FieldSummary.CellCount"/> is more than a span's length, only the first are written to it.</remarks>
        public FieldSummary Range(
            FieldQuery query, Cell? origin, double maxTime, Span<Cell> cells, Span<double> values = default, CancellationToken cancellation = default)
        {
            FieldSummary summary;
            Cell cell = origin.GetValueOrDefault();
            using Turn turn = new(Handle, cancellation);
            fixed (Cell* firstCell = cells)
            fixed (double* firstValue = values)
            {
                CheckWritten(inroad_range(
                    Handle, query.Handle, origin.HasValue ? &cell : null, maxTime,
                    firstCell, (nuint)cells.Length, firstValue, (nuint)values.Length, &summary));
            }
            return turn.Finish(summary);
        }

        /// <summary>Finds the value of every cell. Each span is for the whole map, by floor, row and column, or is empty.</summary>
        /// <param name="query">It must ask for any flow or allocation.</param>
        /// <param name="origin">Replaces the query's start, or the goal that it runs to.</param>
        /// <param name="values">Infinite where there is no plan, and NaN if a limit left that unknown.</param>
        /// <param name="flow">Two numbers for each cell: the change of column and of row of its next step, or zeros.</param>
        /// <param name="allocation">The position of each cell's nearest source, or -1.</param>
        /// <param name="cancellation">Ends the search.</param>
        public FieldSummary Field(
            FieldQuery query,
            Cell? origin,
            Span<double> values,
            Span<sbyte> flow = default,
            Span<int> allocation = default,
            CancellationToken cancellation = default)
        {
            FieldSummary summary;
            Cell cell = origin.GetValueOrDefault();
            using Turn turn = new(Handle, cancellation);
            fixed (double* firstValue = values)
            fixed (sbyte* firstStep = flow)
            fixed (int* firstSource = allocation)
            {
                Native.Check(inroad_field(
                    Handle, query.Handle, origin.HasValue ? &cell : null, firstValue, (nuint)values.Length,
                    firstStep, (nuint)flow.Length, firstSource, (nuint)allocation.Length, &summary));
            }
            return turn.Finish(summary);
        }
    }
}
