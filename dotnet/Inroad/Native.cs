using System;
using System.Runtime.InteropServices;

namespace Inroad
{
    /// <summary>Something that the native library has handed over. A new one stands for null.</summary>
    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, ownsHandle: true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Free();

        protected override bool ReleaseHandle()
        {
            Free();
            return true;
        }
    }

    internal sealed class StringHandle : Handle
    {
        /// <summary>Reads the string, and frees it.</summary>
        internal string Take()
        {
            using (this)
            {
                return Marshal.PtrToStringUTF8(handle)!;
            }
        }

        protected override void Free() => Native.inroad_string_free(handle);
    }

    internal static unsafe partial class Native
    {
        // Where case does not count, "inroad" would be this assembly.
        private const string Library = "inroad_native";

        private static readonly PlannerHandle NoPlanner = new();
        private static readonly WorldHandle NoWorld = new();
        private static readonly AnswerHandle NoAnswer = new();

        internal static string LastNotes => Marshal.PtrToStringUTF8(inroad_last_notes())!;

        /// <summary>Throws for a call that has failed on this thread.</summary>
        internal static void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok)
            {
                throw Failure(code);
            }
        }

        /// <summary>The same, for a call whose summary shows whether its buffer was too small.</summary>
        internal static void CheckWritten(ErrorCode code) => Check(code == ErrorCode.BufferTooSmall ? ErrorCode.Ok : code);

        /// <summary>What to pin. With Mono's class library, <c>fixed</c> does not take a read-only span itself.</summary>
        internal static ref T First<T>(ReadOnlySpan<T> items) => ref MemoryMarshal.GetReference(items);

        /// <summary>Refuses a string that C would cut short.</summary>
        internal static string Text(string text, string name)
        {
            if (text is null)
            {
                throw new ArgumentNullException(name);
            }
            return text.IndexOf('\0') < 0 ? text : throw new ArgumentException("It holds a NUL character.", name);
        }

        /// <summary>Carries out an operation, and returns its JSON.</summary>
        internal static string Call(
            PlannerHandle? planner, WorldHandle? world, AnswerHandle? answer, string operation, string? arguments, out AnswerHandle found)
        {
            Check(inroad_call(planner ?? NoPlanner, world ?? NoWorld, answer ?? NoAnswer, operation, arguments, out StringHandle json, out found));
            return json.Take();
        }

        /// <summary>Carries out an operation that searches for nothing, and returns its parsed JSON.</summary>
        internal static object? Call(WorldHandle? world, AnswerHandle? answer, string operation, string? arguments = null)
        {
            string json = Call(null, world, answer, operation, arguments, out AnswerHandle found);
            found.Dispose();
            return JsonParser.Parse(json);
        }

        private static Exception Failure(ErrorCode code)
        {
            var facts = Read.Object(JsonParser.Parse(Marshal.PtrToStringUTF8(inroad_last_error_json())!));
            return code == ErrorCode.BadLength ? new ArgumentException((string?)facts["text"]) : new InroadException(code, facts);
        }
    }
}
