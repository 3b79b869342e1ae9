using System;
using System.Collections.Generic;
using System.Text;
using static Inroad.Native;

namespace Inroad
{
    /// <summary>A map with its rules.</summary>
    /// <remarks>
    /// Threads may share one, and a search sees it as it was when that call began. An edit that throws
    /// changes nothing, and an edit of one cell allocates nothing on the managed heap.
    /// </remarks>
    public sealed unsafe class World : IDisposable
    {
        private World(ErrorCode made, WorldHandle handle, string? notes = null)
        {
            Check(made);
            (Handle, Notes) = (handle, notes ?? LastNotes);
            Size size;
            Check(inroad_world_size(handle, &size));
            (Width, Height, Floors) = (size.Width, size.Height, size.Floors);
        }

        /// <summary>The number of columns.</summary>
        public int Width { get; }

        /// <summary>The number of rows of a floor.</summary>
        public int Height { get; }

        /// <summary>The number of floors, which is 1 for a single map.</summary>
        public int Floors { get; }

        /// <summary>What its file left out, and what looked like a slip in its latest rules: a line for each.</summary>
        public string Notes { get; private set; }

        internal WorldHandle Handle { get; }

        /// <summary>Makes a world from rows of symbols.</summary>
        public static World FromText(string text, Rules? rules = null) =>
            new(inroad_world_from_text(Text(text, nameof(text)), JsonWriter.Write(rules), out WorldHandle made), made);

        /// <summary>Makes a world from the time to enter each cell, by floor, row and column.</summary>
        /// <remarks>A negative or infinite time, or NaN, is blocked. Zero is free.</remarks>
        public static World FromCosts(ReadOnlySpan<double> costs, int width, int height, Rules? rules = null, int floors = 1)
        {
            fixed (double* first = &First(costs))
            {
                string? json = JsonWriter.Write(rules, floors > 1);
                ErrorCode code = inroad_world_from_costs(
                    first, (nuint)costs.Length, Count(width), Count(height), Count(floors), json, out WorldHandle made);
                return new(code, made);
            }
        }

        /// <summary>Makes a world from the position of each cell's terrain in <see cref="Rules.Terrains"/>.</summary>
        public static World FromTerrainIds(ReadOnlySpan<byte> ids, int width, int height, Rules? rules = null, int floors = 1)
        {
            fixed (byte* first = &First(ids))
            {
                string? json = JsonWriter.Write(rules, floors > 1);
                ErrorCode code = inroad_world_from_terrain_ids(
                    first, (nuint)ids.Length, Count(width), Count(height), Count(floors), json, out WorldHandle made);
                return new(code, made);
            }
        }

        /// <summary>Makes a world of several floors, between which only links lead, from the symbols of each under its name.</summary>
        public static World FromFloors(IEnumerable<KeyValuePair<string, string>> floors, Rules? rules = null) =>
            new(inroad_world_from_floors(JsonWriter.Write(floors), JsonWriter.Write(rules, hasFloors: true), out WorldHandle made), made);

        /// <summary>Reads a scenario or a map file of any format, with the files that it names.</summary>
        public static World Load(string path, ReadOptions? options = null) =>
            new(inroad_world_read(Text(path, nameof(path)), JsonWriter.Write(options, hasFloors: true), out WorldHandle made), made);

        /// <summary>Reads the content of such a file, and opens nothing.</summary>
        /// <param name="content">The file's bytes.</param>
        /// <param name="name">Its path, which may tell its format.</param>
        /// <param name="options">Rules, and the settings of the format.</param>
        /// <param name="files">The text of each file that it names, by paths that start from the same folder as its own.</param>
        public static World Parse(
            ReadOnlySpan<byte> content, string name = "input", ReadOptions? options = null, IReadOnlyDictionary<string, string>? files = null)
        {
            fixed (byte* first = &First(content))
            {
                string? json = JsonWriter.Write(options, hasFloors: true);
                ErrorCode code = inroad_world_parse(
                    first, (nuint)content.Length, Text(name, nameof(name)), JsonWriter.Write(files), json, out WorldHandle made);
                return new(code, made);
            }
        }

        /// <summary>Reads the text of such a file, and opens nothing.</summary>
        public static World Parse(
            string content, string name = "input", ReadOptions? options = null, IReadOnlyDictionary<string, string>? files = null) =>
            Parse(Encoding.UTF8.GetBytes(content), name, options, files);

        /// <summary>A world that is edited apart from this one. They share their map until then.</summary>
        public World Copy() => new(inroad_world_copy(Handle, out WorldHandle made), made, Notes);

        /// <summary>The time to enter a cell, or infinity if it is blocked.</summary>
        public double GetTime(Cell cell)
        {
            double time;
            Check(inroad_world_time(Handle, cell, &time));
            return time;
        }

        /// <summary>The name of a cell's terrain.</summary>
        public string GetTerrain(Cell cell) => (string)Read.Object(Call("terrain", ("cell", cell)))["name"]!;

        /// <summary>The cells of a place.</summary>
        public IReadOnlyList<Cell> GetCells(Place place) => Read.List(Call("cells_of", ("place", place)), Read.Cell);

        /// <summary>Gives a cell the terrain of some name.</summary>
        public void SetTerrain(Cell cell, string terrain) => Check(inroad_set_terrain(Handle, cell, Text(terrain, nameof(terrain))));

        /// <summary>Gives each cell of a place the terrain of some name.</summary>
        public void SetTerrain(Place place, string terrain) => Call("set_terrain", ("place", place), ("name", terrain));

        /// <summary>Gives a cell a symbol, and the terrain that it stands for.</summary>
        public void SetSymbol(Cell cell, char symbol) => Check(inroad_set_symbol(Handle, cell, symbol));

        /// <summary>Gives a cell a time of its own. A negative or infinite time, or NaN, makes it a wall.</summary>
        public void SetTime(Cell cell, double time) => Check(inroad_set_time(Handle, cell, time));

        /// <summary>Names some cells, or none, so that options can refer to them.</summary>
        public void SetPlace(string name, ReadOnlySpan<Cell> cells)
        {
            fixed (Cell* first = &First(cells))
            {
                Check(inroad_set_place(Handle, Text(name, nameof(name)), first, (nuint)cells.Length));
            }
        }

        /// <summary>Adds a cell to a named place, in constant time. Returns whether the place lacked it.</summary>
        public bool AddToPlace(string name, Cell cell)
        {
            byte added;
            Check(inroad_add_to_place(Handle, Text(name, nameof(name)), cell, &added));
            return added != 0;
        }

        /// <summary>Takes a cell out of a named place, in constant time. Returns whether the place had it.</summary>
        public bool RemoveFromPlace(string name, Cell cell)
        {
            byte removed;
            Check(inroad_remove_from_place(Handle, Text(name, nameof(name)), cell, &removed));
            return removed != 0;
        }

        /// <summary>Moves one cell of a named place, in constant time.</summary>
        public void MoveInPlace(string name, Cell from, Cell to) => Check(inroad_move_in_place(Handle, Text(name, nameof(name)), from, to));

        /// <summary>Changes the rules that are given. Each terrain, tool, link and unit replaces its namesake.</summary>
        public void SetRules(Rules changes)
        {
            Native.Call(Handle, null, "set_rules", JsonOf(changes));
            Notes = LastNotes;
        }

        /// <summary>Whether the route, network or seal of an answer is still valid here.</summary>
        public Verdict Recheck(Answer answer) =>
            new(Native.Call(Handle, answer.Handle, "check", JsonOf(JsonWriter.Merge(null, ("plan", answer.ToJson())))));

        /// <summary>Makes the changes of a route, a network or a seal, if they are still valid here.</summary>
        public void Apply(Answer answer) => Native.Call(Handle, answer.Handle, "apply");

        /// <summary>The map's symbols, a line for each row.</summary>
        public string ToText() => (string)Call("symbols")!;

        /// <summary>The text of a scenario file that holds it, which <see cref="Parse(string, string, ReadOptions, IReadOnlyDictionary{string, string})"/> reads back.</summary>
        public string ToScenario() => (string)Call("scenario")!;

        /// <summary>Its picture.</summary>
        public string ToSvg() => (string)Call("picture", ("format", "svg"))!;

        /// <summary>Frees it. Its queries, searches and answers stay usable.</summary>
        public void Dispose() => Handle.Dispose();

        internal string? JsonOf(object? value) => JsonWriter.Write(value, Floors > 1);

        private static nuint Count(int count) =>
            count > 0 ? (nuint)count : throw new ArgumentOutOfRangeException(null, count, "A side of the map must be 1 or more.");

        private object? Call(string operation, params (string, object?)[] arguments) =>
            Native.Call(Handle, null, operation, JsonOf(JsonWriter.Merge(null, arguments)));
    }
}
