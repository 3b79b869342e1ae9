using System;
using System.Collections.Generic;
using System.Linq;

namespace Inroad
{
    /// <summary>Some cells: one cell, a symbol, the name of a place or a terrain, <c>"outside"</c>, or several of these.</summary>
    public sealed class Place : IValue
    {
        private readonly object _value;

        private Place(object value) => _value = value ?? throw new ArgumentNullException(nameof(value));

        object IValue.Value => _value;

        /// <summary>One cell.</summary>
        public static implicit operator Place(Cell cell) => new(cell);

        /// <summary>The cell in a column and a row.</summary>
        public static implicit operator Place((int X, int Y) cell) => new((Cell)cell);

        /// <summary>The cell in a column and a row of a floor.</summary>
        public static implicit operator Place((int X, int Y, int Floor) cell) => new((Cell)cell);

        /// <summary>Every cell with a symbol.</summary>
        public static implicit operator Place(char symbol) => new(symbol);

        /// <summary>The cells of a named place or of a terrain. One character is a symbol.</summary>
        public static implicit operator Place(string name) => new(name);

        /// <summary>These cells.</summary>
        public static implicit operator Place(Cell[] cells) => Of(cells);

        /// <summary>These cells.</summary>
        public static Place Of(IEnumerable<Cell> cells) => new(cells.ToArray());

        /// <summary>The cells of all these places.</summary>
        public static Place Any(params Place[] places) => new(places.ToArray());

        /// <summary>The part of this place that is on the floor of some name.</summary>
        public Place OnFloor(string floor)
        {
            object place = _value is Cell cell ? (cell.X, cell.Y) : _value;
            return new(new Dictionary<string, object> { ["place"] = place, ["floor"] = floor });
        }
    }

    /// <summary>What must be held: an item, or some items with their least counts.</summary>
    public sealed class Needs : IValue
    {
        private readonly object _value;

        private Needs(object value) => _value = value ?? throw new ArgumentNullException(nameof(value));

        object IValue.Value => _value;

        /// <summary>One of an item.</summary>
        public static implicit operator Needs(string item) => new(item);

        /// <summary>At least so many of each item.</summary>
        public static implicit operator Needs(Dictionary<string, long> counts) => new(counts);
    }

    /// <summary>The width and height of a cell.</summary>
    public sealed class CellSize : IValue
    {
        private readonly object _value;

        private CellSize(object value) => _value = value;

        /// <summary>The size that the raster which is being read has.</summary>
        public static CellSize OfFile { get; } = new("file");

        object IValue.Value => _value;

        /// <summary>A square.</summary>
        public static implicit operator CellSize(double side) => new((side, side));

        /// <summary>A rectangle.</summary>
        public static implicit operator CellSize((double Width, double Height) size) => new(size);
    }
}
