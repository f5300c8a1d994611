//! The caller's pointers: all that can be checked of them is checked here.
//!
//! Each function is unsafe because it trusts a pointer that passes the checks to be valid.

use core::ffi::{CStr, c_char};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use bytemuck::Zeroable;

use crate::status::{Fallible, refuse};
use crate::text::Buffer;
use crate::{INLAY_ERROR_ARGUMENT, INLAY_ERROR_SHORT_BUFFER, INLAY_ERROR_UNSUPPORTED};

pub fn check<T>(pointer: *const T) -> Fallible {
    if pointer.is_null() || !pointer.is_aligned() {
        return refuse(INLAY_ERROR_ARGUMENT, "a pointer is null or misaligned");
    }
    Ok(())
}

/// Room for a value, which may be uninitialised.
pub unsafe fn output<'a, T>(pointer: *mut T) -> Fallible<&'a mut MaybeUninit<T>> {
    check(pointer)?;
    // SAFETY: the pointer is valid, and any bytes are a `MaybeUninit`.
    Ok(unsafe { &mut *pointer.cast() })
}

pub unsafe fn optional_output<'a, T>(pointer: *mut T) -> Fallible<Option<&'a mut MaybeUninit<T>>> {
    // SAFETY: as for this function.
    if pointer.is_null() { Ok(None) } else { unsafe { output(pointer).map(Some) } }
}

fn check_array<T>(first: *const T, count: usize) -> Fallible {
    if count > isize::MAX as usize / size_of::<T>() {
        return refuse(INLAY_ERROR_ARGUMENT, "a length is more than memory can hold");
    }
    check(first)
}

/// An array, whose pointer may be null if it is empty.
pub unsafe fn array<'a, T>(first: *const T, count: usize) -> Fallible<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(first, count)?;
    // SAFETY: the pointer is valid for `count` values.
    Ok(unsafe { core::slice::from_raw_parts(first, count) })
}

pub unsafe fn output_array<'a, T>(
    first: *mut T,
    count: usize,
) -> Fallible<&'a mut [MaybeUninit<T>]> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(first, count)?;
    // SAFETY: the pointer is valid for `count` values, and any bytes are a `MaybeUninit`.
    Ok(unsafe { core::slice::from_raw_parts_mut(first.cast(), count) })
}

pub unsafe fn optional_text<'a>(text: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: the text ends with a NUL.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_bytes())
}

pub unsafe fn text<'a>(text: *const c_char) -> Fallible<&'a [u8]> {
    check(text)?;
    // SAFETY: as for this function.
    Ok(unsafe { optional_text(text) }.unwrap_or_default())
}

#[inline(always)]
pub fn require_room(buffer: &Buffer) -> Fallible {
    if buffer.has_overflowed() {
        return refuse(INLAY_ERROR_SHORT_BUFFER, "the text doesn't fit its buffer");
    }
    Ok(())
}

/// Lets `write` fill the caller's buffer, which is left empty if that fails or doesn't fit.
///
/// # Safety
/// `text` must be null or writable for `capacity` bytes.
pub unsafe fn answer_text(
    text: *mut c_char,
    capacity: usize,
    write: impl FnOnce(&mut Buffer) -> Fallible,
) -> Fallible {
    check(text)?;
    // SAFETY: the caller vouches for the buffer.
    let mut buffer = Buffer::new(unsafe { output_array(text, capacity) }?);
    let mut ending = if buffer.has_overflowed() { Ok(()) } else { write(&mut buffer) };
    if buffer.has_overflowed() {
        ending = require_room(&buffer);
    }
    if ending.is_err() {
        buffer.discard();
    }
    ending
}

/// A struct that begins with its size and only grows at the end, so that a caller may have been
/// compiled with a shorter or a longer one.
///
/// # Safety
/// It must begin with a `u32` and have no padding, and any bytes must be a valid one.
pub unsafe trait Growing: Zeroable {
    /// The shortest that is accepted, which stays as it is when the struct grows.
    const LEAST: usize;
}

/// Far more than any struct will grow to, and less than most garbage.
const MOST_SIZE: usize = 4096;

unsafe fn stated_size<T: Growing>(pointer: *const T) -> Fallible<usize> {
    check(pointer)?;
    // SAFETY: the struct begins with its size.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    if !(T::LEAST..=MOST_SIZE).contains(&size) {
        return refuse(INLAY_ERROR_ARGUMENT, "a struct's size field isn't its sizeof");
    }
    Ok(size)
}

/// Reads a struct. The fields that the caller doesn't know are zero.
pub unsafe fn read<T: Growing>(pointer: *const T) -> Fallible<T> {
    let mut value = T::zeroed();
    // SAFETY: the caller's struct is as long as it says, and any bytes are a valid `T`.
    let unknown = unsafe {
        let bytes = core::slice::from_raw_parts(pointer.cast::<u8>(), stated_size(pointer)?);
        let (known, unknown) = bytes.split_at(bytes.len().min(size_of::<T>()));
        (&raw mut value).cast::<u8>().copy_from_nonoverlapping(known.as_ptr(), known.len());
        unknown
    };
    require_unset(unknown.iter().any(|&byte| byte != 0).into())?;
    Ok(value)
}

/// [`read`], with null for a struct of zeros.
pub unsafe fn read_optional<T: Growing>(pointer: *const T) -> Fallible<T> {
    // SAFETY: as for this function.
    if pointer.is_null() { Ok(T::zeroed()) } else { unsafe { read(pointer) } }
}

/// Refuses flags and fields to which only a later release can give a meaning.
pub fn require_unset(bits: u32) -> Fallible {
    if bits != 0 {
        return refuse(
            INLAY_ERROR_UNSUPPORTED,
            "this release doesn't know a flag or field that is set",
        );
    }
    Ok(())
}

/// The caller's struct, checked before the work and filled after it.
pub struct Answer<'a, T> {
    /// All but the size, which stays as it is.
    fields: &'a mut [MaybeUninit<u8>],
    of: PhantomData<T>,
}

impl<T: Growing> Answer<'_, T> {
    pub unsafe fn new(pointer: *mut T) -> Fallible<Self> {
        // SAFETY: the caller's struct is as long as it says.
        let fields = unsafe {
            let length = stated_size(pointer)? - size_of::<u32>();
            core::slice::from_raw_parts_mut(pointer.cast::<u32>().add(1).cast(), length)
        };
        Ok(Self { fields, of: PhantomData })
    }

    /// Writes the fields that the caller knows, and zeros those that only the caller knows.
    pub fn give(self, value: &T) {
        // SAFETY: `T` has no padding, so all of its bytes can be read.
        let bytes = unsafe {
            core::slice::from_raw_parts(core::ptr::from_ref(value).cast::<u8>(), size_of::<T>())
        };
        let bytes = &bytes[size_of::<u32>()..];
        let (known, unknown) = self.fields.split_at_mut(self.fields.len().min(bytes.len()));
        known.write_copy_of_slice(&bytes[..known.len()]);
        unknown.fill(MaybeUninit::new(0));
    }
}

/// A value in the caller's keeping, between two seals. They tell it from zeros, from garbage and
/// from a copy that was cut short.
#[repr(C)]
pub struct Sealed<T> {
    head: u32,
    value: T,
    tail: u32,
}

/// Other releases may lay values out in other ways, so they have other seals.
const SEAL: u32 = 0x91c7_0000 ^ crate::INLAY_VERSION_NUMBER;

impl<T> Sealed<T> {
    const SEAL: u32 = SEAL ^ (size_of::<T>() as u32).rotate_right(12);

    /// Puts `value` into the opaque struct `room`, whose other bytes become zeros.
    pub fn store<Room>(room: &mut MaybeUninit<Room>, value: T) {
        const {
            assert!(size_of::<Self>() <= size_of::<Room>());
            assert!(align_of::<Self>() <= align_of::<Room>());
        }
        let sealed = room.as_mut_ptr().cast::<Self>();
        // SAFETY: the room is large and aligned enough.
        unsafe {
            room.as_mut_ptr().write_bytes(0, 1);
            (&raw mut (*sealed).value).write(value);
            ((*sealed).head, (*sealed).tail) = (Self::SEAL, Self::SEAL);
        }
    }

    /// Where the value is that [`Self::store`] put into `room`.
    pub unsafe fn find<Room>(room: *const Room, complaint: &'static str) -> Fallible<*mut T> {
        check(room)?;
        let sealed = room.cast::<Self>().cast_mut();
        // SAFETY: the room is readable, and only integers are read of it.
        unsafe {
            if (*sealed).head != Self::SEAL || (*sealed).tail != Self::SEAL {
                return refuse(INLAY_ERROR_ARGUMENT, complaint);
            }
            Ok(&raw mut (*sealed).value)
        }
    }
}
