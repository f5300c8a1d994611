//! Listing a node's moves, each with its priority.

use super::Searcher;
use super::history::{Context, Histories};
use super::move_stack::Listing;
use super::params::Params;
use crate::board::{
    Bitboard, Move, PieceKind, Position, Sink, Sliders, Square, Stage, attacks, exchange_value,
};
use crate::eval::nnue::Simd;
use crate::profile::Profile;

impl<P: Profile, C: Simd> Searcher<'_, P, C> {
    /// The most valuable victim comes first, by the least valuable attacker, unless history knows
    /// better. A capture that may be answered waits, and one that saves its piece doesn't.
    #[inline(always)]
    pub(super) fn list_noisy(&mut self, context: &Context) {
        let (position, histories, params) = (&self.position, &self.memory.histories, self.params());
        let mut listing = self.memory.moves.listing();
        let mut rank = |mv| {
            let attacker = position.mover(mv).kind();
            let at_stake =
                |square| exchange_value(attacker) * i32::from(context.threats.contains(square));
            let priority = params.capture_per_gain * position.gain(mv)
                - 16 * attacker as i32
                - params.capture_per_risk * at_stake(mv.to())
                + params.capture_per_rescue * at_stake(mv.from())
                + params.capture_history_sixteenths * histories.capture(position, mv) / 16;
            listing.push(mv, priority);
        };
        generate::<P>(self.cpu, position, Stage::Noisy, &mut rank);
    }

    #[inline(always)]
    pub(super) fn list_quiet(&mut self, context: &Context) {
        let (position, params) = (&self.position, self.params());
        let them = !position.side_to_move();
        let by_pawns = attacks::pawns(them, position.pieces(them, PieceKind::Pawn));
        let mut ranker = QuietRanker {
            position,
            context,
            params,
            killer: self.frame().killer,
            counter_move: self.memory.histories.counter_move(context),
            checks: position.checking_squares(self.cpu),
            perils: [
                Bitboard::EMPTY,
                by_pawns,
                by_pawns,
                by_pawns,
                context.threats,
                Bitboard::EMPTY,
            ],
            histories: &self.memory.histories,
            listing: self.memory.moves.listing(),
        };
        generate::<P>(self.cpu, position, Stage::Quiet, &mut ranker);
    }
}

/// The small profiles share one copy of the generator with the rules.
#[inline(always)]
fn generate<P: Profile>(
    cpu: impl Sliders,
    position: &Position,
    stage: Stage,
    sink: &mut impl Sink,
) {
    if P::BIG_TABLES {
        position.generate(cpu, stage, sink);
    } else {
        position.for_each_move(stage, &mut |mv| sink.one(mv));
    }
}

/// Ranks quiet moves by their history, and by what the board itself says of them.
struct QuietRanker<'a, P: Profile> {
    position: &'a Position,
    context: &'a Context,
    params: &'a Params,
    killer: Option<Move>,
    counter_move: Option<Move>,
    /// For each kind of piece, where it would give check, and where a cheaper one would take it.
    checks: [Bitboard; PieceKind::COUNT],
    perils: [Bitboard; PieceKind::COUNT],
    histories: &'a Histories<P>,
    listing: Listing<'a>,
}

impl<P: Profile> QuietRanker<'_, P> {
    /// Lists moves that all begin on `from`.
    #[inline(always)]
    fn rank(&mut self, from: Square, moves: impl Iterator<Item = Move>) {
        let (params, piece) = (self.params, self.position.mover(Move::plain(from, from)));
        let history = self.histories.quiet(self.context, piece, from);
        let perils = self.perils[piece.kind().index()];
        let safe_checks = self.checks[piece.kind().index()] & !self.context.threats;
        let escape = params.threat_bonus * i32::from(perils.contains(from));
        for mv in moves {
            let hints = escape
                - params.threat_bonus * i32::from(perils.contains(mv.to()))
                - params.attacked_malus * i32::from(self.context.threats.contains(mv.to()))
                + params.check_bonus * i32::from(safe_checks.contains(mv.to()))
                + params.killer_bonus * i32::from(self.killer == Some(mv))
                + params.counter_move_bonus * i32::from(self.counter_move == Some(mv));
            self.listing.push(mv, history(mv.to()) + hints);
        }
    }
}

impl<P: Profile> Sink for QuietRanker<'_, P> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.rank(mv.from(), [mv].into_iter());
    }

    #[inline(always)]
    fn piece(&mut self, from: Square, targets: Bitboard) {
        self.rank(from, targets.into_iter().map(|to| Move::plain(from, to)));
    }
}
