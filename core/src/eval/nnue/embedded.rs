//! The networks that ship inside the library.

use super::Network;
use crate::profile::{Class, Profile};

#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static FULL: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("INLAY_FULL_NETWORK")));
static SMALL: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../nets/small.nnue"));

impl Network<'static> {
    /// The profile's own network, if it has one. No other is linked.
    pub(crate) fn embedded<P: Profile>() -> Option<Self> {
        let file = match P::CLASS {
            Class::Tiny => return None,
            Class::Small => SMALL,
            Class::Full => FULL,
        };
        Self::from_trusted_bytes(&file.0).ok()
    }
}
