//! The one table of options, which feeds every protocol, the bindings and the manual.

/// The values that an option takes.
///
/// ```
/// # use inlay_core::{OptionInfo, OptionKind};
/// assert_eq!(OptionInfo::find("UCI_Chess960")?.kind(), OptionKind::Check { default: false });
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionKind {
    /// `true` or `false`.
    Check {
        /// The value until it is set.
        default: bool,
    },
    /// A whole number.
    Spin {
        /// The value until it is set.
        default: i32,
        /// The least that it takes.
        min: i32,
        /// The most that it takes.
        max: i32,
    },
    /// One of a few words.
    Combo {
        /// The index of the value until it is set.
        default: usize,
        /// The words.
        choices: &'static [&'static str],
    },
    /// Text, empty until it is set.
    Text,
    /// An action, with no value.
    Button,
}

/// Who carries an option out.
///
/// ```
/// # use inlay_core::{OptionInfo, OptionScope};
/// assert_eq!(OptionInfo::find("Hash")?.scope(), OptionScope::Memory);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OptionScope {
    /// [`Engine::set_option`](crate::Engine::set_option).
    Engine,
    /// Whoever gives the engine its memory, since it takes a new block.
    Memory,
    /// A hosted layer, since it names a file.
    File,
}

/// One of the engine's options.
///
/// ```
/// use inlay_core::{OptionInfo, OptionKind};
///
/// let option = OptionInfo::find("multipv")?;
/// assert_eq!(option.name(), "MultiPV");
/// assert!(matches!(option.kind(), OptionKind::Spin { default: 1, .. }));
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    pub(super) index: usize,
    pub(super) name: &'static str,
    pub(super) kind: OptionKind,
    pub(super) scope: OptionScope,
}

const fn check(default: bool) -> OptionKind {
    OptionKind::Check { default }
}

const fn spin(default: i32, min: i32, max: i32) -> OptionKind {
    OptionKind::Spin { default, min, max }
}

const fn combo(choices: &'static [&'static str]) -> OptionKind {
    OptionKind::Combo { default: 0, choices }
}

/// Descriptions are an array of their own, so that firmware that shows none links none.
macro_rules! options {
    ($($(#[$cfg:meta])? $id:ident: $name:literal, $scope:ident, $kind:expr, $description:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum Id { $($(#[$cfg])? $id,)* }

        pub const COUNT: usize = [$($(#[$cfg])? Id::$id,)*].len();

        pub static TABLE: [OptionInfo; COUNT] = [$($(#[$cfg])? OptionInfo {
            index: Id::$id as usize,
            name: $name,
            kind: $kind,
            scope: OptionScope::$scope,
        },)*];

        pub static DESCRIPTIONS: [&str; COUNT] = [$($(#[$cfg])? $description,)*];
    };
}

options! {
    Hash: "Hash", Memory, spin(16, 1, 65_536),
        "The size of the transposition table, in MiB.";
    Threads: "Threads", Memory, spin(1, 1, 1024),
        "The threads that search. With more than one, results vary from run to run.";
    Profile: "Profile", Memory, combo(&["Full", "Small", "Tiny"]),
        "The size of engine to play as.";
    ClearHash: "Clear Hash", Engine, OptionKind::Button,
        "Forgets all that earlier searches have learned.";
    MultiPv: "MultiPV", Engine, spin(1, 1, 256),
        "The lines to report, each with a different first move.";
    Ponder: "Ponder", Engine, check(false),
        "Says that the engine will think on the opponent's time too, so it spends its own more freely.";
    MoveOverhead: "Move Overhead", Engine, spin(10, 0, 10_000),
        "The milliseconds that each move loses outside the engine.";
    Chess960: "UCI_Chess960", Engine, check(false),
        "Reads KQkq as the outermost rooks, and writes castling as the king taking its rook.";
    ShowWdl: "UCI_ShowWDL", Engine, check(false),
        "Adds the chances of a win, a draw and a loss to each line of the UCI output.";
    Evaluation: "Evaluation", Engine, combo(&["Network", "Classic"]),
        "What judges positions. The tiny profile has only the classic evaluation.";
    EvalFile: "EvalFile", File, OptionKind::Text,
        "A network file to use; empty for the built-in network.";
    Variety: "Variety", Engine, combo(&["Off", "Standard", "Psychological"]),
        "Noise in the evaluation of level positions, so that games differ: a little, or a lot.";
    Seed: "Seed", Engine, spin(0, 0, 999_999_999),
        "Makes Variety, the book and the human levels repeatable; with 0 they differ from game to game.";
    LimitStrength: "UCI_LimitStrength", Engine, check(false),
        "Plays at the human level of UCI_Elo.";
    Elo: "UCI_Elo", Engine, spin(1500, 600, 2850),
        "The rating to play at, while UCI_LimitStrength is on.";
    #[cfg(feature = "mcts")]
    Search: "Search", Engine, combo(&["AlphaBeta", "MCTS"]),
        "Alpha-beta, or Monte Carlo tree search, which is weaker and uses one thread.";
    #[cfg(feature = "mcts")]
    TreePolicy: "MCTS Policy", Engine, combo(&["UCB1", "PUCT"]),
        "How MCTS chooses the move to look at next. PUCT is the stronger.";
    #[cfg(feature = "mcts")]
    Exploration: "MCTS Exploration", Engine, spin(1414, 0, 10_000),
        "The constant of the policy, in thousandths: the higher, the wider and shallower the tree.";
    #[cfg(feature = "book")]
    OwnBook: "OwnBook", Engine, check(false),
        "Plays from the opening book while it has a move, except in analysis.";
    #[cfg(feature = "book")]
    BookFile: "BookFile", File, OptionKind::Text,
        "A Polyglot or EPD book; empty for the built-in one.";
    #[cfg(feature = "book")]
    BookLearningFile: "BookLearningFile", File, OptionKind::Text,
        "Where to keep what games teach about book moves; empty to learn nothing.";
    #[cfg(feature = "book")]
    BookAlpha: "BookAlpha", Engine, spin(20, 1, 100),
        "The percentage of the way to its target that a game moves a book move's Q-value.";
    #[cfg(feature = "book")]
    BookGamma: "BookGamma", Engine, spin(90, 0, 100),
        "The percentage of the next turn's best Q-value that is an earlier book move's target.";
    #[cfg(feature = "book")]
    BookEpsilon: "BookEpsilon", Engine, spin(10, 0, 100),
        "The percentage of book moves that a learning engine picks at random, to explore.";
    SyzygyPath: "SyzygyPath", File, OptionKind::Text,
        "The folders of Syzygy tablebases, parted by : (on Windows by ;). Only for the full profile.";
    SyzygyProbeLimit: "SyzygyProbeLimit", Engine, spin(7, 0, 7),
        "The most pieces with which a position is looked up in the tablebases.";
    Techniques: "Techniques", Engine, OptionKind::Text,
        "Search techniques to switch on or off for an experiment, such as -null_move +quiet_checks.";
}
