//! The engine of whichever profile was chosen at run time, among those that are linked.

use core::mem::MaybeUninit;

use inlay_core::{Engine, Profile};

use crate::status::{Fallible, refuse};
use crate::{INLAY_ERROR_MEMORY, INLAY_ERROR_UNSUPPORTED};

/// It borrows memory that the caller, or the hosted layer, keeps for as long as it lives.
pub enum AnyEngine {
    #[cfg(feature = "full")]
    Full(Engine<'static, inlay_core::Full>),
    #[cfg(feature = "small")]
    Small(Engine<'static, inlay_core::Small>),
    #[cfg(feature = "tiny")]
    Tiny(Engine<'static, inlay_core::Tiny>),
}

/// Evaluates `$body` with `$engine` bound to the `Engine<P>` inside `$any`.
macro_rules! each {
    ($any:expr, |$engine:ident| $body:expr) => {
        match $any {
            #[cfg(feature = "full")]
            $crate::profiles::AnyEngine::Full($engine) => $body,
            #[cfg(feature = "small")]
            $crate::profiles::AnyEngine::Small($engine) => $body,
            #[cfg(feature = "tiny")]
            $crate::profiles::AnyEngine::Tiny($engine) => $body,
        }
    };
}
pub(crate) use each;

/// Evaluates `$body` with the type `$P` and its variant `$wrap` of an `INLAY_PROFILE_`.
macro_rules! choose {
    ($profile:expr, |$P:ident, $wrap:pat_param| $body:expr) => {
        match $profile {
            #[cfg(feature = "full")]
            crate::INLAY_PROFILE_FULL => choose!(Full, $P, $wrap, $body),
            #[cfg(feature = "small")]
            crate::INLAY_PROFILE_SMALL => choose!(Small, $P, $wrap, $body),
            #[cfg(feature = "tiny")]
            crate::INLAY_PROFILE_TINY => choose!(Tiny, $P, $wrap, $body),
            _ => refuse(INLAY_ERROR_UNSUPPORTED, "this build doesn't have that profile"),
        }
    };
    ($name:ident, $P:ident, $wrap:pat_param, $body:expr) => {{
        type $P = inlay_core::$name;
        let $wrap = AnyEngine::$name;
        $body
    }};
}

/// The largest that is linked.
pub const DEFAULT_PROFILE: u32 = if cfg!(feature = "full") {
    crate::INLAY_PROFILE_FULL
} else if cfg!(feature = "small") {
    crate::INLAY_PROFILE_SMALL
} else {
    crate::INLAY_PROFILE_TINY
};

/// What decides an engine's memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub profile: u32,
    pub threads: usize,
    /// `None` for the profile's usual size.
    pub table_bytes: Option<usize>,
}

impl Shape {
    pub fn bytes(self) -> Fallible<usize> {
        fn of<P: Profile>(shape: Shape) -> Fallible<usize> {
            let table_bytes = shape.table_bytes.unwrap_or(Engine::<P>::DEFAULT_TABLE_BYTES);
            match Engine::<P>::memory_size(shape.threads, table_bytes) {
                Some(bytes) => Ok(bytes),
                None => refuse(INLAY_ERROR_MEMORY, "the table is larger than can be addressed"),
            }
        }
        choose!(self.profile, |P, _| of::<P>(self))
    }

    /// Builds an engine whose table is all that its workers leave of `block`.
    pub fn build(self, block: &'static mut [MaybeUninit<u8>]) -> Fallible<AnyEngine> {
        choose!(self.profile, |P, wrap| Ok(wrap(Engine::<P>::new(block, self.threads)?)))
    }

    /// As [`Self::build`], without touching the table.
    ///
    /// # Safety
    /// `block` must be all zeros.
    #[cfg(feature = "std")]
    pub unsafe fn build_zeroed(self, block: &'static mut [MaybeUninit<u8>]) -> Fallible<AnyEngine> {
        choose!(self.profile, |P, wrap| {
            // SAFETY: zeros are initialised.
            Ok(wrap(unsafe { Engine::<P>::new_zeroed(block, self.threads) }?))
        })
    }
}

impl AnyEngine {
    /// Its `INLAY_PROFILE_`.
    pub fn profile(&self) -> u32 {
        match self {
            #[cfg(feature = "full")]
            Self::Full(_) => crate::INLAY_PROFILE_FULL,
            #[cfg(feature = "small")]
            Self::Small(_) => crate::INLAY_PROFILE_SMALL,
            #[cfg(feature = "tiny")]
            Self::Tiny(_) => crate::INLAY_PROFILE_TINY,
        }
    }
}
