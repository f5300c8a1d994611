//! The core's engine of whichever profile was chosen at run time, among those that are linked.
//!
//! Since no public type is generic over the profile, the search is compiled in this crate, and is
//! optimised with it however the calling program is built.

use crate::options::Profile;

pub enum AnyEngine {
    #[cfg(feature = "full")]
    Full(inlay_core::Engine<'static, inlay_core::Full>),
    #[cfg(feature = "small")]
    Small(inlay_core::Engine<'static, inlay_core::Small>),
    #[cfg(feature = "tiny")]
    Tiny(inlay_core::Engine<'static, inlay_core::Tiny>),
}

/// Evaluates `$body` with `$engine` bound to the core's engine inside `$any`.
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

/// Evaluates `$body` with `$Core` as the core's engine of a [`Profile`], and `$wrap` its variant.
macro_rules! choose {
    ($profile:expr, |$Core:ident, $wrap:pat_param| $body:expr) => {
        match $profile {
            #[cfg(feature = "full")]
            $crate::options::Profile::Full => choose!(Full, $Core, $wrap, $body),
            #[cfg(feature = "small")]
            $crate::options::Profile::Small => choose!(Small, $Core, $wrap, $body),
            #[cfg(feature = "tiny")]
            $crate::options::Profile::Tiny => choose!(Tiny, $Core, $wrap, $body),
            #[cfg(not(all(feature = "full", feature = "small", feature = "tiny")))]
            _ => $crate::error::refuse(
                $crate::error::ErrorKind::Unsupported,
                "this build doesn't have that profile",
            ),
        }
    };
    ($name:ident, $Core:ident, $wrap:pat_param, $body:expr) => {{
        type $Core = inlay_core::Engine<'static, inlay_core::$name>;
        let $wrap = $crate::profiles::AnyEngine::$name;
        $body
    }};
}
pub(crate) use choose;

pub const LARGEST: Profile = if cfg!(feature = "full") {
    Profile::Full
} else if cfg!(feature = "small") {
    Profile::Small
} else {
    Profile::Tiny
};
