//! The C interface as C# imports it.

use inroad_c::declaration::{Item, Named, Type};

use crate::csharp::{file, summary};
use crate::names::{pascal_case, snake_case};

pub fn imports() -> String {
    let all = inroad_c::declarations();
    let mut text = summary("How a call into the native library ended.", 1);
    text += "    public enum ErrorCode\n    {\n";
    for Named { name, doc } in all.codes {
        text += &format!("{}        {name},\n", summary(&doc.concat(), 2));
    }
    text += "    }\n";
    text.extend(all.structs.iter().map(structure));
    for Named { name, .. } in &all.handles {
        text += &format!(
            "\n    internal sealed class {name}Handle : Handle\n    {{\n        \
             protected override void Free() => Native.inroad_{}_free(handle);\n    }}\n",
            snake_case(name)
        );
    }
    text += "\n    internal static unsafe partial class Native\n    {\n";
    let functions = all.sections.iter().flat_map(|section| section.functions);
    text += &Vec::from_iter(functions.map(|(item, reply)| function(item, *reply))).join("\n");
    file("using System;\nusing System.Runtime.InteropServices;\n", &(text + "    }\n"))
}

fn structure(Item { named, parts }: &Item) -> String {
    let mut text = format!("\n{}", summary(&named.doc.concat(), 1));
    text += "    [StructLayout(LayoutKind.Sequential)]\n";
    text += &format!("    public readonly partial struct {}\n    {{\n", named.name);
    text += "#pragma warning disable CS0649 // The native library writes them.\n";
    for (Named { name, .. }, kind) in *parts {
        text += &format!("        private readonly {} _{name};\n", stored(*kind));
    }
    text += "#pragma warning restore CS0649\n";
    for (Named { name, doc }, kind) in *parts {
        let (kind, value) = match kind {
            Type::Builtin("bool") => ("bool".into(), format!("_{name} != 0")),
            Type::Builtin("size_t") => ("int".into(), format!("checked((int)_{name})")),
            Type::Builtin("uint64_t") => ("long".into(), format!("checked((long)_{name})")),
            Type::Enum("Stop") => ("Stop?".into(), format!("_{name} < 0 ? null : _{name}")),
            _ => (stored(*kind), format!("_{name}")),
        };
        let (doc, name) = (summary(&doc.concat(), 2), pascal_case(name));
        text += &format!("\n{doc}        public {kind} {name} => {value};\n");
    }
    text + "    }\n"
}

fn function(Item { named, parts }: &Item, reply: Type) -> String {
    let parameter = |(part, kind): &(Named, Type)| format!("{} @{}", passed(*kind), part.name);
    let parameters = Vec::from_iter(parts.iter().map(parameter)).join(", ");
    let reply = if matches!(reply, Type::Const(_)) { "IntPtr".into() } else { stored(reply) };
    format!(
        "        [DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]\n        \
         internal static extern {reply} {}({parameters});\n",
        named.name
    )
}

/// A parameter's type, which the runtime converts.
fn passed(kind: Type) -> String {
    match kind {
        Type::Builtin("bool") => "[MarshalAs(UnmanagedType.U1)] bool".into(),
        Type::Const(Type::Builtin("char")) => "[MarshalAs(UnmanagedType.LPUTF8Str)] string?".into(),
        Type::Const(Type::Opaque(name)) => format!("{name}Handle"),
        Type::Mut(Type::Mut(Type::Opaque(name))) => format!("out {name}Handle"),
        Type::Mut(Type::Mut(Type::Builtin("char"))) => "out StringHandle".into(),
        Type::Mut(Type::Opaque(_) | Type::Builtin("char")) => "IntPtr".into(),
        _ => stored(kind),
    }
}

/// The type that has the same bytes.
fn stored(kind: Type) -> String {
    match kind {
        Type::Builtin("bool" | "uint8_t") => "byte".into(),
        Type::Builtin("int8_t") => "sbyte".into(),
        Type::Builtin("int32_t") => "int".into(),
        Type::Builtin("uint32_t") => "uint".into(),
        Type::Builtin("uint64_t") => "ulong".into(),
        Type::Builtin("size_t") => "nuint".into(),
        Type::Enum("Code") => "ErrorCode".into(),
        Type::Builtin(name) | Type::Enum(name) | Type::Struct(name) | Type::Opaque(name) => {
            name.into()
        }
        Type::Const(inner) | Type::Mut(inner) => stored(*inner) + "*",
    }
}
