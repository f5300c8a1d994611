//! Arrays whose length a profile chooses.
//!
//! Stable Rust can't size an array by a trait's constant, but it can by a trait's type.

use core::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// Data that can be built in place from zeros, and handed to another thread.
pub trait Plain: Zeroable + Copy + Send + Sync {}

impl<T: Zeroable + Copy + Send + Sync> Plain for T {}

/// A length, as a type.
pub trait Length: Zeroable + Copy + 'static {
    const LEN: usize;
    type Of<T: Plain>: Plain + AsRef<[T]> + AsMut<[T]>;
}

/// The length `N`.
#[derive(Clone, Copy, Zeroable)]
pub struct Len<const N: usize>;

impl<const N: usize> Length for Len<N> {
    const LEN: usize = N;
    type Of<T: Plain> = [T; N];
}

/// `[T; L::LEN]`. It derefs to a slice, whose length the compiler still knows.
#[derive(Clone, Copy)]
pub struct Array<T: Plain, L: Length>(L::Of<T>);

// SAFETY: its one field is `Zeroable`.
unsafe impl<T: Plain, L: Length> Zeroable for Array<T, L> {}

impl<T: Plain, L: Length> Deref for Array<T, L> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        self.0.as_ref()
    }
}

impl<T: Plain, L: Length> DerefMut for Array<T, L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        self.0.as_mut()
    }
}
