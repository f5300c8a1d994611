//! Principal variation search (PVS): one node, from entering it to leaving it.

use core::ops::ControlFlow::{self, Break, Continue};

use super::{Searcher, Supervisor};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;
use crate::search::tt::Entry;
use crate::search::window::{NodeType, Window};
use crate::search::{Bound, Depth, Techniques};

/// What is known of a node before its moves are searched.
pub struct Node {
    pub depth: Depth,
    pub window: Window,
    pub kind: NodeType,
    /// The move that a singular search leaves out.
    pub excluded: Option<Move>,
    /// The TT entry, with its static evaluation and `was_pv` brought up to date.
    pub entry: Entry,
    /// The corrected static evaluation; minus infinity in check.
    pub eval: Score,
    /// Whether the static evaluation is higher than at this side's last turn. For its moves, it is
    /// also enough to have reached beta.
    pub improving: bool,
    /// What the opponent's move gained in static evaluation; `None` if either side was in check.
    pub last_move_gain: Option<i32>,
    pub tt_move_is_noisy: bool,
}

impl Node {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.kind == NodeType::Pv
    }

    /// The static evaluation, or the TT score where that is a better estimate.
    #[inline(always)]
    pub fn estimate(&self) -> Score {
        self.entry.refine_eval(self.eval)
    }

    /// How far the static evaluation was corrected. A large correction means less pruning.
    #[inline(always)]
    pub fn correction_size(&self) -> i32 {
        self.entry
            .eval
            .filter(|_| self.eval != -Score::INFINITE)
            .map_or(0, |raw| (self.eval - raw.score).abs())
    }
}

/// The best score of a node's moves so far.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// The move that gave it, if that was above alpha.
    pub mv: Option<Move>,
}

/// `Break` returns a score from the node, and `Continue` goes on to the next step.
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

    /// As [`Self::search`], without the move `excluded` and never dropping straight into
    /// quiescence.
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
        node.improving |= node.eval >= node.window.beta;
        self.reduce_node(node);
        let first_extension = self.singular_extension(node)?;
        let best = self.search_moves(node, first_extension)?;
        Continue(self.leave(node, best))
    }

    /// Returns early on a draw, a TT cutoff or a tablebase hit, and otherwise evaluates the
    /// position.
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

        let eval = self.static_eval(&mut entry, window.alpha, self.params().lazy_margin);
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

    /// Uses the static evaluation to update the last move's history and correct its reduction.
    #[inline_if_hosted(always)]
    fn apply_hindsight(&mut self, node: &mut Node) {
        if node.excluded.is_none() {
            self.update_history_from_eval(node);
            node.depth += self.hindsight(node);
        }
    }

    /// Returns early if the search has stopped, or the node is drawn or at the ply cap. Otherwise
    /// it narrows the window by mate distance pruning.
    #[inline_if_hosted(always)]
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

    /// Stores the result in the TT, updates the histories, and gives the node's score. Nothing is
    /// stored if some moves were excluded.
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
            // The opposite bound would overwrite the proof, and the two together are exact.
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

        // What a capture wins isn't an error of the static evaluation.
        let by_capture = best.mv.is_some_and(|mv| self.position.is_noisy(mv));
        let proves_error = bound.decides(best.score, node.eval);
        if self.has_evaluated(&node.entry)
            && !self.position.in_check()
            && !by_capture
            && proves_error
        {
            self.update_correction(best.score - node.eval, depth);
        }
        best.score
    }

    /// A fail-high `score`, moved towards `beta`: the shallower the search, the less its surplus is
    /// trusted.
    #[inline(always)]
    pub(super) fn softened(&self, score: Score, beta: Score, depth: i32) -> Score {
        if self.uses(Techniques::SOFTENED_CUTOFFS) && !score.is_decisive() && !beta.is_decisive() {
            score - (score - beta) / (depth + 2)
        } else {
            score
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::node::rig::{START, at};

    #[test]
    fn mate_distance_pruning_drops_a_node_that_cannot_mate_sooner() {
        at(START, |rig| {
            rig.play("e2e4");
            let (quick, slow) = (Score::mate_at(2), Score::mate_at(4));
            assert_eq!(rig.apply_rules(Window::above(quick)), Break(quick));
            assert_eq!(rig.apply_rules(Window::above(slow)), Continue(Window::above(slow)));
        });
    }

    #[test]
    fn a_cutoff_is_softened_less_at_depth_and_never_if_it_is_a_mate() {
        at(START, |rig| {
            assert_eq!(
                [0, 8].map(|plies| rig.softened(Score(100), Score(0), plies)),
                [Score(50), Score(90)]
            );
            assert_eq!(rig.softened(Score::mate_at(3), Score(0), 0), Score::mate_at(3));
        });
    }
}
