//! How likely a person of a given rating is to play each move.
//!
//! A person picks a move by its looks, and then may or may not see what is wrong with it. So a
//! small network reads the move's features and its scores at a glance, and gives a logit and how
//! readily a fault is noticed. The fault is what a deeper search says that the move loses.
//! `inlay-lab people` fits all of it to people's games.

pub mod features;
pub mod logarithms;
pub mod network;
pub mod openings;
pub mod scores;

pub use features::Recent;
use features::{Speed, View};
use network::Opinion;
use scores::{Glance, Reference, centipawns};

use super::Level;
use crate::board::Move;
use crate::eval::Score;
use crate::profile::{Class, Profile};
use crate::search::{Probe, RootSearch};

/// A legal move, and how likely a person is to play it.
///
/// ```
/// # use inlay_core::{Engine, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let likeliest = engine.human_moves(1400)?[0];
/// assert_eq!(likeliest.mv, engine.position().parse_san("e4")?);
/// assert!(likeliest.probability > 0.4);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HumanMove {
    /// The move.
    pub mv: Move,
    /// From 0 to 1. Those of a position's moves add up to 1.
    pub probability: f32,
}

/// A person at the root of a search.
pub struct Person<'a> {
    level: &'a Level,
    recent: Recent,
    reference: Reference,
}

impl<'a> Person<'a> {
    pub(crate) fn new(root: &dyn RootSearch, level: &'a Level, recent: Recent) -> Option<Self> {
        Some(Self { level, recent, reference: Reference::of(root)? })
    }

    pub(crate) fn best_move(&self) -> Move {
        self.reference.best_move
    }

    /// What the move looks like; `None` if the search had to stop.
    #[inline(always)]
    pub(crate) fn look<P: Profile>(&self, root: &mut dyn RootSearch, mv: Move) -> Option<Opinion> {
        let glance = Glance::take(root, mv, P::CLASS != Class::Tiny)?;
        Some(self.opinion::<P>(root, mv, &glance))
    }

    /// Its large frame is gone before the next search begins.
    #[inline(never)]
    fn opinion<P: Profile>(&self, root: &dyn RootSearch, mv: Move, glance: &Glance) -> Opinion {
        let (position, rating) = (root.setup().root, self.level.modelled_rating());
        let (recent, reference) = (self.recent, &self.reference);
        let view = View { position, recent, reference, rating, speed: Speed::Slower };
        let mut inputs = view.basic_inputs(mv, glance);
        let mut opinion = if P::CLASS == Class::Tiny {
            network::BASIC.opinion(&inputs)
        } else {
            view.add_rich_inputs(mv, glance, &mut inputs);
            network::RICH.opinion(&inputs)
        };
        opinion.logit += openings::prior::<P>(position, mv, rating);
        opinion
    }

    /// The move's whole logit; `None` if the search had to stop.
    pub(crate) fn logit<P: Profile>(&self, root: &mut dyn RootSearch, mv: Move) -> Option<i32> {
        let opinion = self.look::<P>(root, mv)?;
        Some(if mv == self.best_move() {
            opinion.logit
        } else {
            self.calculate(root, mv, opinion)?.1
        })
    }

    /// The move's score at the search's full depth, and its logit after the penalty for what it
    /// loses there; `None` if the search had to stop.
    pub(crate) fn calculate(
        &self,
        root: &mut dyn RootSearch,
        mv: Move,
        opinion: Opinion,
    ) -> Option<(Score, i32)> {
        let score = root.probe(mv, Probe::Depth(self.reference.depth))?;
        let setup = root.setup();
        let worth = centipawns(score, setup.curve);
        let clock = setup.root.halfmove_clock();
        Some((score, opinion.logit - self.level.penalty(opinion, &self.reference, worth, clock)))
    }
}
