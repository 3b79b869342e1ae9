using System;
using static Inroad.Native;

namespace Inroad
{
    /// <summary>Options that are read once, for many calls in one world. They follow that world's edits, and threads may share them.</summary>
    public abstract class Query : IDisposable
    {
        private protected Query(ErrorCode made, QueryHandle handle)
        {
            Check(made);
            (Handle, Notes) = (handle, LastNotes);
        }

        /// <summary>What looked like a slip in the options, a line for each.</summary>
        public string Notes { get; }

        internal QueryHandle Handle { get; }

        /// <summary>Frees it. Its searches stay usable.</summary>
        public void Dispose()
        {
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }
    }

    /// <summary>The options of many routes.</summary>
    public sealed class RouteQuery : Query
    {
        /// <summary>Reads the options, which may then be changed with no effect on it.</summary>
        public RouteQuery(World world, RouteOptions? options = null)
            : base(inroad_route_query(world.Handle, world.JsonOf(options), out QueryHandle made), made)
        {
        }
    }

    /// <summary>The options of many ranges and fields.</summary>
    public sealed class FieldQuery : Query
    {
        /// <summary>Reads the options, which may then be changed with no effect on it.</summary>
        public FieldQuery(World world, FieldOptions? options = null)
            : base(inroad_field_query(world.Handle, world.JsonOf(options), out QueryHandle made), made)
        {
        }
    }
}
