//! A searcher for unit tests, with every technique on and no limits.

use std::boxed::Box;

use bytemuck::Zeroable;

use super::move_loop::Candidate;
use super::pvs::Node;
use super::{BestRootMove, NodeMemory, Searcher, Supervisor};
use crate::backend::Backend;
use crate::board::{Compact, Move, Position};
use crate::eval::{Score, WdlModel};
use crate::profile::Full;
use crate::search::Style;
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Budget, Cluster, Control, Depth, Limits, Params, Setup, Techniques, Tt};

pub const PARAMS: Params = Params::DEFAULT;
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
/// White is a queen down, and wins it back with e4d5.
pub const HANGING_QUEEN: &str = "4k3/ppp2ppp/8/3q4/4P3/8/PPP2PPP/4K3 w";
/// The same, before Black's d8d5.
pub const BEFORE_HANGING_QUEEN: &str = "3qk3/ppp2ppp/8/8/4P3/8/PPP2PPP/4K3 b";
pub const IN_CHECK: &str = "4k3/pppp4/8/4r3/8/8/PPPP4/4K3 w";

/// A root that allows everything, in an iteration of this depth.
pub struct FreeRoot(pub u32);

impl Supervisor for FreeRoot {
    fn poll(&mut self, _: u64) -> (bool, u64) {
        (false, u64::MAX)
    }

    fn root_depth(&self) -> u32 {
        self.0
    }

    fn first_root_move(&self) -> Option<Move> {
        None
    }

    fn allows_root_move(&self, _: Move) -> bool {
        true
    }

    fn restricts_root(&self) -> bool {
        false
    }

    fn begin_root_move(&mut self, _: u64) {}

    fn record_root_move(&mut self, _: &BestRootMove) {}

    fn probe_tablebases(&self, _: &Position, _: usize) -> Option<Score> {
        None
    }
}

pub type Rig<'a> = Searcher<'a, Full, Compact, FreeRoot>;

/// Runs `test` on a fresh searcher, with the classic evaluation, at the root `fen`.
pub fn at<R>(fen: &str, test: impl FnOnce(&mut Rig) -> R) -> R {
    let (root, limits): (Position, _) = (fen.parse().unwrap(), Limits::default());
    let clusters = <[Cluster; 256]>::zeroed();
    let setup = Setup {
        root: &root,
        limits: &limits,
        control: &Control::new(),
        seats: &[],
        tt: Tt::new::<Full>(&clusters),
        network: None,
        tablebases: None,
        #[cfg(feature = "book")]
        book_move: None,
        curve: WdlModel::CLASSIC.curve(&root),
        budget: Budget::new(&limits, 32, 0, false),
        lines: 1,
        techniques: Techniques::all(),
        style: Style::PLAIN,
        backend: Backend::PORTABLE,
        #[cfg(feature = "tune")]
        params: &PARAMS,
    };
    // SAFETY: the type is `Zeroable`. It is too large to be built on a test's stack.
    let mut memory = unsafe { Box::<NodeMemory<Full>>::new_zeroed().assume_init() };
    test(&mut Searcher::new(Compact, &mut memory, &setup, FreeRoot(10)))
}

/// An improving cut node with no TT entry, whose null window ends at `beta`.
pub fn node(plies: i32, eval: i32, beta: i32) -> Node {
    Node {
        depth: Depth::from_plies(plies),
        window: Window::reaching(Score(beta)),
        kind: NodeType::Cut,
        excluded: None,
        entry: Entry::NONE,
        eval: Score(eval),
        improving: true,
        last_move_gain: None,
        tt_move_is_noisy: false,
    }
}

impl Rig<'_> {
    pub fn mv(&self, uci: &str) -> Move {
        self.position.parse_uci(uci).unwrap()
    }

    /// The move `uci` as its node's move of that `number`, with no history.
    pub(super) fn nth(&self, number: i32, uci: &str) -> Candidate {
        let mv = self.mv(uci);
        let (is_quiet, is_exposed) = (!self.position.is_noisy(mv), self.context().exposes(mv));
        Candidate { mv, number, is_quiet, history: 0, bucket: 0, is_exposed }
    }

    /// Makes the move `uci`.
    pub(super) fn play(&mut self, uci: &str) -> Candidate {
        let candidate = self.nth(1, uci);
        self.make_move(candidate.mv);
        candidate
    }
}
