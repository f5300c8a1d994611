//! What would a person play here?

use super::{Engine, style::check_rating};
use crate::Error;
use crate::board::{MAX_MOVES, Move};
use crate::play::Level;
#[cfg(feature = "unstable")]
use crate::play::human::scores::{Glance, Reference, centipawns};
use crate::play::human::{HumanMove, Person, Recent, logarithms::exp2};
use crate::profile::Profile;
use crate::search::{Control, Effort, Limits, RootSearch, Style};

/// The logit of a move for which no nodes were left: it is never played.
const UNSEARCHED: i32 = i32::MIN / 2;

impl<P: Profile> Engine<'_, P> {
    /// Each legal move with the probability that a person of this lichess blitz `rating` plays it,
    /// the likeliest first. It is what the human level of that rating draws from.
    ///
    /// The last two moves count, if they were given to [`Self::play`]. It takes some thousands of
    /// nodes, and [clears](Self::clear) the engine, so that the answer is always the same.
    ///
    /// ```
    /// # use inlay_core::{Engine, Small};
    /// # let mut block = Box::new_uninit_slice(1 << 17);
    /// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
    /// for san in ["e4", "d5", "exd5"] {
    ///     engine.play(engine.position().parse_san(san)?)?;
    /// }
    /// assert_eq!(engine.human_moves(1400)?[0].mv, engine.position().parse_san("Qxd5")?);
    /// # Ok::<(), inlay_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rating is outside the range of the option `UCI_Elo`.
    pub fn human_moves(&mut self, rating: u32) -> Result<HumanMoves, Error> {
        let mut logits = heapless::Vec::<(Move, i32), MAX_MOVES>::new();
        self.survey(rating, &mut |root, level, recent| {
            let Some(person) = Person::new(root, level, recent) else { return };
            // In a monstrous position the nodes may run out, and the best move mustn't be left out.
            let (best, mut others) = (person.best_move(), root.setup().root.legal_moves());
            others.retain(|mv| mv != best);
            for mv in [best].into_iter().chain(others) {
                let unsearched = if mv == best { 0 } else { UNSEARCHED };
                let _ = logits.push((mv, person.logit::<P>(root, mv).unwrap_or(unsearched)));
            }
        })?;
        // An insertion sort, since the library's recurses, and firmware's stack has a bound.
        for end in 1..logits.len() {
            let key = |&(mv, logit): &(Move, i32)| (-logit, mv.to_bits());
            let place = logits[..end].partition_point(|other| key(other) < key(&logits[end]));
            (place..end).for_each(|index| logits.swap(index, end));
        }
        let most = logits.first().map_or(0, |&(_, logit)| logit);
        let sum: u32 = logits.iter().map(|&(_, logit)| exp2(logit - most)).sum();
        let probability = |logit| exp2(logit - most) as f32 / sum as f32;
        let moves =
            logits.iter().map(|&(mv, logit)| HumanMove { mv, probability: probability(logit) });
        Ok(HumanMoves(moves.collect()))
    }

    /// Each legal move's scores at a glance and in depth, as the level of `rating` sees them.
    ///
    /// # Errors
    /// As for [`Self::human_moves`].
    #[cfg(feature = "unstable")]
    pub fn score_as_person(
        &mut self,
        rating: u32,
        mut visit: impl FnMut(&Reference, Move, Glance, i32),
    ) -> Result<(), Error> {
        use crate::search::Probe;
        self.survey(rating, &mut |root, _, _| {
            let Some(reference) = Reference::of(root) else { return };
            for mv in root.setup().root.legal_moves() {
                let Some(glance) = Glance::take(root, mv, true) else { return };
                let Some(deep) = root.probe(mv, Probe::Depth(reference.depth)) else { return };
                visit(&reference, mv, glance, centipawns(deep, root.setup().curve));
            }
        })
    }

    /// Makes the search of a level, whatever the options say, and then lets `look` at the moves.
    fn survey(
        &mut self,
        rating: u32,
        look: &mut dyn FnMut(&mut dyn RootSearch, &Level, Recent),
    ) -> Result<(), Error> {
        check_rating(rating)?;
        let (level, limits, control) =
            (Level::rated::<P>(rating), Limits::default(), Control::new());
        // Every move is searched deeply, and not only the few that a draw needs.
        let effort = Effort { hard_nodes: 20 * level.effort().hard_nodes, ..level.effort() };
        let style = Style { effort: Some(effort), ..Style::PLAIN };
        self.clear();
        self.begin_afresh();
        self.memory.root.tt_use = style.tt_use();
        let (mut leader, _) = self.leader(&limits, &control);
        leader.make_plain(style);
        let recent = leader.recent;
        leader.search_with(&mut (), Some(&mut |root| look(root, &level, recent)));
        Ok(())
    }
}

/// What [`Engine::human_moves`] gives: a slice of [`HumanMove`], with the likeliest first.
///
/// ```
/// # use inlay_core::{Engine, Small};
/// # let mut block = Box::new_uninit_slice(1 << 17);
/// # let mut engine = Engine::<Small>::new(&mut block, 1)?;
/// let moves = engine.human_moves(800)?;
/// let all: f32 = moves.iter().map(|human| human.probability).sum();
/// assert!(moves.len() == 20 && (all - 1.0).abs() < 1e-4);
/// # Ok::<(), inlay_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HumanMoves(heapless::Vec<HumanMove, MAX_MOVES>);

impl core::ops::Deref for HumanMoves {
    type Target = [HumanMove];

    fn deref(&self) -> &[HumanMove] {
        &self.0
    }
}
