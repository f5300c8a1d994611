//! Dividing the caller's block of memory.

use core::mem::MaybeUninit;

use bytemuck::Zeroable;

/// The largest alignment that anything in a block needs.
pub const ALIGNMENT: usize = 64;

/// The part of a block that hasn't been given out yet.
pub struct Block<'m>(pub &'m mut [MaybeUninit<u8>]);

impl<'m> Block<'m> {
    /// Gives out `count` zeroed values, or `None` if they don't fit.
    pub fn take<T: Zeroable>(&mut self, count: usize) -> Option<&'m mut [T]> {
        let room = self.room::<T>(count)?;
        // SAFETY: `room` holds `count` values, and zeros are valid ones, as `Zeroable` vouches.
        // They are written as bytes, so that no large value passes over the native stack.
        unsafe {
            room.as_mut_ptr().write_bytes(0, count);
            Some(room.assume_init_mut())
        }
    }

    /// Gives out room for `count` values as it is.
    #[inline(always)]
    pub fn room<T>(&mut self, count: usize) -> Option<&'m mut [MaybeUninit<T>]> {
        let bytes = core::mem::take(&mut self.0);
        let padding = bytes.as_ptr().addr().wrapping_neg() % align_of::<T>();
        let (room, rest) =
            bytes.get_mut(padding..)?.split_at_mut_checked(size_of::<T>().checked_mul(count)?)?;
        self.0 = rest;
        // SAFETY: `room` is aligned for `T`, is as long as `count` of them and is borrowed by
        // nothing else, and any bytes are a valid `MaybeUninit`.
        Some(unsafe { core::slice::from_raw_parts_mut(room.as_mut_ptr().cast(), count) })
    }
}
