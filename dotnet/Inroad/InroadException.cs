using System;
using System.Collections.Generic;

namespace Inroad
{
    /// <summary>The rules, the map, a file or the query cannot be used as they stand.</summary>
    /// <remarks>Its message names keys as a scenario does: <c>max_effort</c> for <c>MaxEffort</c>.</remarks>
    public sealed class InroadException : Exception
    {
        internal InroadException(ErrorCode code, Dictionary<string, object?> facts) : base((string?)facts["text"])
        {
            Code = code;
            Key = Read.List(facts["key"], name => (string)name!);
            Hint = (string?)facts["hint"];
            File = (string?)facts["file"];
            Line = (int?)(long?)facts["line"];
            Column = (int?)(long?)facts["column"];
        }

        /// <summary>The kind of failure.</summary>
        public ErrorCode Code { get; }

        /// <summary>The keys that lead to the value at fault, from the outside in.</summary>
        public IReadOnlyList<string> Key { get; }

        /// <summary>What to do about it, if that is known.</summary>
        public string? Hint { get; }

        /// <summary>The file at fault, if there is one.</summary>
        public string? File { get; }

        /// <summary>The line of that file, from 1.</summary>
        public int? Line { get; }

        /// <summary>The column of that line, from 1.</summary>
        public int? Column { get; }
    }
}
