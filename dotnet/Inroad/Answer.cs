using System;
using System.Collections.Generic;
using System.Linq;

namespace Inroad
{
    /// <summary>What a question found.</summary>
    /// <remarks>
    /// Until it is disposed it keeps the world as it was, for its text, its picture and
    /// <see cref="World.Apply"/>. Its other members can still be read after that.
    /// </remarks>
    public abstract class Answer : JsonRecord, IDisposable
    {
        private AnswerHandle? _handle;

        private protected Answer(object? json) : base(json)
        {
            Status = Read.Choice<Status>(Member("status"));
            Stopped = Member("stopped") is { } stop ? Read.Choice<Stop>(stop) : default(Stop?);
        }

        /// <summary>What is proven.</summary>
        public Status Status { get; }

        /// <summary>The limit that ended the search, if one did.</summary>
        public Stop? Stopped { get; }

        /// <summary>What looked like a slip in the options, a line for each.</summary>
        public string Notes { get; private set; } = "";

        internal AnswerHandle Handle =>
            _handle ?? throw new InvalidOperationException("Only a whole answer has a world, and this is a part of one.");

        /// <summary>What the command prints for people.</summary>
        public string ToText() => (string)Native.Call(null, Handle, "text")!;

        /// <summary>Its picture.</summary>
        public string ToSvg() => (string)Native.Call(null, Handle, "picture", "{\"format\":\"svg\"}")!;

        /// <summary>Lets go of the world that it was found in.</summary>
        public void Dispose()
        {
            _handle?.Dispose();
            GC.SuppressFinalize(this);
        }

        internal void Attach(AnswerHandle handle, string notes) => (_handle, Notes) = (handle, notes);
    }

    public sealed partial class Route
    {
        /// <summary>The cells that its plan stands on, from the start. There are none if it has no plan.</summary>
        public Cell[] GetCells() => Start is { } start ? Plan.CellsOf(start, Actions!) : Array.Empty<Cell>();
    }

    public sealed partial class Plan
    {
        /// <summary>The cells that it stands on, from the start.</summary>
        public Cell[] GetCells() => CellsOf(Start, Actions);

        internal static Cell[] CellsOf(Cell start, IEnumerable<PlanAction> actions) =>
            actions.Select(action => action.Move ?? action.To).OfType<Cell>().Prepend(start).ToArray();
    }
}
