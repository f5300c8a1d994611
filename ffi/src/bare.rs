//! The engine of a build without `std`: the core's, of whichever linked profile was chosen at run
//! time. Its calls are named as those of `inlay_chess::Engine`, whose place it takes.

#[cfg(feature = "review")]
use core::borrow::BorrowMut;
use core::mem::MaybeUninit;

#[cfg(feature = "review")]
use inlay_core::review::{Difficulty, Entry, MoveReview, Puzzle};
use inlay_core::{Backend, Bench, Control, Error, Host, Limits, Move, Network, OptionInfo};
#[cfg(feature = "book")]
use inlay_core::{Book, Color, Learning};
use inlay_core::{Position, Profile, Report, Value, Variant, Wdl};

use crate::config::Shape;
use crate::status::{Fallible, refuse};
use crate::{INLAY_ERROR_MEMORY, INLAY_ERROR_UNSUPPORTED};

type Core<P> = inlay_core::Engine<'static, P>;

/// It borrows memory that the caller keeps for as long as it lives.
pub enum Engine {
    #[cfg(feature = "full")]
    Full(Core<inlay_core::Full>),
    #[cfg(feature = "small")]
    Small(Core<inlay_core::Small>),
    #[cfg(feature = "tiny")]
    Tiny(Core<inlay_core::Tiny>),
}

/// Evaluates `$body` with `$engine` bound to the core's engine inside `$any`.
macro_rules! each {
    ($any:expr, |$engine:ident| $body:expr) => {
        match $any {
            #[cfg(feature = "full")]
            Engine::Full($engine) => $body,
            #[cfg(feature = "small")]
            Engine::Small($engine) => $body,
            #[cfg(feature = "tiny")]
            Engine::Tiny($engine) => $body,
        }
    };
}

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
        let $wrap = Engine::$name;
        $body
    }};
}

impl Shape {
    pub fn bytes(self) -> Fallible<usize> {
        fn of<P: Profile>(shape: Shape) -> Fallible<usize> {
            let table_bytes = shape.table_bytes.unwrap_or(Core::<P>::DEFAULT_TABLE_BYTES);
            match Core::<P>::memory_size(shape.threads, table_bytes) {
                Some(bytes) => Ok(bytes),
                None => refuse(INLAY_ERROR_MEMORY, "the table is larger than can be addressed"),
            }
        }
        choose!(self.profile, |P, _| of::<P>(self))
    }

    /// Builds an engine whose table is all that its workers leave of `block`.
    pub fn build(self, block: &'static mut [MaybeUninit<u8>]) -> Fallible<Engine> {
        choose!(self.profile, |P, wrap| Ok(wrap(Core::<P>::new(block, self.threads)?)))
    }
}

impl Engine {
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

/// Passes each call on to the core's engine.
macro_rules! forward {
    ($($(#[$cfg:meta])? fn $name:ident($self:ident: $of:ty $(, $arg:ident: $type:ty)*) $(-> $gives:ty)?;)*) => {
        impl Engine {$(
            $(#[$cfg])?
            #[inline(always)]
            pub fn $name($self: $of $(, $arg: $type)*) $(-> $gives)? {
                each!($self, |engine| engine.$name($($arg),*))
            }
        )*}
    };
}

forward! {
    fn position(self: &Self) -> &Position;
    fn set_position(self: &mut Self, position: Position);
    fn play_or_pass(self: &mut Self, mv: Option<Move>) -> Result<(), Error>;
    fn set_game(self: &mut Self, game: &inlay_core::Game<[u16]>);
    fn decide(self: &mut Self, bot: &mut inlay_core::Bot) -> Result<inlay_core::Decision, Error>;
    fn variant(self: &Self) -> Variant;
    fn clear(self: &mut Self);
    fn threads(self: &Self) -> usize;
    fn table_bytes(self: &Self) -> usize;
    fn option(self: &Self, option: &OptionInfo) -> Option<i32>;
    fn set_option(self: &mut Self, name: &str, value: &[u8]) -> Result<(), Error>;
    fn set_level(self: &mut Self, rating: Option<u32>) -> Result<(), Error>;
    fn set_entropy(self: &mut Self, entropy: u32);
    fn set_backend(self: &mut Self, backend: Backend);
    fn set_network(self: &mut Self, network: Option<Network<'static>>) -> Result<(), Error>;
    fn evaluate(self: &mut Self, position: &Position) -> (Value, Wdl);
    fn search(self: &mut Self, limits: &Limits, control: &Control, host: &mut dyn Host)
        -> Result<Report<'_>, Error>;
    fn human_moves(self: &mut Self, rating: u32) -> Result<inlay_core::HumanMoves, Error>;
    fn report(self: &Self) -> Report<'_>;
    fn bench(self: &mut Self, depth: Option<u32>) -> Result<Bench, Error>;
    #[cfg(feature = "review")]
    fn review(self: &mut Self, game: &mut [impl BorrowMut<Entry>], limits: &Limits,
        control: &Control, host: &mut dyn Host) -> Result<bool, Error>;
    #[cfg(feature = "review")]
    fn review_move(self: &mut Self, entry: &mut Entry, limits: &Limits, control: &Control,
        host: &mut dyn Host) -> Result<bool, Error>;
    #[cfg(feature = "review")]
    fn difficulty(self: &mut Self, entry: &Entry, rating: u32) -> Option<Difficulty>;
    #[cfg(feature = "review")]
    fn find_puzzle(self: &mut Self, review: &MoveReview, limits: &Limits, control: &Control,
        host: &mut dyn Host) -> Result<Option<Puzzle>, Error>;
    #[cfg(feature = "mcts")]
    fn tree(self: &Self) -> Option<inlay_core::TreeNode<'_>>;
    #[cfg(feature = "book")]
    fn book(self: &Self) -> Book<'_>;
    #[cfg(feature = "book")]
    fn use_book(self: &mut Self, book: Option<Book<'static>>);
    #[cfg(feature = "book")]
    fn set_book(self: &mut Self, book: Option<Book<'static>>);
    #[cfg(feature = "book")]
    fn learning(self: &Self) -> Option<&Learning<'_>>;
    #[cfg(feature = "book")]
    fn set_learning(self: &mut Self, learning: Option<Learning<'static>>)
        -> Option<Learning<'static>>;
    #[cfg(feature = "book")]
    fn learn(self: &mut Self, start: &Position, moves: &[Move], side: Color, winner: Option<Color>)
        -> Result<usize, Error>;
}
