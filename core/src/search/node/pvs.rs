//! Principal variation search: one node, from entering it to leaving it.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{Searcher, Supervisor};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Techniques};

/// A position that has to be searched, and what is known of it beforehand.
pub struct Node {
    pub depth: Depth,
    pub window: Window,
    pub kind: NodeType,
    /// The move to do without, in the search that asks whether it is the only good one.
    pub excluded: Option<Move>,
    /// What the table knew, with the evaluation and `was_pv` brought up to date.
    pub entry: Entry,
    /// The corrected static evaluation; the lowest score for a side in check.
    pub eval: Score,
    /// Whether the side to move stands better than at its last turn.
    pub improving: bool,
    /// What the opponent's move has gained, if the evaluation can tell.
    pub last_move_gain: Option<i32>,
    pub tt_move_is_noisy: bool,
}

impl Node {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.kind == NodeType::Pv
    }

    /// The best guess at the score.
    #[inline(always)]
    pub fn estimate(&self) -> Score {
        self.entry.refine_eval(self.eval)
    }

    /// How far the evaluation had to be corrected. Where it errs much, less can be left out.
    #[inline(always)]
    pub fn correction_size(&self) -> i32 {
        self.entry
            .eval
            .filter(|_| self.eval != -Score::INFINITE)
            .map_or(0, |raw| (self.eval - raw).abs())
    }
}

/// The best that a node's moves have done so far.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// The move that gave it, if that was above alpha.
    pub mv: Option<Move>,
}

/// A step either settles the node's score or lets the search go on.
pub type Step<T = ()> = ControlFlow<Score, T>;

impl<P: Profile, C: Simd, S: Supervisor> Searcher<'_, P, C, S> {
    /// The score of the position, or a bound on it where that is outside `window`.
    #[inline(always)]
    pub fn search(&mut self, depth: Depth, window: Window, node_type: NodeType) -> Score {
        if depth < Depth::PLY {
            return self.quiesce(window, node_type, true);
        }
        self.search_without(None, depth, window, node_type)
    }

    #[inline(always)]
    pub fn search_without(
        &mut self,
        excluded: Option<Move>,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Score {
        let cpu = self.cpu;
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) =
                    self.visit(excluded, depth, window, node_type);
                score
            },
        )
    }

    #[inline(always)]
    fn visit(
        &mut self,
        excluded: Option<Move>,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Step<Score> {
        // `?` would move the node, and so put a second copy in every frame of the recursion.
        let mut entered = self.enter(excluded, depth, window, node_type);
        let node = match &mut entered {
            Continue(node) => node,
            Break(score) => return Break(*score),
        };
        self.apply_hindsight(node);
        self.prune_before_moves(node)?;
        self.reduce_node(node);
        let first_extension = self.singular_extension(node)?;
        let best = self.search_moves(node, first_extension)?;
        Continue(self.leave(node, best))
    }

    /// Settles what the rules or the table can, and otherwise evaluates the position.
    #[inline_if_hosted(always)]
    fn enter(
        &mut self,
        excluded: Option<Move>,
        depth: Depth,
        window: Window,
        node_type: NodeType,
    ) -> Step<Node> {
        let window = if self.ply == 0 { window } else { self.apply_rules(window)? };
        let depth = depth.min(Depth::from_plies(P::MAX_PLIES as i32));
        let mut entry = self.probe_tt(node_type);
        if excluded.is_none() {
            self.tt_cutoff(&entry, depth, window, node_type)?;
            self.tablebase_cutoff(&entry)?;
        }
        if self.ply == 0 {
            entry.mv = self.root.first_root_move().or(entry.mv);
        }

        let eval = self.static_eval(&mut entry);
        self.frame_mut().set_eval(eval);
        let earlier = |plies| self.ancestor(plies)?.eval();
        let improving =
            !self.uses(Techniques::IMPROVING) || eval > earlier(2).or_else(|| earlier(4));
        let last_move_gain = eval.zip(earlier(1)).map(|(ours, theirs)| -ours - theirs);
        if let Some(child) = self.memory.frames.get_mut(self.ply + 1) {
            child.killer = None;
        }
        if let Some(grandchild) = self.memory.frames.get_mut(self.ply + 2) {
            grandchild.cutoffs = 0;
        }
        let eval = eval.unwrap_or(-Score::INFINITE);
        let tt_move_is_noisy = entry.mv.is_some_and(|mv| self.position.is_noisy(mv));
        Continue(Node {
            depth,
            window,
            kind: node_type,
            excluded,
            entry,
            eval,
            improving,
            last_move_gain,
            tt_move_is_noisy,
        })
    }

    /// The position has been evaluated, which tells something of the move that led to it.
    #[inline_if_hosted(always)]
    fn apply_hindsight(&mut self, node: &mut Node) {
        if node.excluded.is_none() {
            self.update_history_from_eval(node);
            node.depth += self.hindsight(node);
        }
    }

    /// Settles a node that is drawn, too deep or no longer wanted, and narrows the window of any
    /// other to the mates that are still possible.
    #[inline]
    pub(super) fn apply_rules(&mut self, mut window: Window) -> Step<Window> {
        self.selective_depth = self.selective_depth.max(self.ply);
        if self.must_stop() || self.is_draw() {
            return Break(Score::DRAW);
        }
        if self.is_at_cap() {
            return Break(self.fallback_eval());
        }
        if self.uses(Techniques::MATE_DISTANCE) {
            window.alpha = window.alpha.max(-Score::mate_at(self.ply));
            window.beta = window.beta.min(Score::mate_at(self.ply + 1));
            if window.alpha >= window.beta {
                return Break(window.alpha);
            }
        }
        Continue(window)
    }

    /// The score of a position that there is no room to search.
    #[cold]
    pub fn fallback_eval(&mut self) -> Score {
        let raw = self.evaluate();
        self.corrected(raw)
    }

    /// The corrected evaluation, unless the side is in check. `entry` is given the raw one.
    #[inline_if_hosted(always)]
    pub(super) fn static_eval(&mut self, entry: &mut Entry) -> Option<Score> {
        if self.position.in_check() {
            return None;
        }
        let raw = if let Some(raw) = entry.eval { raw } else { self.evaluate() };
        entry.eval = Some(raw);
        Some(self.corrected(raw))
    }

    /// Gives the node's score, and keeps what it has shown unless it was searched without some of
    /// its moves.
    #[inline_if_hosted(always)]
    fn leave(&mut self, node: &Node, mut best: Best) -> Score {
        if node.excluded.is_some() || self.ply == 0 && self.root.restricts_root() {
            return best.score;
        }
        if self.ply > 0 && node.entry.proves_faster_than(best.score) {
            self.clear_pv(0);
            return node.entry.score;
        }
        let (mut bound, depth) = (node.window.bound(best.score), node.depth.plies());
        if P::SOLVES_MATES && node.entry.is_proof() && node.entry.score == best.score {
            // The opposite bound would replace the proof, and together they are exact.
            bound = if node.entry.bound == Some(bound) { bound } else { Bound::Exact };
        }
        match bound {
            Bound::Lower if self.ply > 0 => {
                best.score = self.softened(best.score, node.window.beta, depth);
            }
            Bound::Upper => self.update_history_on_fail_low(node),
            _ => {}
        }
        self.store_tt(Entry {
            mv: best.mv,
            score: best.score,
            bound: Some(bound),
            depth,
            ..node.entry
        });

        // What a capture wins is no error of the evaluation.
        let by_capture = best.mv.is_some_and(|mv| self.position.is_noisy(mv));
        let proves_error = bound.decides(best.score, node.eval);
        if !self.position.in_check() && !by_capture && proves_error {
            self.update_correction(best.score - node.eval, depth);
        }
        best.score
    }

    /// A cutoff's `score`, drawn towards `beta`: the shallower the search, the more of its surplus
    /// is luck.
    #[inline(always)]
    pub(super) fn softened(&self, score: Score, beta: Score, depth: i32) -> Score {
        if self.uses(Techniques::SOFTENED_CUTOFFS) && !score.is_decisive() && !beta.is_decisive() {
            score - (score - beta) / (depth + 2)
        } else {
            score
        }
    }
}
