//! The interface as data, from which the header and the C# imports are printed.

/// A type of C.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Type {
    /// One of the language's own, as it is spelt there.
    Builtin(&'static str),
    /// An enum, by its name in Rust.
    Enum(&'static str),
    /// A struct whose fields are declared.
    Struct(&'static str),
    /// An opaque struct.
    Opaque(&'static str),
    /// A pointer to what the function only reads.
    Const(&'static Type),
    /// A pointer to what the function may write or free.
    Mut(&'static Type),
}

/// A type that C has too.
pub trait Foreign {
    /// What it is there.
    const TYPE: Type;
}

/// A type that C sees only through a pointer.
pub trait Handle {
    /// Its declaration.
    const HANDLE: Named;
}

/// A name, and the lines of its documentation.
#[derive(Debug, Clone, Copy)]
pub struct Named {
    /// What Rust calls it.
    pub name: &'static str,
    /// Each line begins with a space, unless it is empty.
    pub doc: &'static [&'static str],
}

/// A struct or a function, with its fields or parameters.
#[derive(Debug, Clone, Copy)]
pub struct Item {
    /// Its name.
    pub named: Named,
    /// Its fields or parameters, in order.
    pub parts: &'static [(Named, Type)],
}

/// Some functions that belong together, each with the type that it returns.
#[derive(Debug, Clone, Copy)]
pub struct Section {
    /// Their heading.
    pub title: &'static str,
    /// The functions.
    pub functions: &'static [(Item, Type)],
}

/// The whole interface.
#[derive(Debug, Clone)]
pub struct Declarations {
    /// What a call can return, by value from 0.
    pub codes: &'static [Named],
    /// The structs, each after those that it holds.
    pub structs: Vec<Item>,
    /// The opaque structs.
    pub handles: Vec<Named>,
    /// The functions.
    pub sections: Vec<Section>,
}

macro_rules! builtins {
    ($($type:ty = $name:literal),+) => {$(
        impl Foreign for $type {
            const TYPE: Type = Type::Builtin($name);
        }
    )+};
}

builtins!(
    bool = "bool",
    i8 = "int8_t",
    u8 = "uint8_t",
    i32 = "int32_t",
    u32 = "uint32_t",
    u64 = "uint64_t",
    usize = "size_t",
    f64 = "double"
);

/// Declares a struct that C sees only through a pointer.
macro_rules! handle {
    ($(#[doc = $doc:literal])+ pub struct $name:ident $fields:tt) => {
        $(#[doc = $doc])+
        #[derive(Debug)]
        pub struct $name $fields

        const _: () = {
            use $crate::declaration::{Foreign, Handle, Named, Type};

            impl Foreign for $name {
                const TYPE: Type = Type::Opaque(stringify!($name));
            }

            impl Handle for $name {
                const HANDLE: Named = Named { name: stringify!($name), doc: &[$($doc),+] };
            }

            // The header lets threads share any handle.
            const fn is_shared<T: Send + Sync>() {}
            is_shared::<$name>();
        };
    };
}

/// Declares structs whose fields C reads and writes.
macro_rules! structs {
    ($(
        $(#[doc = $doc:literal])+
        pub struct $name:ident {$($(#[doc = $field_doc:literal])+ pub $field:ident: $type:ty,)+}
    )+) => {$(
        $(#[doc = $doc])+
        #[derive(Debug, Clone, Copy, Default, PartialEq)]
        #[repr(C)]
        pub struct $name {$($(#[doc = $field_doc])+ pub $field: $type,)+}

        const _: () = {
            use $crate::declaration::{Foreign, Item, Named, Type};

            impl Foreign for $name {
                const TYPE: Type = Type::Struct(stringify!($name));
            }

            impl $name {
                pub(crate) const STRUCT: Item = Item {
                    named: Named { name: stringify!($name), doc: &[$($doc),+] },
                    parts: &[$(
                        (Named { name: stringify!($field), doc: &[$($field_doc),+] }, <$type>::TYPE)
                    ),+],
                };
            }
        };
    )+};
}

pub(crate) use {handle, structs};
