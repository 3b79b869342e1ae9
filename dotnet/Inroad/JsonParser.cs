using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Inroad
{
    /// <summary>Parses what the native library writes, which is valid JSON with no spaces.</summary>
    internal sealed class JsonParser
    {
        private readonly string _text;
        private int _position;

        private JsonParser(string text) => _text = text;

        /// <summary>A dictionary, a list, a string, a long, a double, a bool or null.</summary>
        internal static object? Parse(string text) => new JsonParser(text).ReadValue();

        private object? ReadValue()
        {
            return Skip("{") ? ReadObject()
                : Skip("[") ? ReadList()
                : Skip("\"") ? ReadText()
                : Skip("null") ? null
                : Skip("true") ? true
                : Skip("false") ? false
                : ReadNumber();
        }

        private bool Skip(string word)
        {
            bool isThere = string.CompareOrdinal(_text, _position, word, 0, word.Length) == 0;
            _position += isThere ? word.Length : 0;
            return isThere;
        }

        private Dictionary<string, object?> ReadObject()
        {
            var entries = new Dictionary<string, object?>();
            for (; !Skip("}"); Skip(","))
            {
                string key = (string)ReadValue()!;
                Skip(":");
                entries[key] = ReadValue();
            }
            return entries;
        }

        private List<object?> ReadList()
        {
            var items = new List<object?>();
            for (; !Skip("]"); Skip(","))
            {
                items.Add(ReadValue());
            }
            return items;
        }

        private string ReadText()
        {
            var text = new StringBuilder();
            while (!Skip("\""))
            {
                text.Append(Skip("\\") ? ReadEscape() : _text[_position++]);
            }
            return text.ToString();
        }

        private char ReadEscape()
        {
            if (Skip("u"))
            {
                _position += 4;
                return (char)int.Parse(_text.AsSpan(_position - 4, 4), NumberStyles.HexNumber, CultureInfo.InvariantCulture);
            }
            return _text[_position++] switch
            {
                'b' => '\b',
                'f' => '\f',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                char other => other,
            };
        }

        private object ReadNumber()
        {
            int first = _position;
            while (_position < _text.Length && _text[_position] is not (',' or ']' or '}'))
            {
                _position++;
            }
            ReadOnlySpan<char> digits = _text.AsSpan(first, _position - first);
            if (long.TryParse(digits, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out long whole))
            {
                return whole;
            }
            return double.Parse(digits, NumberStyles.Float, CultureInfo.InvariantCulture);
        }
    }
}
