//! What a person sees of a move and its position. The trainer uses the same functions.

use super::logarithms::{BIT, compressed};
use super::scores::{Glance, MATE_IN_ONE, Reference};
use crate::board::{Bitboard, Color, Compact, Cover, Move, PieceKind, Position};
use crate::board::{Rank, Sliders, Square, attacks};
use crate::eval::WdlModel;
use crate::profile::Small;
use crate::search::PieceTo;
use crate::search::policy::{LOGIT_ONE, Policy};

/// The rows of weights that the basic inputs choose from.
pub const BASIC_ROWS: usize = 123;
/// Those of all inputs.
pub const ROWS: usize = 1012;

const KINDS: usize = PieceKind::COUNT;

/// The last two moves of the game.
#[derive(Clone, Copy)]
pub struct Recent {
    theirs: Option<Move>,
    ours: Option<Move>,
    theirs_captured: bool,
}

impl Recent {
    /// For a position that was set up.
    pub const UNKNOWN: Self = Self { theirs: None, ours: None, theirs_captured: false };

    /// Notes the move that has just been played.
    pub fn push(&mut self, mv: Move, captures: bool) {
        *self = Self { theirs: Some(mv), ours: self.theirs, theirs_captured: captures };
    }
}

/// The pace of a game. Levels play as in slower games, but all kinds are learned from.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(not(feature = "unstable"), expect(dead_code, reason = "the trainer makes the others"))]
pub enum Speed {
    /// Blitz, or slower still.
    Slower,
    /// Under three minutes a side.
    Bullet,
    /// The game doesn't say.
    Unknown,
}

/// A row of weights, or a point between one row and the next.
#[derive(Clone, Copy)]
pub struct Input(u16);

impl Input {
    /// The steps from one row to the next.
    pub const STEPS: i32 = 16;

    /// Its row, and its steps towards the next.
    #[inline(always)]
    pub fn place(self) -> (usize, i32) {
        ((i32::from(self.0) / Self::STEPS) as usize, i32::from(self.0) % Self::STEPS)
    }
}

/// One move's inputs. Each feature takes the rows after those of the one before.
#[derive(Default)]
pub struct Inputs {
    list: heapless::Vec<Input, 52, u8>,
    rows: usize,
}

impl Inputs {
    /// A quantity, on a scale whose `knots` rows are one [`BIT`] apart, from 0 up.
    #[inline(never)]
    fn ramp(&mut self, value: i32, knots: usize) {
        let steps = value.min((knots as i32 - 1) * BIT).max(0) / (BIT / Input::STEPS);
        let _ = self.list.push(Input((self.rows as i32 * Input::STEPS + steps) as u16));
        self.rows += knots;
    }

    /// One of `count` cases; the last stands for any higher one too.
    fn one_of(&mut self, case: usize, count: usize) {
        self.ramp(case as i32 * BIT, count);
    }

    /// A case for each kind of piece.
    fn by_kind(&mut self, kind: PieceKind, case: usize, count: usize) {
        self.one_of(kind.index() * count + case.min(count - 1), KINDS * count);
    }

    /// A difference of scores, from about −20 pawns to +2.
    fn difference(&mut self, centipawns: i32) {
        self.ramp(compressed(centipawns, 16) + 7 * BIT, 12);
    }
}

impl core::ops::Deref for Inputs {
    type Target = [Input];

    fn deref(&self) -> &[Input] {
        &self.list
    }
}

/// A position, as a person of some rating comes to it.
pub struct View<'a> {
    /// The position.
    pub position: &'a Position,
    /// The moves that led to it.
    pub recent: Recent,
    /// What the search has found there.
    pub reference: &'a Reference,
    /// The rating of the side to move.
    pub rating: u32,
    /// The pace of the game.
    pub speed: Speed,
}

/// Several yes-or-no answers as one case.
fn bits<const N: usize>(answers: [bool; N]) -> usize {
    answers.into_iter().fold(0, |case, answer| 2 * case + usize::from(answer))
}

/// 0 if `squares` hold no piece but a king, and otherwise one more than the most valuable kind.
fn dearest(position: &Position, squares: Bitboard) -> usize {
    let is_there = |&kind: &PieceKind| (position.by_kind(kind) & squares).any();
    PieceKind::ALL[..KINDS - 1].iter().rposition(is_there).map_or(0, |kind| kind + 1)
}

/// What both sides attack, from the side of `us`.
struct Contacts {
    ours: Cover,
    theirs: Cover,
    /// The pieces of either side that are attacked by a cheaper one, or attacked and undefended.
    hanging: Bitboard,
}

impl Contacts {
    #[inline(never)]
    fn of(position: &Position, us: Color) -> Self {
        let [ours, theirs] = [us, !us].map(|color| Cover::of(Compact, position, color));
        let mut hanging = Bitboard::EMPTY;
        for (color, own, enemy) in [(us, &ours, &theirs), (!us, &theirs, &ours)] {
            hanging |= position.by_color(color) & enemy.once & !own.once;
            for &kind in &PieceKind::ALL[1..KINDS - 1] {
                hanging |= position.pieces(color, kind) & enemy.by_cheaper[kind.index()];
            }
        }
        Self { ours, theirs, hanging }
    }

    /// Whether our piece on `square` is out of reach, attacked but safe, or hanging.
    fn danger(&self, square: Square) -> usize {
        usize::from(self.theirs.once.contains(square)) + usize::from(self.hanging.contains(square))
    }
}

impl View<'_> {
    fn us(&self) -> Color {
        self.position.side_to_move()
    }

    /// Where the piece lands: castling is stored as taking the rook.
    fn landing(mv: Move) -> Square {
        if mv.is_castle() { mv.castled_squares().0 } else { mv.to() }
    }

    fn rank(&self, square: Square) -> usize {
        square.relative_to(self.us()).rank().index()
    }

    /// The inputs that the tiny profile has room for.
    #[inline(always)]
    pub fn basic_inputs(&self, mv: Move, glance: &Glance) -> Inputs {
        let (position, mut inputs) = (self.position, Inputs::default());
        let (kind, from, to) = (position.mover(mv).kind(), mv.from(), Self::landing(mv));
        inputs.ramp((self.rating as i32 - 600) / 2, 5);
        inputs.one_of(self.speed as usize, 3);
        inputs.ramp(compressed(position.fullmove_number().min(99) as i32, 2), 6);
        inputs.ramp(compressed(self.reference.shallow[0], 128) + 4 * BIT, 12);

        let special = match mv.promotion() {
            Some(PieceKind::Queen) => Some(KINDS),
            Some(_) => Some(KINDS + 1),
            None => mv.is_castle().then_some(KINDS + 2),
        };
        let victim = position.captured_by(mv).map_or(0, |victim| victim.index() + 1);
        inputs.one_of(special.unwrap_or(victim), KINDS + 3);
        let heading = (self.rank(to).cmp(&self.rank(from)) as isize + 1) as usize;
        let develops = heading == 2 && self.rank(from) == usize::from(kind == PieceKind::Pawn);
        inputs.by_kind(kind, heading + usize::from(develops), 4);
        inputs.by_kind(kind, to.folded() % 4, 4);
        inputs.one_of(self.rank(to), 8);

        let is_last = |last: Option<Move>, square| last.is_some_and(|last| last.to() == square);
        let is_best = mv == self.reference.best_move;
        let mates = glance.shallow[0] >= MATE_IN_ONE;
        inputs.one_of(bits([mates, is_best, position.checks_directly(Compact, mv)]), 5);
        let undoes = self.recent.ours.is_some_and(|ours| ours.from() == to);
        let (answers, again) = (is_last(self.recent.theirs, to), is_last(self.recent.ours, from));
        inputs.one_of(bits([answers, again, again && undoes]), 8);
        let exchange = [-400, -150, 0, 1, 150, 400];
        let reached = exchange.iter().take_while(|&&at| position.see_at_least(Compact, mv, at));
        inputs.one_of(reached.count(), exchange.len() + 1);
        inputs.difference(glance.shallow[0] - self.reference.shallow[0]);
        inputs
    }

    /// Adds the other inputs to the basic ones.
    pub fn add_rich_inputs(&self, mv: Move, glance: &Glance, inputs: &mut Inputs) {
        let mut after = self.position.clone();
        after.make(Compact, mv);
        let contacts = [self.position, &after].map(|position| Contacts::of(position, self.us()));
        self.add_setting(&contacts[0], inputs);
        self.add_squares(mv, inputs);
        self.add_contacts(mv, &after, &contacts, inputs);
        self.add_attention(mv, &after, inputs);

        let [first, second] = self.reference.shallow;
        inputs.ramp(compressed(self.reference.deep - second, 64) + 2 * BIT, 7);
        inputs.difference(glance.at_once - first);
        inputs.difference(glance.shallow[1] - second);
        inputs.ramp(compressed(glance.threat - glance.shallow[0], 16) + BIT, 9);
        let kind = self.position.mover(mv).kind();
        let policy = Policy::<Small, _>::new(Compact, self.position, PieceTo::NO_LAST_MOVES)
            .logits(kind, mv.from())(mv.to());
        inputs.ramp(
            if self.position.is_noisy(mv) { 0 } else { policy * BIT / LOGIT_ONE + 5 * BIT },
            10,
        );
    }

    /// What is the same for every move.
    fn add_setting(&self, contacts: &Contacts, inputs: &mut Inputs) {
        let (position, us) = (self.position, self.us());
        inputs.ramp(WdlModel::material(position) * BIT / 16, 6);
        inputs.ramp(compressed(position.halfmove_clock().min(100) as i32, 4), 5);
        let is_known = self.recent.theirs.is_some();
        let last = usize::from(is_known) + usize::from(self.recent.theirs_captured);
        inputs.one_of(2 * last + usize::from(position.in_check()), 6);
        let minors = position.by_kind(PieceKind::Knight) | position.by_kind(PieceKind::Bishop);
        let home = position.by_color(us) & Rank::First.relative_to(us).squares();
        inputs.one_of((minors & home).count() as usize, 4);
        let has_queen = [us, !us].map(|color| position.pieces(color, PieceKind::Queen).any());
        inputs.one_of(bits(has_queen), 4);
        for color in [us, !us] {
            let (king, men) = (position.king(color).relative_to(color), position.by_color(color));
            let can_castle = (position.castling_rooks() & men).any();
            let wing = [0, 0, 0, 1, 1, 1, 2, 2][king.file().index()];
            let place = if king.rank().index() > 1 { 3 } else { wing };
            inputs.one_of(if can_castle { 4 } else { place }, 5);
            inputs.one_of(dearest(position, contacts.hanging & men), KINDS);
        }
    }

    fn add_squares(&self, mv: Move, inputs: &mut Inputs) {
        let (position, us) = (self.position, self.us());
        let (kind, from, to) = (position.mover(mv).kind(), mv.from(), Self::landing(mv));
        inputs.by_kind(kind, to.relative_to(us).index(), 64);
        inputs.by_kind(kind, from.relative_to(us).folded(), 32);
        inputs.one_of(from.distance(to), 6);
        let their_king = position.king(!us);
        let approach =
            (from.distance(their_king).cmp(&to.distance(their_king)) as isize + 1) as usize;
        inputs.one_of(3 * (to.distance(their_king).clamp(1, 6) - 1) + approach, 18);
        inputs.one_of(to.distance(position.king(us)), 5);

        let pawns = [us, !us].map(|color| position.pieces(color, PieceKind::Pawn));
        let file = to.file().squares();
        let case = if kind == PieceKind::Pawn {
            let mut blockers = pawns[1] & (file | file.east() | file.west());
            let is_passed = !blockers.into_iter().any(|pawn| self.rank(pawn) > self.rank(to));
            blockers &= file;
            bits([is_passed, blockers.is_empty()])
        } else {
            4 * (1 + usize::from(kind == PieceKind::Rook))
                + bits(pawns.map(|own| (own & file).any()))
        };
        inputs.one_of(case, 12);
    }

    /// What the move attacks, saves and leaves hanging.
    fn add_contacts(
        &self,
        mv: Move,
        after: &Position,
        contacts: &[Contacts; 2],
        inputs: &mut Inputs,
    ) {
        let (position, us, [old, new]) = (self.position, self.us(), contacts);
        let (kind, from, to) = (position.mover(mv).kind(), mv.from(), Self::landing(mv));
        let (ours, theirs) = (after.by_color(us), after.by_color(!us));
        inputs.by_kind(kind, 3 * old.danger(from) + new.danger(to), 9);
        inputs.one_of(dearest(after, new.hanging & ours & !to.bit()), KINDS);
        inputs.one_of(dearest(after, old.hanging & !new.hanging & ours), KINDS);
        inputs.one_of(dearest(after, new.hanging & !old.hanging & theirs), KINDS);

        let reach = |position: &Position, square| {
            attacks::of(Compact, us, kind, square, position.occupied()) & !position.by_color(us)
        };
        let (old_reach, new_reach) = (reach(position, from), reach(after, to));
        inputs.by_kind(kind, dearest(after, new_reach & !old_reach), KINDS);
        let targets = new_reach & theirs & (new.hanging | after.by_kind(PieceKind::King));
        inputs.one_of(2 * targets.count().min(2) as usize + usize::from(after.in_check()), 6);
        inputs.ramp((new_reach.count() as i32 - old_reach.count() as i32) * BIT / 4 + 2 * BIT, 5);
        let covers = ours
            & new.theirs.once
            & (new.ours.once & !old.ours.once | new.ours.twice & !old.ours.twice);
        let doubles = theirs & new.ours.twice & !old.ours.twice;
        inputs.one_of(
            bits([(covers & !to.bit()).any(), doubles.any(), new.ours.once.contains(to)]),
            8,
        );

        let around_king = attacks::king(after.king(!us));
        let pressure = |cover: &Cover| {
            (around_king & cover.once).count() + (around_king & cover.twice).count()
        };
        inputs.one_of((pressure(&new.ours) + 1).saturating_sub(pressure(&old.ours)) as usize, 5);
        inputs.one_of((around_king & !theirs & !new.ours.once).count() as usize, 5);
        let pins = |position: &Position| position.pinned() & position.by_color(!us);
        let spoils_castling = !mv.is_castle()
            && (position.castling_rooks() & !after.castling_rooks() & position.by_color(us)).any();
        inputs.one_of(bits([pins(after).any(), spoils_castling]), 4);
    }

    /// People look where the last moves were made.
    fn add_attention(&self, mv: Move, after: &Position, inputs: &mut Inputs) {
        let (position, us) = (self.position, self.us());
        let (kind, from, to) = (position.mover(mv).kind(), mv.from(), Self::landing(mv));
        let [theirs, ours] =
            [self.recent.theirs, self.recent.ours].map(|last| last.map(Self::landing));
        let nearness =
            |last: Option<Square>, square: Square| last.map_or(0, |last| 1 + last.distance(square));
        inputs.one_of(nearness(theirs, to), 7);
        inputs.one_of(nearness(ours, to), 7);
        let reach_of = |last: Option<Square>| {
            let piece = last.and_then(|square| Some((position.piece_on(square)?, square)));
            piece.map_or(Bitboard::EMPTY, |(piece, square)| {
                attacks::of(Compact, piece.color(), piece.kind(), square, position.occupied())
            })
        };
        let own_reach = attacks::of(Compact, us, kind, to, after.occupied());
        let hits_back = theirs.is_some_and(|square| own_reach.contains(square));
        let (threats, plans) = (reach_of(theirs), reach_of(ours));
        let guards = (own_reach & threats & after.by_color(us)).any();
        inputs.one_of(bits([threats.contains(from), threats.contains(to), hits_back, guards]), 16);
        let was_freed = self.recent.ours.is_some_and(|last| {
            last.from() == to || Compact.between(from, to).contains(last.from())
        });
        inputs.one_of(bits([plans.contains(to), was_freed]), 4);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_features_span_the_networks_rows_whatever_the_scores() {
        let position = "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 999".parse::<Position>().unwrap();
        for (mv, score) in position.legal_moves().into_iter().zip([-12_000, 0, 12_000].repeat(20)) {
            let reference = Reference { best_move: mv, depth: 1, deep: 0, shallow: [-score; 2] };
            let glance = Glance { at_once: score, threat: -score, shallow: [score; 2] };
            let (recent, speed) = (Recent::UNKNOWN, Speed::Slower);
            let view =
                View { position: &position, recent, reference: &reference, rating: 2850, speed };
            let mut inputs = view.basic_inputs(mv, &glance);
            assert_eq!(inputs.rows, BASIC_ROWS);
            view.add_rich_inputs(mv, &glance, &mut inputs);
            assert!(inputs.rows == ROWS && !inputs.list.is_full());
            assert!(inputs.is_sorted_by(|one, next| one.place().0 < next.place().0));
        }
    }
}
