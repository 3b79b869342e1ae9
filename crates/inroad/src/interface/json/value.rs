//! The values that an answer consists of, and the macro that declares its objects.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Point;
use crate::form::{Form, Keys, Shape};
use crate::model::{Cell, Cost, Measure, Plan, ShortageKind, Status, Stop, WhyNot, World};

/// What an answer alone does not tell.
pub trait Context {
    /// The world that it was found in.
    fn world(&self) -> &World;

    /// The measure that was minimized first.
    fn measure(&self) -> Measure;

    /// The reasons, as sentences.
    fn reasons(&self, why_not: &WhyNot) -> Vec<String>;

    /// Writes the list of a plan's actions, which may be millions.
    ///
    /// # Errors
    ///
    /// If the serializer fails.
    fn actions<S: Serializer>(&self, plan: &Plan, serializer: S) -> Result<S::Ok, S::Error>;
}

/// A part of an answer.
pub trait Value {
    /// What its JSON looks like.
    const SHAPE: Shape;

    /// Writes it.
    ///
    /// # Errors
    ///
    /// If the serializer fails, or it names a tool or link that the world lacks.
    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error>;

    /// Whether its key is left out.
    fn is_absent(&self) -> bool {
        false
    }
}

/// A part of an answer that is written as the entries of an object.
pub trait Object {
    /// Its keys.
    const KEYS: &'static Keys;

    /// Writes all its entries, or `only` one.
    ///
    /// # Errors
    ///
    /// If the serializer fails, or it names a tool or link that the world lacks.
    fn entries<M: SerializeMap>(
        &self,
        context: &impl Context,
        only: Option<&str>,
        map: &mut M,
    ) -> Result<(), M::Error>;
}

/// Declares the JSON of a type: each key with its meaning, its type and how to get its value.
macro_rules! object {
    (
        #[doc = $summary:literal]
        $name:ident for $type:ty: |$this:pat_param, $context:pat_param| {$(
            $(#[doc = $doc:literal])*
            $key:ident: $value_type:ty = $value:expr;
        )+}
    ) => {
        impl Object for $type {
            const KEYS: &'static Keys = &Keys {
                name: stringify!($name),
                summary: $summary.trim_ascii(),
                fields: &[$(
                    Key::new(stringify!($key), concat!($($doc),*), <$value_type as Value>::SHAPE)
                ),+],
                defaults: || vec![Data::Null; Self::KEYS.fields.len()],
            };

            fn entries<M: SerializeMap>(
                &self,
                context: &impl Context,
                only: Option<&str>,
                map: &mut M,
            ) -> Result<(), M::Error> {
                let ($this, $context) = (self, context);
                $(if only.is_none_or(|only| only == stringify!($key)) {
                    let value: $value_type = $value;
                    if !value.is_absent() {
                        map.serialize_entry(stringify!($key), &Written(&value, context))?;
                    }
                })+
                Ok(())
            }
        }

        impl Value for $type {
            const SHAPE: Shape = Shape::Record(Self::KEYS);

            fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
                let mut map = to.serialize_map(None)?;
                self.entries(context, None, &mut map)?;
                map.end()
            }
        }
    };
}
pub(super) use object;

/// A value with its context, which `serde` can write.
#[derive(Debug)]
pub struct Written<'a, T, C>(pub T, pub &'a C);

impl<T: Value, C: Context> Serialize for Written<'_, T, C> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.write(self.1, serializer)
    }
}

macro_rules! plain_values {
    ($($type:ty: $shape:expr),+ $(,)?) => {$(
        impl Value for $type {
            const SHAPE: Shape = $shape;

            #[inline]
            fn write<S: Serializer>(&self, _: &impl Context, to: S) -> Result<S::Ok, S::Error> {
                self.serialize(to)
            }
        }
    )+};
}

plain_values! {
    bool: Shape::Flag,
    u64: Shape::Count,
    usize: Shape::Count,
    i32: Shape::Whole,
    Cost: Shape::Number,
    str: Shape::Text,
    String: Shape::Text,
    Point: Shape::Cell,
    Status: <Status as Form>::SHAPE,
    Stop: <Stop as Form>::SHAPE,
    ShortageKind: <ShortageKind as Form>::SHAPE,
}

impl Value for Cell {
    const SHAPE: Shape = Shape::Cell;

    #[inline]
    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        Point::new(context.world(), *self).serialize(to)
    }
}

impl Value for (Cell, Cell) {
    const SHAPE: Shape = Shape::Pair(&Shape::Cell);

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        [self.0, self.1].write(context, to)
    }
}

impl<T: Value + ?Sized> Value for &T {
    const SHAPE: Shape = T::SHAPE;

    #[inline]
    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        T::write(self, context, to)
    }

    fn is_absent(&self) -> bool {
        T::is_absent(self)
    }
}

impl<T: Value> Value for Option<T> {
    const SHAPE: Shape = Shape::Optional(&T::SHAPE);

    #[inline]
    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        self.as_ref().map(|value| Written(value, context)).serialize(to)
    }

    fn is_absent(&self) -> bool {
        self.is_none()
    }
}

impl<T: Value> Value for [T] {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter().map(|item| Written(item, context)))
    }
}

impl<T: Value> Value for Vec<T> {
    const SHAPE: Shape = <[T]>::SHAPE;

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        self[..].write(context, to)
    }
}

/// A list whose key is left out when it is empty.
pub(super) struct IfAny<'a, T>(pub &'a [T]);

impl<T: Value> Value for IfAny<'_, T> {
    const SHAPE: Shape = <[T]>::SHAPE;

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        self.0.write(context, to)
    }

    fn is_absent(&self) -> bool {
        self.0.is_empty()
    }
}

/// A list whose items are made as they are written.
pub(super) struct Lazy<F>(pub F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}
