using System;
using System.Threading;
using static Inroad.Native;

namespace Inroad
{
    /// <summary>A route that is worked out over several frames, while its world may be edited.</summary>
    public sealed unsafe class RouteSearch : IDisposable
    {
        private readonly RouteSearchHandle _handle;

        /// <summary>A search that has not begun. An end that is null is that of the query.</summary>
        public RouteSearch(RouteQuery query, Cell? start = null, Cell? goal = null)
        {
            Cell from = start.GetValueOrDefault(), to = goal.GetValueOrDefault();
            Check(inroad_route_search_new(query.Handle, start.HasValue ? &from : null, goal.HasValue ? &to : null, out _handle));
        }

        /// <summary>Whether the latest slice gave the final answer.</summary>
        public bool IsDone { get; private set; }

        /// <summary>Works for about so many steps, of some 10 ns each.</summary>
        /// <remarks>Until it is done, the status is unknown, and the cells are those of the best partial route, if there is one.</remarks>
        public RouteSummary Advance(Planner planner, ulong steps, Span<Cell> cells = default, CancellationToken cancellation = default)
        {
            RouteSummary summary;
            byte done;
            using Turn turn = new(planner.Handle, cancellation);
            fixed (Cell* first = cells)
            {
                CheckWritten(inroad_route_search_advance(planner.Handle, _handle, steps, first, (nuint)cells.Length, &summary, &done));
            }
            IsDone = done != 0;
            return turn.Finish(summary);
        }

        /// <summary>Frees it, whether or not it is done.</summary>
        public void Dispose() => _handle.Dispose();
    }

    /// <summary>A field that is worked out over several frames, and repaired after its world's edits.</summary>
    public sealed unsafe class FieldSearch : IDisposable
    {
        private readonly FieldSearchHandle _handle;

        /// <summary>A search that has not begun. An origin replaces the query's start, or the goal that it runs to.</summary>
        public FieldSearch(FieldQuery query, Cell? origin = null)
        {
            Cell cell = origin.GetValueOrDefault();
            Check(inroad_field_search_new(query.Handle, origin.HasValue ? &cell : null, out _handle));
        }

        /// <summary>Whether the latest slice gave the final answer, for the world as it was then.</summary>
        public bool IsDone { get; private set; }

        /// <summary>Works for about so many steps, of some 10 ns each.</summary>
        public FieldSummary Advance(Planner planner, ulong steps, CancellationToken cancellation = default)
        {
            FieldSummary summary;
            byte done;
            using Turn turn = new(planner.Handle, cancellation);
            Check(inroad_field_search_advance(planner.Handle, _handle, steps, &summary, &done));
            IsDone = done != 0;
            return turn.Finish(summary);
        }

        /// <summary>Finishes the field, or brings it up to date in time that follows what the edits change.</summary>
        public FieldSummary Repair(Planner planner, CancellationToken cancellation = default) => Advance(planner, ulong.MaxValue, cancellation);

        /// <summary>A cell's value as of the latest slice. It is infinite where there is no plan, and NaN if that is not yet known.</summary>
        public double GetValue(Cell cell)
        {
            double value;
            Check(inroad_field_search_at(_handle, cell, &value, null));
            return value;
        }

        /// <summary>With a flow, the cell to go to from this one, which may be the end of a link. Otherwise the same cell.</summary>
        public Cell GetNext(Cell cell)
        {
            double value;
            Cell next;
            Check(inroad_field_search_at(_handle, cell, &value, &next));
            return next;
        }

        /// <summary>Writes the whole field as of the latest slice, as a planner writes one.</summary>
        public void CopyTo(Span<double> values, Span<sbyte> flow = default, Span<int> allocation = default)
        {
            fixed (double* firstValue = values)
            fixed (sbyte* firstStep = flow)
            fixed (int* firstSource = allocation)
            {
                Check(inroad_field_search_read(
                    _handle, firstValue, (nuint)values.Length, firstStep, (nuint)flow.Length, firstSource, (nuint)allocation.Length));
            }
        }

        /// <summary>Frees it, whether or not it is done.</summary>
        public void Dispose() => _handle.Dispose();
    }
}
