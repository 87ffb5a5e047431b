//! A C caller's arguments, made safe to use.

use std::ffi::{CStr, c_char};

use nvml_raw::sys;

use super::Reply;
use crate::Status;

/// An argument of a C function.
pub(crate) trait Argument {
    type Received;

    /// # Safety
    /// A pointer must be null, or valid for one value (a whole string, if it is a constant
    /// `char` pointer) until the function returns.
    unsafe fn receive(self) -> Self::Received;
}

macro_rules! by_value {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            type Received = $type;

            unsafe fn receive(self) -> $type {
                self
            }
        }
    )*};
}

by_value!(i32, u32, u64);

impl Argument for *const c_char {
    type Received = Result<String, Status>;

    unsafe fn receive(self) -> Result<String, Status> {
        if self.is_null() {
            return Err(Status::INVALID_ARGUMENT);
        }
        // SAFETY: the caller's promise.
        Ok(unsafe { CStr::from_ptr(self) }.to_string_lossy().into_owned())
    }
}

impl<T> Argument for *mut T {
    type Received = Out<T>;

    unsafe fn receive(self) -> Out<T> {
        Out(self)
    }
}

/// A place that the caller wants filled. A null one gives `INVALID_ARGUMENT`.
pub(crate) struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    fn pointer(&self) -> Result<*mut T, Status> {
        if self.0.is_null() { Err(Status::INVALID_ARGUMENT) } else { Ok(self.0) }
    }

    /// The pointer as a number, for handles.
    pub fn address(&self) -> usize {
        self.0.addr()
    }

    /// What the caller put there, for arguments that go both ways.
    pub fn get(&self) -> Result<T, Status> {
        // SAFETY: valid for one value, by `receive`'s contract.
        Ok(unsafe { self.pointer()?.read() })
    }

    pub fn set(&self, value: T) -> Reply {
        // SAFETY: valid for one value, by `receive`'s contract.
        unsafe { self.pointer()?.write(value) };
        Ok(())
    }

    /// Fills a versioned struct, if the caller set its first field to this version.
    pub fn set_versioned(&self, version: u32, value: impl FnOnce(u32) -> T) -> Reply {
        self.set(value(self.expect_version(version)?))
    }

    /// Fills a versioned struct in which the caller also put its question.
    pub fn update_versioned(
        &self,
        version: u32,
        value: impl FnOnce(T) -> Result<T, Status>,
    ) -> Reply {
        self.expect_version(version)?;
        self.set(value(self.get()?)?)
    }

    fn expect_version(&self, version: u32) -> Result<u32, Status> {
        let expected = size_of::<T>() as u32 | version << 24;
        // SAFETY: every version of such a struct starts with its version, which the caller sets.
        let given = unsafe { self.pointer()?.cast::<u32>().read() };
        if given == expected { Ok(expected) } else { Err(Status::ARGUMENT_VERSION_MISMATCH) }
    }

    /// An entry of the array that starts here.
    ///
    /// # Safety
    /// The caller's array must have that entry.
    pub unsafe fn at(&self, index: usize) -> Result<Out<T>, Status> {
        Ok(Out(self.pointer()?.wrapping_add(index)))
    }

    /// The same place as another type.
    ///
    /// # Safety
    /// It must be valid for a `U` by the time that one is read or written.
    pub unsafe fn cast<U>(&self) -> Out<U> {
        Out(self.0.cast())
    }

    /// Writes `items` from here on, whatever type the header gives the pointer.
    ///
    /// # Safety
    /// The caller's buffer must have room for them, and their alignment.
    pub unsafe fn copy_from<Item: Copy>(&self, items: &[Item]) -> Reply {
        // SAFETY: the caller's promise.
        unsafe {
            self.pointer()?.cast::<Item>().copy_from_nonoverlapping(items.as_ptr(), items.len())
        };
        Ok(())
    }

    /// Writes a list and its length, or only the length if `count` says that it does not fit.
    ///
    /// # Safety
    /// The caller's buffer must have room for as many items as `count` says.
    pub unsafe fn set_list<Item: Copy>(&self, count: &Out<u32>, items: &[Item]) -> Reply {
        let capacity = count.get()?;
        count.set(items.len() as u32)?;
        match items.len() {
            0 => Ok(()),
            length if length > capacity as usize => Err(Status::INSUFFICIENT_SIZE),
            // SAFETY: they fit, by the check above and the caller's promise.
            _ => unsafe { self.copy_from(items) },
        }
    }
}

impl Out<c_char> {
    /// Writes a string and its NUL.
    ///
    /// # Safety
    /// The caller's buffer must hold `length` bytes.
    pub unsafe fn set_string(&self, length: u32, text: impl AsRef<[u8]>) -> Reply {
        let text = [text.as_ref(), b"\0"].concat();
        if text.len() > length as usize {
            return Err(Status::INSUFFICIENT_SIZE);
        }
        // SAFETY: it fits, by the check above and the caller's promise.
        unsafe { self.copy_from(&text) }
    }
}

impl Out<sys::nvmlDevice_t> {
    pub fn set_handle(&self, place: super::device::Place) -> Reply {
        self.set(place.handle())
    }
}

/// A handle is a pointer too, but only its address means anything.
impl Out<sys::nvmlDevice_st> {
    pub fn place(&self) -> Result<super::device::Place, Status> {
        super::device::Place::of(self.0)
    }
}

/// A function's outputs, one or several.
pub(crate) trait Places {
    type Values;

    fn fill(self, values: Self::Values) -> Reply;
}

impl<T: Copy> Places for Out<T> {
    type Values = T;

    fn fill(self, value: T) -> Reply {
        self.set(value)
    }
}

impl<A: Copy, B: Copy> Places for (Out<A>, Out<B>) {
    type Values = (A, B);

    fn fill(self, (a, b): (A, B)) -> Reply {
        self.0.set(a).and(self.1.set(b))
    }
}

impl<T: Copy> Places for (Out<T>, Out<T>, Out<T>, Out<T>) {
    type Values = (T, T, T, T);

    fn fill(self, (a, b, c, d): (T, T, T, T)) -> Reply {
        (self.0, self.1).fill((a, b)).and((self.2, self.3).fill((c, d)))
    }
}

/// A string as a struct's `char` array, cut short if it must be.
pub(crate) fn char_array<const N: usize>(text: impl AsRef<[u8]>) -> [c_char; N] {
    let text = text.as_ref();
    std::array::from_fn(|at| {
        text.get(at).filter(|_| at + 1 < N).map_or(0, |&byte| c_char::from_ne_bytes([byte]))
    })
}
