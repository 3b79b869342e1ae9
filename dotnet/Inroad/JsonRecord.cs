using System.Collections.Generic;

namespace Inroad
{
    /// <summary>An answer, or a part of one. It never changes.</summary>
    public abstract class JsonRecord
    {
        private readonly Dictionary<string, object?> _members;

        private protected JsonRecord(object? json) => _members = Read.Object(json);

        /// <summary>Its JSON, as the command has it. That of a plan can be checked, or carried on <c>After</c>.</summary>
        public string ToJson() => JsonWriter.Write(_members)!;

        private protected object? Member(string key) => _members.TryGetValue(key, out object? value) ? value : null;
    }

    /// <summary>One action of a plan: a move, a wait, the use of a tool, or a link. The members of the others are null.</summary>
    public sealed class PlanAction : JsonRecord
    {
        internal PlanAction(object? json) : base(json)
        {
        }

        /// <summary>The cell that a move goes to.</summary>
        public Cell? Move => CellOf("move");

        /// <summary>Where a block that the move pushes comes to rest.</summary>
        public Cell? Push => CellOf("push");

        /// <summary>The ticks of a wait.</summary>
        public long? Wait => (long?)Member("wait");

        /// <summary>The name of the tool that is used.</summary>
        public string? Use => (string?)Member("use");

        /// <summary>The top left cell of that tool's footprint.</summary>
        public Cell? At => CellOf("at");

        /// <summary>The neighbour that the tool is aimed at.</summary>
        public Cell? Aim => CellOf("aim");

        /// <summary>The name of the link that is taken.</summary>
        public string? Link => (string?)Member("link");

        /// <summary>The cell that the link leads to.</summary>
        public Cell? To => CellOf("to");

        /// <summary>In a network or a flow, the cell that the action is made from.</summary>
        public Cell? From => CellOf("from");

        private Cell? CellOf(string key) => Member(key) is { } cell ? Read.Cell(cell) : default(Cell?);
    }

    /// <summary>Whether a plan, a network or a seal keeps the rules.</summary>
    public sealed class Verdict : JsonRecord
    {
        internal Verdict(object? json) : base(json)
        {
        }

        /// <summary>Whether it breaks no rule.</summary>
        public bool Valid => (bool)Member("valid")!;

        /// <summary>The verdict in words, with the first rule that is broken.</summary>
        public string Message => (string)Member("message")!;
    }
}
