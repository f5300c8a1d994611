//! The accumulators along the line being searched, brought up to date only when they are read.

use core::ops::{BitOr, Range};

use bytemuck::Zeroable;

use super::contexts::OutputRow;
use super::features::{Placed, View};
use super::motif_sums::StructureCache;
use super::{Network, Run, Simd, Weights};
use crate::array::{Array, Length};
use crate::board::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::eval::Evaluation;
use crate::profile::Profile;

/// What one move did to the board.
#[derive(Clone, Copy, Zeroable)]
struct Step {
    /// The mover, and then its victim or the castling rook.
    removed: [Placed; 2],
    added: [Placed; 2],
    captures: bool,
    castles: bool,
    views: [View; 2],
    /// For each side, whether its accumulator is up to date.
    current: [bool; 2],
}

impl Step {
    #[inline(always)]
    fn new(network: &Network, position: &Position, mv: Move, mut views: [View; 2]) -> Self {
        let (us, mover, victim) =
            (position.side_to_move(), position.mover(mv), position.piece_on(mv.to()));
        let mut landing = mv.to();
        let mut removed =
            [Placed::new(mover, mv.from()), Placed::new(victim.unwrap_or(mover), landing)];
        let mut added = [Placed::new(mover, landing); 2];
        if let Some(kind) = mv.promotion() {
            added[0] = Placed::new(Piece::new(us, kind), landing);
        } else if mv.is_castle() {
            let (king, rook) = mv.castled_squares();
            added = [Placed::new(mover, king), Placed::new(Piece::new(us, PieceKind::Rook), rook)];
            landing = king;
        } else if mv.is_en_passant() {
            removed[1] = Placed::new(Piece::new(!us, PieceKind::Pawn), mv.en_passant_victim());
        }
        if mover.kind() == PieceKind::King {
            views = Color::ALL.map(|color| {
                if color == us { network.view(us, landing) } else { views[color.index()] }
            });
        }
        let captures = victim.is_some() | mv.is_en_passant();
        Self { removed, added, captures, castles: mv.is_castle(), views, current: [false; 2] }
    }
}

/// The pieces that a view's spare accumulator was last made for.
#[derive(Clone, Copy, Zeroable)]
struct Snapshot {
    by_kind: [Bitboard; PieceKind::COUNT],
    by_color: [Bitboard; Color::COUNT],
}

impl Snapshot {
    #[inline(always)]
    fn of(position: &Position) -> Self {
        Self {
            by_kind: PieceKind::ALL.map(|kind| position.by_kind(kind)),
            by_color: Color::ALL.map(|color| position.by_color(color)),
        }
    }

    /// The inputs of the pieces that this has and `other` lacks. No board has more than 32.
    #[inline(always)]
    fn beyond(&self, other: &Self, view: View) -> heapless::Vec<u16, 32> {
        let differences = self.by_kind.iter().zip(other.by_kind).map(|(&own, other)| own ^ other);
        let changed = differences.fold(self.by_color[0] ^ other.by_color[0], BitOr::bitor);
        let mut features = heapless::Vec::new();
        for square in changed & (self.by_color[0] | self.by_color[1]) {
            let _ = features.push(view.feature(self.piece_on(square), square) as u16);
        }
        features
    }

    /// The piece on an occupied square, found without a branch.
    #[inline(always)]
    fn piece_on(&self, square: Square) -> Piece {
        let on = |set: Bitboard| usize::from(set.contains(square));
        let kind: usize = self.by_kind.iter().enumerate().map(|(kind, &set)| kind * on(set)).sum();
        Piece::from_index(Color::COUNT * kind + on(self.by_color[1])).unwrap_or(Piece::WhitePawn)
    }
}

#[derive(Zeroable)]
pub struct Accumulators<P: Profile> {
    /// The moves made since the root. A null move changes no piece, so it isn't among them.
    height: usize,
    steps: Array<Step, P::NetworkPlies>,
    /// A ring, in which a ply takes over the rows of the one `KEPT_PLIES` nearer to the root.
    rows: Array<Run, P::Accumulators>,
    /// A king that enters a view starts from the last board seen in it, and not from nothing.
    snapshots: Array<Snapshot, P::Views>,
    spares: Array<Run, P::ViewAccumulators>,
    structures: StructureCache<P::Structures>,
}

impl<P: Profile> Accumulators<P> {
    /// Whether there is room for `network`.
    pub fn fit(network: &Network) -> bool {
        const {
            assert!(P::KEPT_PLIES >= 2);
            assert!(P::NETWORK_RUNS <= OutputRow::MOST_RUNS);
            assert!(P::Accumulators::LEN == 2 * P::KEPT_PLIES * P::NETWORK_RUNS);
            assert!(P::ViewAccumulators::LEN == P::Views::LEN * P::NETWORK_RUNS);
        }
        network.runs() <= P::NETWORK_RUNS
            && network.views() <= P::Views::LEN
            && (P::MOTIFS || network.is_plain())
    }

    /// Forgets everything that another network computed.
    pub fn adopt(&mut self, network: &Network) {
        bytemuck::fill_zeroes(&mut self.snapshots);
        self.structures.clear();
        let biases = core::iter::repeat_n(network.biases(), network.views()).flatten();
        for (spare, biases) in self.spares.iter_mut().zip(biases) {
            *spare = Run::of(biases);
        }
    }

    /// Makes `position` the root.
    pub fn start(&mut self, cpu: impl Simd, network: &Network, position: &Position) {
        self.height = 0;
        for color in Color::ALL {
            self.steps[0].views[color.index()] = network.view(color, position.king(color));
            self.refresh(cpu, network, position, color);
        }
    }

    /// Notes the move that is about to be played in `position`.
    #[inline(always)]
    pub fn push(&mut self, network: &Network, position: &Position, mv: Move) {
        let step = Step::new(network, position, mv, self.steps[self.height].views);
        self.height += 1;
        self.steps[self.height] = step;
        if let Some(displaced) = self.steps.get_mut(self.height.wrapping_sub(P::KEPT_PLIES)) {
            displaced.current = [false; 2];
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.height -= 1;
    }

    /// The evaluation of `position`, to which the moves pushed must lead.
    #[inline]
    pub fn evaluate(
        &mut self,
        cpu: impl Simd,
        network: &Network,
        position: &Position,
    ) -> Evaluation {
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                // A copy is known not to change as the rows are written.
                let network = &{ *network };
                self.catch_up(cpu, network, position, Color::White);
                self.catch_up(cpu, network, position, Color::Black);
                let row = |color| &self.rows[Self::place(network, self.height, color)];
                debug_assert!(Color::ALL.into_iter().all(|color| is_sum_of_pieces(
                    row(color),
                    network,
                    position,
                    color
                )));
                let sides = [row(Color::White), row(Color::Black)];
                network.output::<P>(cpu, position, sides, &mut self.structures)
            },
        )
    }

    #[inline(always)]
    fn place(network: &Network, height: usize, color: Color) -> Range<usize> {
        let start = (2 * (height % P::KEPT_PLIES) + color.index()) * network.runs();
        start..start + network.runs()
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Simd, network: &Network, position: &Position, color: Color) {
        let side = color.index();
        let view = self.steps[self.height].views[side];
        let mut known = self.height;
        while !self.steps[known].current[side] {
            known = known.wrapping_sub(1);
            if self.steps.get(known).is_none_or(|step| step.views[side] != view) {
                return self.refresh(cpu, network, position, color);
            }
        }
        for height in (known..self.height).map(|below| below + 1) {
            let step = &mut self.steps[height];
            let places = [height - 1, height].map(|height| Self::place(network, height, color));
            let Ok([before, after]) = self.rows.get_disjoint_mut(places) else { return };
            let ([to, rook], [from, victim]) = (step.added, step.removed);
            let row = |placed| network.row(view.feature_of(placed));
            match (step.castles, step.captures) {
                (true, _) => combine(after, before, [row(to), row(rook)], [row(from), row(victim)]),
                (_, true) => combine(after, before, [row(to)], [row(from), row(victim)]),
                _ => combine(after, before, [row(to)], [row(from)]),
            }
            step.current[side] = true;
        }
    }

    fn refresh(&mut self, cpu: impl Simd, network: &Network, position: &Position, color: Color) {
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                let (runs, step) = (network.runs(), &mut self.steps[self.height]);
                let view = step.views[color.index()];
                let seen = &mut self.snapshots[view.index()];
                let spare = &mut self.spares[view.index() * runs..][..runs];
                let now = Snapshot::of(position);
                let (arrived, left) = (now.beyond(seen, view), seen.beyond(&now, view));
                *seen = now;
                let own = &mut self.rows[Self::place(network, self.height, color)];
                for (index, (spare, own)) in spare.iter_mut().zip(own).enumerate() {
                    let mut sum = *spare;
                    for &feature in &arrived {
                        sum = sum.lanewise(network.run(feature, index), i16::wrapping_add);
                    }
                    for &feature in &left {
                        sum = sum.lanewise(network.run(feature, index), i16::wrapping_sub);
                    }
                    (*spare, *own) = (sum, sum);
                }
                step.current[color.index()] = true;
            },
        );
    }
}

/// Whether `accumulator` is what adding up `color`'s view from nothing gives.
fn is_sum_of_pieces(
    accumulator: &[Run],
    network: &Network,
    position: &Position,
    color: Color,
) -> bool {
    let view = network.view(color, position.king(color));
    accumulator.iter().enumerate().all(|(index, run)| {
        let rows = position.occupied().into_iter().filter_map(|square| {
            Some(network.row(view.feature(position.piece_on(square)?, square)))
        });
        run.0
            == rows
                .fold(Run::of(&network.biases()[index]), |sum, row| {
                    sum.lanewise(&row[index], i16::wrapping_add)
                })
                .0
    })
}

/// `after = before + added - removed`, in one pass over memory.
#[inline(always)]
fn combine<const A: usize, const R: usize>(
    after: &mut [Run],
    before: &[Run],
    added: [&[Weights]; A],
    removed: [&[Weights]; R],
) {
    let before = &before[..after.len()];
    #[cfg(target_os = "none")]
    for (index, (after, before)) in after.iter_mut().zip(before).enumerate() {
        use core::array::from_fn;

        #[cfg(arm_dsp)]
        use super::dsp::combine;
        #[cfg(not(arm_dsp))]
        use super::scalar::combine;
        let (added, removed) =
            (from_fn(|row| &added[row][index]), from_fn(|row| &removed[row][index]));
        combine::<A, R>(after, before, added, removed);
    }
    #[cfg(not(target_os = "none"))]
    for index in 0..after.len() {
        let mut sum = before[index];
        for row in added {
            sum = sum.lanewise(&row[index], i16::wrapping_add);
        }
        for row in removed {
            sum = sum.lanewise(&row[index], i16::wrapping_sub);
        }
        after[index] = sum;
    }
}
