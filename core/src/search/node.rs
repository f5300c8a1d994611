//! Principal variation search: one node, from entering it to leaving it.

use core::ops::ControlFlow::{self, Break, Continue};

use super::history::Context;
use super::move_stack::Fate;
use super::table::Entry;
use super::window::{Expect, Window};
use super::{Bound, Depth, Searcher, Techniques};
use crate::board::Move;
use crate::eval::{Score, nnue::Simd};
use crate::profile::Profile;

/// A position that has to be searched, and what is known of it beforehand.
pub struct Node {
    pub depth: Depth,
    pub window: Window,
    pub expect: Expect,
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
    pub table_move_is_noisy: bool,
}

impl Node {
    #[inline(always)]
    pub fn is_pv(&self) -> bool {
        self.expect == Expect::Pv
    }

    /// The best guess at the score.
    #[inline(always)]
    pub fn estimate(&self) -> Score {
        self.entry.refine(self.eval)
    }

    /// How far the evaluation had to be corrected. Where it errs much, less can be left out.
    #[inline(always)]
    pub fn doubt(&self) -> i32 {
        self.entry
            .eval
            .filter(|_| self.eval != -Score::INFINITE)
            .map_or(0, |raw| (self.eval - raw).abs())
    }
}

/// A move that is about to be searched.
pub struct Candidate {
    pub mv: Move,
    /// Its place among the node's moves, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
    /// Its case in the quiet history.
    pub case: u8,
}

/// The best that a node's moves have done so far.
pub struct Best {
    pub score: Score,
    /// The move that gave it, if that was above alpha.
    pub mv: Option<Move>,
}

/// A step either settles the node's score or lets the search go on.
pub type Step<T = ()> = ControlFlow<Score, T>;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// The score of the position, or a bound on it where that is outside `window`.
    #[inline(always)]
    pub(super) fn search(&mut self, depth: Depth, window: Window, expect: Expect) -> Score {
        if depth < Depth::PLY {
            return self.quiesce(window, expect, true);
        }
        self.search_without(None, depth, window, expect)
    }

    #[inline(always)]
    pub(super) fn search_without(
        &mut self,
        excluded: Option<Move>,
        depth: Depth,
        window: Window,
        expect: Expect,
    ) -> Score {
        let cpu = self.cpu;
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let (Break(score) | Continue(score)) = self.visit(excluded, depth, window, expect);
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
        expect: Expect,
    ) -> Step<Score> {
        let mut node = self.enter(excluded, depth, window, expect)?;
        self.review_last_move(&mut node);
        self.prune_before_moves(&node)?;
        self.reduce_node(&mut node);
        let first_extension = self.singular_extension(&node)?;
        let best = self.search_moves(&node, first_extension)?;
        Continue(self.leave(&node, best))
    }

    /// Settles what the rules or the table can, and otherwise evaluates the position.
    #[inline_if_hosted(always)]
    fn enter(
        &mut self,
        excluded: Option<Move>,
        depth: Depth,
        window: Window,
        expect: Expect,
    ) -> Step<Node> {
        let window = if self.ply == 0 { window } else { self.apply_rules(window)? };
        let depth = depth.min(Depth::from_plies(P::MAX_PLIES as i32));
        let mut entry = self.recall(expect);
        if excluded.is_none() {
            self.table_cutoff(&entry, depth, window, expect)?;
            self.tablebase_cutoff(&entry)?;
        }
        if self.ply == 0 {
            entry.mv = self.expected_root_move().or(entry.mv);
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
        let table_move_is_noisy = entry.mv.is_some_and(|mv| self.position.is_noisy(mv));
        Continue(Node {
            depth,
            window,
            expect,
            excluded,
            entry,
            eval,
            improving,
            last_move_gain,
            table_move_is_noisy,
        })
    }

    /// The position has been evaluated, which tells something of the move that led to it.
    #[inline_if_hosted(always)]
    fn review_last_move(&mut self, node: &mut Node) {
        if node.excluded.is_none() {
            self.learn_from_evaluation(node);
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
            return Break(self.guess());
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
    pub(super) fn guess(&mut self) -> Score {
        let raw = self.evaluate();
        self.corrected(raw)
    }

    #[inline_if_hosted(always)]
    pub(super) fn recall(&self, expect: Expect) -> Entry {
        let mut entry =
            self.setup.table.probe(self.position.key(), self.ply).unwrap_or(Entry::NONE);
        entry.was_pv |= expect == Expect::Pv;
        entry.mv = entry.mv.filter(|_| self.uses(Techniques::TABLE_MOVE));
        entry
    }

    /// A stored score knows nothing of the fifty-move rule, so it isn't trusted when that is near.
    #[inline(always)]
    pub(super) fn table_cutoff(
        &self,
        entry: &Entry,
        depth: Depth,
        window: Window,
        expect: Expect,
    ) -> Step {
        let trusted = expect != Expect::Pv
            && entry.depth >= depth.plies()
            && self.position.halfmove_clock() < 90;
        if trusted && entry.decides(window.beta) { Break(entry.score) } else { Continue(()) }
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

    #[inline(always)]
    fn search_moves(&mut self, node: &Node, first_extension: i32) -> Step<Best> {
        let context = self.context();
        let mut picker = self.pick_all(node.entry.mv);
        let mut window = node.window;
        let mut best = Best { score: -Score::INFINITE, mv: None };
        let (mut number, mut searched) = (0, 0);

        while let Some(mv) = self.next_move(&mut picker, &context) {
            if Some(mv) == node.excluded || self.ply == 0 && !self.is_root_candidate(mv) {
                continue;
            }
            number += 1;
            let candidate = self.candidate(&context, mv, number);
            // Until one move escapes mate, none may be passed over.
            if self.ply > 0
                && !best.score.is_loss()
                && self.prune_move(node, window.alpha, &candidate, &mut picker)
            {
                continue;
            }
            self.memory.moves.set_fate(picker.slot(), Fate::Searched);
            searched += 1;

            let extension = if Some(mv) == node.entry.mv { first_extension } else { 0 };
            let nodes_before = self.nodes;
            let score = self.search_move(node, window, &candidate, extension);
            if self.stopped {
                break;
            }
            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(mv);
                if node.is_pv() {
                    self.extend_pv(mv);
                }
                if self.ply == 0 {
                    self.note_root_move(score, window, self.nodes - nodes_before);
                }
                if score >= window.beta {
                    self.note_cutoff(searched);
                    self.learn_from_cutoff(&context, mv, node.depth.plies(), picker.first_slot());
                    break;
                }
                window.alpha = score;
            }
        }

        let crowded = self.memory.moves.is_full();
        self.release(&picker);
        self.settle_unfinished(node, number, crowded, best)
    }

    /// Settles a node whose moves gave no score to keep: there were none, some had no room, or
    /// the search was stopped.
    #[inline(always)]
    fn settle_unfinished(
        &mut self,
        node: &Node,
        moves: i32,
        crowded: bool,
        best: Best,
    ) -> Step<Best> {
        match moves {
            _ if self.stopped => Break(Score::DRAW),
            _ if crowded && best.mv.is_none() => Break(best.score.max(self.guess())),
            0 if node.excluded.is_some() => Break(node.window.alpha),
            0 if self.position.in_check() => Break(-Score::mate_at(self.ply)),
            0 => Break(Score::DRAW),
            _ => Continue(best),
        }
    }

    #[inline_if_hosted(always)]
    fn candidate(&self, context: &Context, mv: Move, number: i32) -> Candidate {
        let is_quiet = !self.position.is_noisy(mv);
        let (histories, position) = (&self.memory.histories, &self.position);
        let history = if is_quiet {
            histories.quiet(context, position.mover(mv), mv.from())(mv.to())
        } else {
            histories.capture(position, mv)
        };
        Candidate { mv, number, is_quiet, history, case: context.case_of(mv) }
    }

    /// Searches one move as cheaply as will show that it is no better than alpha, and again in
    /// full if it turns out to be.
    #[inline(always)]
    fn search_move(
        &mut self,
        node: &Node,
        window: Window,
        candidate: &Candidate,
        extension: i32,
    ) -> Score {
        let undo = self.descend(candidate.mv);
        let parent = self.parent_mut();
        (parent.played_quiet, parent.quiet_case) = (candidate.is_quiet, candidate.case);
        let mut depth = node.depth - 1 + extension + self.move_extension(candidate);
        let null_window = -Window::above(window.alpha);
        let mut score = Score::INFINITE;

        if let Some(reduced) = self.reduced_depth(node, candidate, depth) {
            self.parent_mut().reduction = (depth.plies() - reduced.plies()) as u8;
            score = -self.search(reduced, null_window, Expect::Cut);
            self.parent_mut().reduction = 0;
            if score > window.alpha {
                depth += self.second_thoughts(score - window.alpha);
                if depth > reduced {
                    score = -self.search(depth, null_window, node.expect.of_reply());
                    self.learn_from_second_search(score > window.alpha, depth.plies());
                }
            }
        } else if !node.is_pv() || candidate.number > 1 {
            score = -self.search(depth, null_window, node.expect.of_reply());
        }
        if node.is_pv() && score > window.alpha {
            self.clear_pv(0);
            score = -self.search(depth, -window, Expect::Pv);
        }
        self.ascend(&undo);
        score
    }

    #[inline_if_hosted(always)]
    fn note_cutoff(&mut self, searched: u32) {
        let frame = self.frame_mut();
        frame.cutoffs = frame.cutoffs.saturating_add(1);
        self.memory.progress.cutoffs += 1;
        self.memory.progress.first_move_cutoffs += u64::from(searched == 1);
    }

    /// Gives the node's score, and keeps what it has shown unless it was searched without some of
    /// its moves.
    #[inline_if_hosted(always)]
    fn leave(&mut self, node: &Node, mut best: Best) -> Score {
        if node.excluded.is_some() || self.ply == 0 && self.root_is_restricted() {
            return best.score;
        }
        let (bound, depth) = (node.window.bound(best.score), node.depth.plies());
        match bound {
            Bound::Lower if self.ply > 0 => {
                best.score = self.softened(best.score, node.window.beta, depth);
            }
            Bound::Upper => self.learn_from_failure(node),
            _ => {}
        }
        self.remember(Entry {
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
            self.learn_correction(best.score - node.eval, depth);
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

    #[inline(always)]
    pub(super) fn remember(&self, entry: Entry) {
        self.setup.table.store(self.position.key(), self.ply, &entry);
    }
}
