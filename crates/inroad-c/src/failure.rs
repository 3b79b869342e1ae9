//! Why a call failed, and where that is kept for the caller to read.

use std::cell::RefCell;
use std::ffi::CString;

use inroad::Stop;
use inroad_binding::invalid;
use inroad_io::{Error, ErrorKind};

use crate::declaration::Named;

macro_rules! codes {
    ($($(#[doc = $doc:literal])+ $name:ident,)+) => {
        /// How a call ended. Compiled programs know these by position, so a new one goes last.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        #[repr(C)]
        pub enum Code {
            $($(#[doc = $doc])+ $name,)+
        }

        impl Code {
            pub(crate) const ALL: &[Named] =
                &[$(Named { name: stringify!($name), doc: &[$($doc),+] }),+];
        }
    };
}

codes! {
    /// It succeeded. A goal that cannot be reached is an answer, and no error.
    Ok,
    /// A pointer that is needed is null, or one is not aligned for its type.
    BadPointer,
    /// A length does not go with the map, with another length, or with any buffer.
    BadLength,
    /// A string is not UTF-8.
    BadText,
    /// A string is not the JSON of an object.
    BadJson,
    /// The rules, the map, a file or the query cannot be used as they stand.
    Invalid,
    /// The answer has more cells than the buffer. Those that fit are written, and so is the summary.
    BufferTooSmall,
    /// The system could not read or write a file.
    Io,
    /// There is not enough memory.
    OutOfMemory,
    /// A limit ended the reading of a file.
    Stopped,
    /// A fault of Inroad's own. Make the world anew if the call was an edit; all else stays usable.
    Panic,
}

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub code: Code,
    pub error: Error,
}

impl Failure {
    #[cold]
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, error: invalid(message) }
    }

    /// Makes it this thread's latest.
    #[cold]
    pub fn keep(self) -> Code {
        let kept = Kept { error: Some(self.error), ..Kept::default() };
        // A thread that is ending has nowhere to keep it, and still gets the code.
        let _ = LATEST.try_with(|latest| latest.replace(kept));
        self.code
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match (error.kind(), error.stopped()) {
            (ErrorKind::Content(inroad::ErrorKind::OutOfMemory), _) | (_, Some(Stop::Memory)) => {
                Code::OutOfMemory
            }
            (_, Some(_)) => Code::Stopped,
            (ErrorKind::Io, _) => Code::Io,
            _ => Code::Invalid,
        };
        Self { code, error }
    }
}

impl From<inroad::Error> for Failure {
    fn from(error: inroad::Error) -> Self {
        Error::from(error).into()
    }
}

/// An error, with those of its texts that have been asked for.
#[derive(Default)]
pub struct Kept {
    pub error: Option<Error>,
    pub text: Option<CString>,
    pub json: Option<CString>,
}

thread_local! {
    pub static LATEST: RefCell<Kept> = RefCell::default();
}
