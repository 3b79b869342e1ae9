using System;
using System.Collections.Generic;
using System.Linq;

namespace Inroad
{
    /// <summary>Turns parsed JSON into the types of answers.</summary>
    internal static class Read
    {
        internal static Dictionary<string, object?> Object(object? json) => (Dictionary<string, object?>)json!;

        internal static long Whole(object? json) => json is long whole ? whole : checked((long)(double)json!);

        internal static double Number(object? json) => json is long whole ? whole : (double)json!;

        internal static T Choice<T>(object? json) where T : Enum =>
            (T)Enum.ToObject(typeof(T), Array.IndexOf(Choices.Names[typeof(T)], (string)json!));

        internal static Cell Cell(object? json)
        {
            IReadOnlyList<int> numbers = List(json, number => (int)Whole(number));
            return new Cell(numbers[0], numbers[1], numbers.ElementAtOrDefault(2));
        }

        internal static (T, T) Pair<T>(object? json, Func<object?, T> read)
        {
            IReadOnlyList<T> both = List(json, read);
            return (both[0], both[1]);
        }

        /// <summary>JSON leaves out some lists when they are empty.</summary>
        internal static IReadOnlyList<T> List<T>(object? json, Func<object?, T> read) =>
            json is null ? Array.Empty<T>() : ((IEnumerable<object?>)json).Select(read).ToArray();

        internal static IReadOnlyDictionary<string, T> Map<T>(object? json, Func<object?, T> read) =>
            Object(json).ToDictionary(entry => entry.Key, entry => read(entry.Value));

        /// <summary>The items of a grid by floor, row and column, which may be pairs of numbers.</summary>
        internal static IEnumerable<object?> Flat(object? json, bool hasPairs)
        {
            if (json is List<object?> items && !(hasPairs && items.FirstOrDefault() is long))
            {
                return items.SelectMany(item => Flat(item, hasPairs));
            }
            return new[] { json };
        }
    }
}
