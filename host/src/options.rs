//! The engine's options as types, for [`Engine::set`](crate::Engine::set) and
//! [`Engine::get`](crate::Engine::get).
//!
//! Those that name a file are calls, such as
//! [`Engine::load_tablebases`](crate::Engine::load_tablebases). [`OptionInfo`](crate::OptionInfo)
//! lists every option with its range and default.
//!
//! ```
//! use inlay_chess::Engine;
//! use inlay_chess::options::{Elo, LimitStrength, Variety};
//!
//! let mut engine = Engine::new()?;
//! engine.set(LimitStrength(true))?.set(Elo(1200))?.set(Variety::Standard)?;
//! # Ok::<(), inlay_chess::Error>(())
//! ```

use std::fmt;

use bstr::ByteSlice;

/// An option together with its value. Every type in this module but [`OptionValue`] is one.
///
/// ```
/// use inlay_chess::options::{Elo, Setting};
///
/// assert_eq!(Elo::NAME, "UCI_Elo");
/// ```
pub trait Setting: private::Spelling {
    /// The option's name, as UCI spells it.
    const NAME: &'static str;
}

mod private {
    pub trait Spelling: Sized {
        fn spell(&self) -> String;
        fn read(text: &str) -> Option<Self>;
    }
}

/// The value of an option that was asked for by name. It displays as UCI writes it.
///
/// ```
/// use inlay_chess::{Engine, OptionValue};
///
/// assert_eq!(Engine::new()?.option("Evaluation")?, OptionValue::Combo("Network"));
/// # Ok::<(), inlay_chess::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionValue<'a> {
    /// On or off.
    Check(bool),
    /// A whole number.
    Spin(i32),
    /// One of a few words.
    Combo(&'static str),
    /// Text, or a path, which needn't be UTF-8. A button's is empty.
    Text(&'a [u8]),
}

impl fmt::Display for OptionValue<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Check(is_on) => is_on.fmt(f),
            Self::Spin(number) => number.fmt(f),
            Self::Combo(word) => word.fmt(f),
            Self::Text(text) => text.to_str_lossy().fmt(f),
        }
    }
}

macro_rules! example {
    ($type:ident, $($value:tt)*) => {
        concat!(
            "\n```\n",
            "use inlay_chess::{Engine, options::", stringify!($type), "};\n\n",
            "let mut engine = Engine::new()?;\n",
            "engine.set(", $($value)*, ")?;\n",
            "assert_eq!(engine.get::<", stringify!($type), ">(), ", $($value)*, ");\n",
            "# Ok::<(), inlay_chess::Error>(())\n```"
        )
    };
}

/// Each entry is the option's name, its type, and a value for its example.
macro_rules! settings {
    ($(
        $(#[doc = $doc:literal])+ $(#[cfg($cfg:meta)])?
        $name:literal: $type:ident($value:ty) = $example:expr;
    )*) => {$(
        $(#[doc = $doc])+
        #[doc = example!($type, concat!(stringify!($type), "(", stringify!($example), ")"))]
        $(#[cfg($cfg)])?
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct $type(pub $value);

        $(#[cfg($cfg)])?
        impl Setting for $type {
            const NAME: &'static str = $name;
        }

        $(#[cfg($cfg)])?
        impl private::Spelling for $type {
            fn spell(&self) -> String {
                self.0.to_string()
            }

            fn read(text: &str) -> Option<Self> {
                text.parse().ok().map(Self)
            }
        }
    )*};
}

/// An option of a few words, each of which is its variant's name in any letter case.
macro_rules! choice {
    (
        $(#[doc = $doc:literal])+ $name:literal: $type:ident = $example:ident;
        $($(#[doc = $meaning:literal])+ $variant:ident,)*
    ) => {
        $(#[doc = $doc])+
        #[doc = example!($type, concat!(stringify!($type), "::", stringify!($example)))]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[doc = $meaning])+ $variant,)*
        }

        impl Setting for $type {
            const NAME: &'static str = $name;
        }

        impl private::Spelling for $type {
            fn spell(&self) -> String {
                format!("{self:?}")
            }

            fn read(text: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|it| it.spell().eq_ignore_ascii_case(text))
            }
        }
    };
}

settings! {
    /// The size of the transposition table, in MiB. A new one is empty.
    "Hash": HashMb(usize) = 32;
    /// The threads that search. With more than one, results vary from run to run.
    "Threads": Threads(usize) = 2;
    /// The lines to report, each with a different first move.
    "MultiPV": MultiPv(usize) = 3;
    /// Says that the engine will think on the opponent's time too, so it spends its own more freely.
    "Ponder": Ponder(bool) = true;
    /// The milliseconds that each move loses outside the engine.
    "Move Overhead": MoveOverheadMs(u32) = 50;
    /// Whether `KQkq` in a FEN are the outermost rooks. Until it is set, a FEN that only fits
    /// Chess960 is refused.
    "UCI_Chess960": Chess960(bool) = true;
    /// Makes [`Variety`], the book and the human levels repeatable; with 0 they differ from game to
    /// game.
    "Seed": Seed(u32) = 42;
    /// Plays at the human level of [`Elo`].
    "UCI_LimitStrength": LimitStrength(bool) = true;
    /// The rating to play at, while [`LimitStrength`] is on.
    "UCI_Elo": Elo(u32) = 1200;
    /// The constant of [`MctsPolicy`], in thousandths: the higher, the wider the tree.
    #[cfg(feature = "mcts")]
    "MCTS Exploration": MctsExploration(u32) = 2000;
    /// Plays from the opening book while it has a move, except in analysis.
    #[cfg(feature = "book")]
    "OwnBook": OwnBook(bool) = true;
    /// The percentage of the way to its target that a game moves a book move's Q-value.
    #[cfg(feature = "book")]
    "BookAlpha": BookAlpha(u32) = 50;
    /// The percentage of the next turn's best Q-value that is an earlier book move's target.
    #[cfg(feature = "book")]
    "BookGamma": BookGamma(u32) = 80;
    /// The percentage of book moves that a learning engine picks at random, to explore.
    #[cfg(feature = "book")]
    "BookEpsilon": BookEpsilon(u32) = 0;
    /// The most pieces with which a position is looked up in the tablebases.
    "SyzygyProbeLimit": SyzygyProbeLimit(u32) = 5;
    /// Search techniques to switch on or off for an experiment.
    "Techniques": Techniques(String) = "-null_move".into();
}

choice! {
    /// The size of engine to play as.
    "Profile": Profile = Small;
    /// For desktops, servers and phones: every table, and the full network.
    Full,
    /// As with 128 KiB of RAM: a narrow network.
    Small,
    /// As with 16 KiB of RAM: the classic evaluation.
    Tiny,
}

choice! {
    /// What judges positions. The tiny profile has only the classic evaluation.
    "Evaluation": Evaluation = Classic;
    /// The neural network (NNUE).
    Network,
    /// Terms that a person can read.
    Classic,
}

choice! {
    /// Noise in the evaluation of level positions, so that games differ.
    "Variety": Variety = Standard;
    /// None.
    Off,
    /// A little.
    Standard,
    /// A lot.
    Psychological,
}

#[cfg(feature = "mcts")]
choice! {
    /// The way of searching.
    "Search": Algorithm = Mcts;
    /// Alpha-beta.
    AlphaBeta,
    /// Monte Carlo tree search, which is weaker and uses one thread.
    Mcts,
}

#[cfg(feature = "mcts")]
choice! {
    /// How MCTS chooses the move to look at next.
    "MCTS Policy": MctsPolicy = Puct;
    /// By its results and its visits alone.
    Ucb1,
    /// By a prior too, which is stronger.
    Puct,
}
