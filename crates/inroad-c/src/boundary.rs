//! What crosses between C and Rust. All of the crate's `unsafe` code is here.

use std::any::Any;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use crate::declaration::{Foreign, Handle, Type};
use crate::failure::{Code, Failure, Result};
use crate::values::{Cell, Status};

const CHAR: Type = Type::Builtin("char");

/// Exports functions that are written with safe types, and lists them as `FUNCTIONS`.
///
/// A slice is two parameters in C: `#[length(name)]` names the second.
macro_rules! exports {
    ($(
        $(#[doc = $doc:literal])+
        fn $name:ident($($(#[length($length:ident)])? $argument:ident: $type:ty),* $(,)?)
            $(-> $reply:ty)? $body:block
    )+) => {
        use $crate::boundary::{Argument, Reply};
        use $crate::declaration::{Item, Named, Type};

        pub(crate) const FUNCTIONS: &[(Item, Type)] = &[$((
            Item {
                named: Named { name: stringify!($name), doc: &[$($doc),+] },
                parts: &[$(
                    (Named { name: stringify!($argument), doc: &[] }, <$type as Argument>::TYPE),
                    $((Named { name: stringify!($length), doc: &[] }, <usize as Argument>::TYPE),)?
                )*],
            },
            <$crate::boundary::or_unit!($($reply)?) as Reply>::TYPE,
        )),+];

        $(
            $(#[doc = $doc])+
            ///
            /// # Safety
            ///
            /// Each pointer is null, or valid as `inroad.h` describes.
            #[unsafe(no_mangle)]
            #[allow(clippy::too_many_arguments, reason = "C has no slices")]
            pub unsafe extern "C" fn $name(
                $($argument: <$type as Argument>::Raw, $($length: usize,)?)*
            ) -> <$crate::boundary::or_unit!($($reply)?) as Reply>::Raw {
                fn body($($argument: $type),*) $(-> $reply)? $body

                $crate::boundary::guard(|| {
                    // All are received before any is refused, so that each new handle starts as null.
                    $(
                        // SAFETY: the caller vouches for each pointer.
                        let $argument = unsafe {
                            <$type as Argument>::receive($argument, ($($length)?), stringify!($argument))
                        };
                    )*
                    Ok(body($($argument?),*))
                })
            }
        )+
    };
}

/// What a function returns, if it may not say.
macro_rules! or_unit {
    () => {
        ()
    };
    ($type:ty) => {
        $type
    };
}

pub(crate) use {exports, or_unit};

/// Runs a call, and turns a panic into a failure.
#[inline]
pub fn guard<R: Reply>(call: impl FnOnce() -> Result<R>) -> R::Raw {
    R::send(catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| Err(panicked(&*panic))))
}

fn panicked(panic: &(dyn Any + Send)) -> Failure {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    Failure::new(Code::Panic, format!("a fault in Inroad, please report it: {cause}"))
}

/// What a function returns.
pub trait Reply: Sized {
    type Raw;
    const TYPE: Type;

    fn send(outcome: Result<Self>) -> Self::Raw;
}

impl Reply for Result {
    type Raw = Code;
    const TYPE: Type = Type::Enum("Code");

    #[inline]
    fn send(outcome: Result<Self>) -> Code {
        outcome.flatten().map_or_else(Failure::keep, |()| Code::Ok)
    }
}

impl Reply for () {
    type Raw = ();
    const TYPE: Type = Type::Builtin("void");

    fn send(_: Result<Self>) {}
}

/// A string that the library owns.
impl Reply for *const c_char {
    type Raw = Self;
    const TYPE: Type = Type::Const(&CHAR);

    fn send(outcome: Result<Self>) -> Self {
        outcome.unwrap_or(c"".as_ptr())
    }
}

/// What a function takes.
pub trait Argument: Sized {
    type Raw;
    /// `usize` for a slice, and otherwise nothing.
    type Length;
    const TYPE: Type;

    /// # Safety
    ///
    /// A pointer that is aligned and not null is valid for the call, with so many items.
    unsafe fn receive(raw: Self::Raw, length: Self::Length, name: &str) -> Result<Self>;
}

/// Refuses a pointer that cannot be valid.
#[inline]
fn check<T>(pointer: *const T, name: &str) -> Result {
    match (pointer.is_null(), pointer.is_aligned()) {
        (false, true) => Ok(()),
        (true, _) => Err(Failure::new(Code::BadPointer, format!("`{name}` is null"))),
        (_, false) => Err(Failure::new(Code::BadPointer, format!("`{name}` is not aligned"))),
    }
}

/// The first of so many items. Any pointer will do for none.
#[inline]
fn first_of<T>(pointer: *const T, length: usize, name: &str) -> Result<*const T> {
    if length == 0 {
        return Ok(ptr::dangling());
    }
    check(pointer, name)?;
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Failure::new(Code::BadLength, format!("`{name}` cannot have {length} items")));
    }
    Ok(pointer)
}

macro_rules! by_value {
    ($($type:ty),+) => {$(
        impl Argument for $type {
            type Raw = Self;
            type Length = ();
            const TYPE: Type = <Self as Foreign>::TYPE;

            #[inline]
            unsafe fn receive(raw: Self, (): (), _: &str) -> Result<Self> {
                Ok(raw)
            }
        }
    )+};
}

by_value!(bool, u32, u64, usize, f64, Cell, Status);

impl<T: Foreign> Argument for &T {
    type Raw = *const T;
    type Length = ();
    const TYPE: Type = Type::Const(&T::TYPE);

    #[inline]
    unsafe fn receive(raw: *const T, (): (), name: &str) -> Result<Self> {
        check(raw, name)?;
        // SAFETY: it has been checked, and the caller vouches for the rest.
        Ok(unsafe { &*raw })
    }
}

impl Argument for &str {
    type Raw = *const c_char;
    type Length = ();
    const TYPE: Type = Type::Const(&CHAR);

    #[inline]
    unsafe fn receive(raw: *const c_char, (): (), name: &str) -> Result<Self> {
        check(raw, name)?;
        // SAFETY: it is not null, and the caller vouches that it ends.
        let text = unsafe { CStr::from_ptr(raw) }.to_str();
        text.map_err(|cause| Failure::new(Code::BadText, format!("`{name}` has an {cause}")))
    }
}

impl<T: Foreign> Argument for &[T] {
    type Raw = *const T;
    type Length = usize;
    const TYPE: Type = Type::Const(&T::TYPE);

    #[inline]
    unsafe fn receive(raw: *const T, length: usize, name: &str) -> Result<Self> {
        // SAFETY: it has been checked, and the caller vouches for so many items.
        Ok(unsafe { slice::from_raw_parts(first_of(raw, length, name)?, length) })
    }
}

/// A buffer of plain numbers, which is written and never read.
impl<T: Foreign + Copy> Argument for &mut [T] {
    type Raw = *mut T;
    type Length = usize;
    const TYPE: Type = Type::Mut(&T::TYPE);

    #[inline]
    unsafe fn receive(raw: *mut T, length: usize, name: &str) -> Result<Self> {
        // SAFETY: it has been checked, and the caller vouches for room that nothing else overlaps.
        Ok(unsafe { slice::from_raw_parts_mut(first_of(raw, length, name)?.cast_mut(), length) })
    }
}

/// Where the caller wants a value.
#[derive(Debug)]
pub struct Out<'a, T>(&'a mut MaybeUninit<T>);

impl<T> Out<'_, T> {
    #[inline]
    pub fn set(self, value: T) {
        self.0.write(value);
    }
}

impl<T: Foreign> Argument for Out<'_, T> {
    type Raw = *mut T;
    type Length = ();
    const TYPE: Type = Type::Mut(&T::TYPE);

    #[inline]
    unsafe fn receive(raw: *mut T, (): (), name: &str) -> Result<Self> {
        check(raw, name)?;
        // SAFETY: it has been checked, and the caller vouches for room that nothing else overlaps.
        Ok(Self(unsafe { &mut *raw.cast() }))
    }
}

/// A value that is handed to C as a pointer, and that C hands back to be freed.
pub trait Owned: Sized {
    type Target;
    const TARGET: Type;

    fn into_pointer(self) -> *mut Self::Target;

    /// # Safety
    ///
    /// The pointer came from `into_pointer`, and is not used again.
    unsafe fn from_pointer(pointer: *mut Self::Target) -> Self;
}

impl<T: Handle + Foreign> Owned for T {
    type Target = T;
    const TARGET: Type = T::TYPE;

    fn into_pointer(self) -> *mut T {
        Box::into_raw(Box::new(self))
    }

    unsafe fn from_pointer(pointer: *mut T) -> Self {
        // SAFETY: the caller vouches that it is such a box.
        *unsafe { Box::from_raw(pointer) }
    }
}

impl Owned for CString {
    type Target = c_char;
    const TARGET: Type = CHAR;

    fn into_pointer(self) -> *mut c_char {
        self.into_raw()
    }

    unsafe fn from_pointer(pointer: *mut c_char) -> Self {
        // SAFETY: the caller vouches that it is such a string.
        unsafe { Self::from_raw(pointer) }
    }
}

/// Where the caller wants something that it will own. That is null until it is set.
#[derive(Debug)]
pub struct New<'a, T: Owned>(&'a mut *mut T::Target);

impl<T: Owned> New<'_, T> {
    pub fn set(self, value: T) {
        *self.0 = value.into_pointer();
    }
}

impl<T: Owned> Argument for New<'_, T> {
    type Raw = *mut *mut T::Target;
    type Length = ();
    const TYPE: Type = Type::Mut(&Type::Mut(&T::TARGET));

    unsafe fn receive(raw: Self::Raw, (): (), name: &str) -> Result<Self> {
        check(raw, name)?;
        // SAFETY: it has been checked, and the caller vouches for room that nothing else overlaps.
        let slot = unsafe { &mut *raw.cast::<MaybeUninit<*mut T::Target>>() };
        Ok(Self(slot.write(ptr::null_mut())))
    }
}

/// What the caller hands back, if its pointer is not null.
#[derive(Debug)]
pub struct Freed<T>(Option<T>);

impl<T: Owned> Argument for Freed<T> {
    type Raw = *mut T::Target;
    type Length = ();
    const TYPE: Type = Type::Mut(&T::TARGET);

    unsafe fn receive(raw: Self::Raw, (): (), name: &str) -> Result<Self> {
        // SAFETY: the caller vouches that the library made it, and that it is not used again.
        Ok(Self(check(raw, name).ok().map(|()| unsafe { T::from_pointer(raw) })))
    }
}

/// A raw pointer of either kind.
pub trait Pointer: Copy {
    fn is_null(self) -> bool;
}

impl<T> Pointer for *const T {
    fn is_null(self) -> bool {
        <*const T>::is_null(self)
    }
}

impl<T> Pointer for *mut T {
    fn is_null(self) -> bool {
        <*mut T>::is_null(self)
    }
}

/// A pointer that may be null.
impl<A: Argument<Raw: Pointer, Length = ()>> Argument for Option<A> {
    type Raw = A::Raw;
    type Length = ();
    const TYPE: Type = A::TYPE;

    #[inline]
    unsafe fn receive(raw: A::Raw, (): (), name: &str) -> Result<Self> {
        // SAFETY: the caller vouches for the same.
        if raw.is_null() { Ok(None) } else { unsafe { A::receive(raw, (), name) }.map(Some) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::failure::LATEST;

    #[test]
    fn a_panic_becomes_a_code_and_a_message() {
        let code = guard::<Result>(|| panic!("{} went wrong", String::from("something")));
        let message = LATEST.with_borrow(|kept| kept.error.as_ref().unwrap().to_string());
        assert_eq!(code, Code::Panic);
        assert!(message.ends_with("something went wrong"), "{message}");
    }
}
