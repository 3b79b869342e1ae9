using static Inroad.Native;

namespace Inroad
{
    /// <summary>Converts between the cells of hexagons and axial coordinates.</summary>
    public static unsafe class Hexagons
    {
        /// <summary>The axial coordinates of a hexagon, with q as <c>X</c> and r as <c>Y</c>. The floor stays.</summary>
        public static Cell ToAxial(Cell cell, Stagger stagger = Stagger.OddR)
        {
            Cell axial;
            Check(inroad_to_axial(cell, JsonWriter.NameOf(stagger), &axial));
            return axial;
        }

        /// <summary>The cell that has such axial coordinates.</summary>
        public static Cell FromAxial(Cell axial, Stagger stagger = Stagger.OddR)
        {
            Cell cell;
            Check(inroad_from_axial(axial, JsonWriter.NameOf(stagger), &cell));
            return cell;
        }
    }
}
