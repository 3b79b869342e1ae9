using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;

namespace Inroad
{
    /// <summary>Something that is written as an object. A key whose value is null is not given.</summary>
    internal interface IKeys
    {
        Dictionary<string, object?> Keys { get; }
    }

    /// <summary>Something that is written as another value.</summary>
    internal interface IValue
    {
        object Value { get; }
    }

    /// <summary>Writes rules and options. .NET Standard has no JSON of its own.</summary>
    internal sealed class JsonWriter
    {
        private readonly StringBuilder _text = new();
        private readonly bool _hasFloors;

        private JsonWriter(bool hasFloors) => _hasFloors = hasFloors;

        /// <summary>The JSON of a value, or null for null. In a world with floors each cell must name its own.</summary>
        internal static string? Write(object? value, bool hasFloors = false) =>
            value is null ? null : new JsonWriter(hasFloors).Add(value).ToString();

        /// <summary>One object with the keys of some options, and with further ones.</summary>
        internal static Dictionary<string, object?> Merge(IKeys? options, params (string Key, object? Value)[] more)
        {
            var given = options?.Keys.Where(entry => entry.Value != null).Select(entry => (entry.Key, entry.Value));
            return more.Concat(given ?? Array.Empty<(string, object?)>()).ToDictionary(entry => entry.Item1, entry => entry.Item2);
        }

        private StringBuilder Add(object? value) => value switch
        {
            null => _text.Append("null"),
            bool flag => _text.Append(flag ? "true" : "false"),
            string or char => AddText(value.ToString()),
            Enum choice => AddText(NameOf(choice)),
            double or float => AddNumber(Convert.ToDouble(value, CultureInfo.InvariantCulture)),
            IConvertible whole => _text.Append(whole.ToString(CultureInfo.InvariantCulture)),
            TimeSpan time => AddNumber(time == System.Threading.Timeout.InfiniteTimeSpan ? double.PositiveInfinity : time.TotalSeconds),
            Cell cell => AddList(_hasFloors || cell.Floor != 0 ? new[] { cell.X, cell.Y, cell.Floor } : new[] { cell.X, cell.Y }),
            IValue wrapper => Add(wrapper.Value),
            IKeys keys => Add(Merge(keys)),
            ITuple tuple => AddList(Enumerable.Range(0, tuple.Length).Select(position => tuple[position])),
            IEnumerable<KeyValuePair<string, object?>> entries => AddObject(entries),
            IEnumerable<KeyValuePair<string, string>> entries => AddObject(entries),
            IEnumerable<KeyValuePair<string, long>> entries => AddObject(entries),
            IEnumerable<KeyValuePair<string, double>> entries => AddObject(entries),
            IDictionary table => AddObject(table.Keys.Cast<string>().Select(key => KeyValuePair.Create(key, table[key]))),
            IEnumerable items => AddList(items),
            _ => throw new ArgumentException($"No key takes a {value.GetType()}."),
        };

        internal static string NameOf(Enum choice) =>
            Choices.Names[choice.GetType()].ElementAtOrDefault(Convert.ToInt32(choice, CultureInfo.InvariantCulture))
            ?? throw new ArgumentException($"{choice} is no value of {choice.GetType().Name}.");

        // The library reads "Infinity" and "NaN", for which JSON has no numbers.
        private StringBuilder AddNumber(double number)
        {
            string digits = number.ToString("G17", CultureInfo.InvariantCulture);
            return double.IsFinite(number) ? _text.Append(digits) : AddText(digits);
        }

        private StringBuilder AddText(string text)
        {
            _text.Append('"');
            foreach (char letter in text)
            {
                if (letter is < ' ' or '"' or '\\' || char.IsSurrogate(letter))
                {
                    _text.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else
                {
                    _text.Append(letter);
                }
            }
            return _text.Append('"');
        }

        private StringBuilder AddList(IEnumerable items)
        {
            string separator = "";
            _text.Append('[');
            foreach (object? item in items)
            {
                _text.Append(separator);
                Add(item);
                separator = ",";
            }
            return _text.Append(']');
        }

        private StringBuilder AddObject<T>(IEnumerable<KeyValuePair<string, T>> entries)
        {
            string separator = "";
            _text.Append('{');
            foreach (KeyValuePair<string, T> entry in entries)
            {
                _text.Append(separator);
                AddText(entry.Key).Append(':');
                Add(entry.Value);
                separator = ",";
            }
            return _text.Append('}');
        }
    }
}
