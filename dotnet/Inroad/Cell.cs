using System;

namespace Inroad
{
    public readonly partial struct Cell : IEquatable<Cell>
    {
        /// <summary>The cell in a column and a row, on the floor at some position.</summary>
        public Cell(int x, int y, int floor = 0) => (_x, _y, _floor) = (x, y, floor);

        /// <summary>The cell in a column and a row.</summary>
        public static implicit operator Cell((int X, int Y) cell) => new(cell.X, cell.Y);

        /// <summary>The cell in a column and a row of a floor.</summary>
        public static implicit operator Cell((int X, int Y, int Floor) cell) => new(cell.X, cell.Y, cell.Floor);

        /// <summary>Whether two cells are the same.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether two cells differ.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <summary>Gives its column and its row.</summary>
        public void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <inheritdoc/>
        public bool Equals(Cell other) => X == other.X && Y == other.Y && Floor == other.Floor;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Floor);

        /// <inheritdoc/>
        public override string ToString() => Floor == 0 ? $"({X}, {Y})" : $"({X}, {Y}, {Floor})";
    }
}
