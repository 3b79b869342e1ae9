//! Where a world keeps the tables that planners have worked out for it.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError, Weak};

type Tables = Mutex<Vec<Box<dyn Any + Send>>>;

/// At most one table of each type. A planner takes a table off the shelf while it works on that
/// world, so a query takes no lock, and puts it back when it turns to another.
#[derive(Debug, Default)]
pub(crate) struct Shelf(Arc<Tables>);

/// A shelf that a table is to go back to, unless its world has been dropped by then.
#[derive(Debug, Default)]
pub(crate) struct Home(Weak<Tables>);

impl Shelf {
    /// The same shelf, not a copy.
    pub fn shared(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn home(&self) -> Home {
        Home(Arc::downgrade(&self.0))
    }

    #[inline]
    pub fn is(&self, home: &Home) -> bool {
        Arc::as_ptr(&self.0) == home.0.as_ptr()
    }

    pub fn take<T: Any>(&self) -> Option<T> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let position = tables.iter().position(|table| table.is::<T>())?;
        tables.swap_remove(position).downcast().ok().map(|table| *table)
    }

    /// Works on a table where it lies, so that threads share it and wait for each other.
    pub fn update<T: Any + Send + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !tables.iter().any(|table| table.is::<T>()) {
            tables.push(Box::<T>::default());
        }
        work(tables.iter_mut().find_map(|table| table.downcast_mut()).expect("it has been added"))
    }

    pub fn put<T: Any + Send>(&self, table: T) {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        tables.retain(|other| !other.is::<T>());
        tables.push(Box::new(table));
    }
}

/// A copy of a world may be edited apart from the original, so it begins with no tables.
impl Clone for Shelf {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Home {
    pub fn shelf(&self) -> Option<Shelf> {
        self.0.upgrade().map(Shelf)
    }
}
