//! The three sizes of one engine.

use bytemuck::Zeroable;

use crate::array::{Len, Length};
use crate::board::MAX_MOVES;
use crate::search::Techniques;

/// A size of engine: [`Tiny`], [`Small`] or [`Full`]. All run the same search.
///
/// It is sealed, and the items of its supertrait are no part of the interface.
///
/// ```
/// # use inlay_core::{Full, Profile, Small, Tiny};
/// assert!(Tiny::MAX_PLIES < Small::MAX_PLIES && Small::MAX_LINES < Full::MAX_LINES);
/// assert_eq!(<Full as Profile>::NAME, "Full");
/// ```
pub trait Profile: Sizes {
    /// Its name, as the option `Profile` spells it.
    const NAME: &'static str;
    /// The longest line that it searches, which bounds the native stack.
    const MAX_PLIES: usize = Self::Plies::LEN;
    /// The most lines that it reports, whatever `MultiPV` asks for.
    const MAX_LINES: usize = Self::Lines::LEN;
}

/// Which profile it is, for what each has its own of: code, margins, weights.
#[doc(hidden)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Tiny,
    Small,
    Full,
}

/// What a profile has room for. A table of length 0 is left out, with the code that uses it.
#[doc(hidden)]
pub trait Sizes: Zeroable + Copy + Send + Sync + 'static {
    const CLASS: Class;
    /// Whether sliding attacks come from the big tables, on the back end of the caller's choice.
    const BIG_TABLES: bool;
    /// Whether its TT is large enough to cache static evaluations and shallow results.
    const LARGE_TT: bool = false;
    /// Whether it deepens by two plies at a time, since its TT keeps too little of one iteration to
    /// help the next.
    const STRIDES: bool = false;
    /// Whether it has the mate solver, and completes the line of every mate.
    const SOLVES_MATES: bool = true;
    /// Whether it knows the drawn endings of `eval/draws.rs`, sees the fifty-move rule coming, and
    /// prunes less where such a rule can make the evaluation jump.
    const KNOWS_DRAWS: bool = true;
    /// Whether its handcrafted evaluation is the lean one.
    const LEAN_EVALUATION: bool = true;
    /// The techniques that it does without, and so has no code for.
    const LACKS: Techniques = Techniques::empty();
    /// Whether it probes tablebases. That needs a list of root moves.
    const TABLEBASES: bool = false;
    /// Whether its threads search a little differently, and vote on the move.
    const VOTES: bool = false;
    /// The nodes between two checks of the clock and the control block.
    const POLL_NODES: u64;
    /// The depth of `bench`, and the bytes of table that it uses.
    const BENCH: (u32, usize);

    type Plies: Length;
    /// The moves of all plies together. The root's must fit; other nodes search those that do.
    type MoveStack: Length;
    /// A power of two that holds the last hundred plies of the game and a searched line.
    type KeyRing: Length;
    /// The moves that are kept of a principal variation.
    type PvMoves: Length;
    type Lines: Length;
    /// The list of root moves: room for every legal move, or 0 without tablebases.
    type RootMoves: Length;

    /// The histories' bytes. A bucket needs 768 for its rows not to overlap.
    type GeneralHistory: Length;
    type QuietHistory: Length;
    type PawnHistory: Length;
    type CaptureHistory: Length;
    type ContinuationHistory: Length;
    type CounterMoves: Length;
    /// A power of two: the entries of the correction history.
    type Corrections: Length;

    /// The widest network, in runs of 32 neurons.
    const NETWORK_RUNS: usize;
    /// Whether it has the code for a network with motifs.
    const MOTIFS: bool = Self::Structures::LEN > 0;
    /// The entries of the cache of structural motifs.
    type Structures: Length;
    /// The last plies of a line, which keep their accumulators.
    const KEPT_PLIES: usize = Self::Plies::LEN;
    /// Runs of accumulators: for both sides, at each of the kept plies.
    type Accumulators: Length;
    /// The same as `Plies` in a profile with a network, and otherwise 0.
    type NetworkPlies: Length;
    /// The entries of the accumulator refresh cache: each side and king bucket, mirrored or not.
    type Views: Length;
    /// The runs of accumulators in that cache.
    type ViewAccumulators: Length;
}

/// For a Cortex-M0: 60 KiB of flash, 16 KiB of RAM, and a lean handcrafted evaluation.
///
/// ```
/// # use inlay_core::{Engine, Tiny};
/// assert!(Engine::<Tiny>::memory_size(1, 1 << 10).unwrap() < 8 << 10);
/// ```
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Tiny;

/// For a Cortex-M4 or RV32IMC: 256 KiB of flash, 128 KiB of RAM, and a narrow network.
///
/// ```
/// # use inlay_core::{Engine, Small};
/// assert!(Engine::<Small>::memory_size(1, 16 << 10).unwrap() < 72 << 10);
/// ```
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Small;

/// For desktops, servers, phones and browsers: every table, and the full network.
///
/// ```
/// # use inlay_core::{Engine, Full};
/// assert!(Engine::<Full>::memory_size(1, 16 << 20).unwrap() < 20 << 20);
/// ```
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Full;

impl Profile for Tiny {
    const NAME: &'static str = "Tiny";
}

impl Profile for Small {
    const NAME: &'static str = "Small";
}

impl Profile for Full {
    const NAME: &'static str = "Full";
}

impl Sizes for Tiny {
    const CLASS: Class = Class::Tiny;
    const BIG_TABLES: bool = false;
    const STRIDES: bool = true;
    const SOLVES_MATES: bool = false;
    const KNOWS_DRAWS: bool = false;
    const LACKS: Techniques = Techniques::IN_TINY.complement();
    const POLL_NODES: u64 = 16;
    const BENCH: (u32, usize) = (5, 1 << 10);

    type Plies = Len<18>;
    type MoveStack = Len<324>;
    type KeyRing = Len<128>;
    type PvMoves = Len<6>;
    type Lines = Len<2>;
    type RootMoves = Len<0>;

    type GeneralHistory = Len<768>;
    type QuietHistory = Len<640>;
    type PawnHistory = Len<0>;
    type CaptureHistory = Len<0>;
    type ContinuationHistory = Len<832>;
    type CounterMoves = Len<0>;
    type Corrections = Len<128>;

    const NETWORK_RUNS: usize = 0;
    type Structures = Len<0>;
    type Accumulators = Len<0>;
    type NetworkPlies = Len<0>;
    type Views = Len<0>;
    type ViewAccumulators = Len<0>;
}

impl Sizes for Small {
    const CLASS: Class = Class::Small;
    const BIG_TABLES: bool = false;
    const POLL_NODES: u64 = 64;
    const BENCH: (u32, usize) = (7, 16 << 10);

    type Plies = Len<36>;
    type MoveStack = Len<768>;
    type KeyRing = Len<256>;
    type PvMoves = Len<16>;
    type Lines = Len<8>;
    type RootMoves = Len<0>;

    type GeneralHistory = Len<768>;
    type QuietHistory = Len<6144>;
    type PawnHistory = Len<0>;
    type CaptureHistory = Len<{ 6 * 768 }>;
    type ContinuationHistory = Len<13952>;
    type CounterMoves = Len<768>;
    type Corrections = Len<2048>;

    const NETWORK_RUNS: usize = 6;
    type Structures = Len<0>;
    const KEPT_PLIES: usize = 8;
    type Accumulators = Len<{ 6 * 2 * 8 }>;
    type NetworkPlies = Len<36>;
    type Views = Len<4>;
    type ViewAccumulators = Len<{ 4 * 6 }>;
}

impl Sizes for Full {
    const CLASS: Class = Class::Full;
    const BIG_TABLES: bool = true;
    const LARGE_TT: bool = true;
    const LEAN_EVALUATION: bool = false;
    const TABLEBASES: bool = true;
    const VOTES: bool = true;
    const POLL_NODES: u64 = 1024;
    const BENCH: (u32, usize) = (13, 16 << 20);

    type Plies = Len<128>;
    type MoveStack = Len<8192>;
    type KeyRing = Len<256>;
    type PvMoves = Len<96>;
    type Lines = Len<256>;
    type RootMoves = Len<MAX_MOVES>;

    type GeneralHistory = Len<0>;
    type QuietHistory = Len<{ 256 * 768 }>;
    type PawnHistory = Len<{ 256 * 768 }>;
    type CaptureHistory = Len<{ 6 * 768 }>;
    type ContinuationHistory = Len<{ 769 * 768 }>;
    type CounterMoves = Len<768>;
    type Corrections = Len<65536>;

    const NETWORK_RUNS: usize = 32;
    type Structures = Len<1024>;
    type Accumulators = Len<{ 32 * 2 * 128 }>;
    type NetworkPlies = Len<128>;
    type Views = Len<{ 4 * 8 }>;
    type ViewAccumulators = Len<{ 4 * 8 * 32 }>;
}
