//! The networks that ship inside the library.

use super::Network;
use crate::profile::Profile;

#[repr(C, align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static FULL: &Aligned<[u8]> = &Aligned(*include_bytes!(env!("INLAY_FULL_NETWORK")));
static SMALL: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../nets/small.nnue"));

impl Network<'static> {
    /// The profile's own network, if it has one. No other is linked.
    pub(crate) fn embedded<P: Profile>() -> Option<Self> {
        if const { P::NETWORK_RUNS == 0 } {
            return None;
        }
        Self::from_trusted_bytes(if P::BIG_TABLES { &FULL.0 } else { &SMALL.0 }).ok()
    }
}
