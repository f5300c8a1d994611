//! The accumulators along the line being searched, brought up to date only when they are read.

use core::ops::BitOr;

use bytemuck::Zeroable;

use super::features::View;
use super::{Network, Run, Simd};
use crate::array::{Array, Length};
use crate::board::{Bitboard, Color, Move, Piece, PieceKind, Position, Square};
use crate::eval::Score;
use crate::profile::Profile;

/// A piece on a square.
#[derive(Clone, Copy, Zeroable)]
struct Placed(u8, u8);

impl Placed {
    #[inline(always)]
    fn new(piece: Piece, square: Square) -> Self {
        Self(piece as u8, square as u8)
    }

    #[inline(always)]
    fn row<'a>(self, network: &Network<'a>, view: View) -> &'a [Run] {
        let piece = Piece::from_index(self.0.into()).unwrap_or(Piece::WhitePawn);
        network.row(view.feature(piece, Square::at(usize::from(self.1) % 64)))
    }
}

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
    rows: Array<Run, P::Accumulators>,
    /// A king that enters a view starts from the last board seen in it, and not from nothing.
    snapshots: Array<Snapshot, P::Views>,
    spares: Array<Run, P::ViewAccumulators>,
}

impl<P: Profile> Accumulators<P> {
    /// Whether there is room for `network`.
    pub fn fit(network: &Network) -> bool {
        network.runs() <= P::NETWORK_RUNS && network.views() <= P::Views::LEN
    }

    /// Forgets everything that another network computed.
    pub fn adopt(&mut self, network: &Network) {
        bytemuck::fill_zeroes(&mut self.snapshots);
        for spare in self.spares.chunks_exact_mut(network.runs()).take(network.views()) {
            spare.copy_from_slice(network.biases());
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
        let (us, mover) = (position.side_to_move(), position.mover(mv));
        let (mut landing, mut second) = (mv.to(), (position.piece_on(mv.to()), mv.to()));
        let mut rook_landing = landing;
        if mv.is_castle() {
            (landing, rook_landing) = mv.castled_squares();
        } else if mv.is_en_passant() {
            second = (Some(Piece::new(!us, PieceKind::Pawn)), mv.en_passant_victim());
        }
        let landed = mv.promotion().map_or(mover, |kind| Piece::new(us, kind));
        let other = second.0.unwrap_or(mover);

        let mut views = self.steps[self.height].views;
        if mover.kind() == PieceKind::King {
            views[us.index()] = network.view(us, landing);
        }
        self.height += 1;
        self.steps[self.height] = Step {
            removed: [Placed::new(mover, mv.from()), Placed::new(other, second.1)],
            added: [Placed::new(landed, landing), Placed::new(other, rook_landing)],
            captures: second.0.is_some(),
            castles: mv.is_castle(),
            views,
            current: [false; 2],
        };
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.height -= 1;
    }

    /// The score of `position`, to which the moves pushed must lead.
    #[inline]
    pub fn evaluate(&mut self, cpu: impl Simd, network: &Network, position: &Position) -> Score {
        cpu.enabled_apart(
            #[inline(always)]
            move || {
                for color in Color::ALL {
                    self.catch_up(cpu, network, position, color);
                }
                let us = position.side_to_move();
                let row = |color| {
                    &self.rows[Self::offset(network, self.height, color)..][..network.runs()]
                };
                debug_assert!(Color::ALL.into_iter().all(|color| is_sum_of_pieces(
                    row(color),
                    network,
                    position,
                    color
                )));
                network.output(cpu, position, row(us), row(!us))
            },
        )
    }

    #[inline(always)]
    fn offset(network: &Network, height: usize, color: Color) -> usize {
        (2 * height + color.index()) * network.runs()
    }

    #[inline(always)]
    fn catch_up(&mut self, cpu: impl Simd, network: &Network, position: &Position, color: Color) {
        let side = color.index();
        let view = self.steps[self.height].views[side];
        let mut known = self.height;
        while !self.steps[known].current[side] {
            known -= 1;
            if self.steps[known].views[side] != view {
                return self.refresh(cpu, network, position, color);
            }
        }
        for height in (known..self.height).map(|below| below + 1) {
            let step = &mut self.steps[height];
            let (below, above) = self.rows.split_at_mut(Self::offset(network, height, color));
            let before = &below[Self::offset(network, height - 1, color)..];
            let after = &mut above[..network.runs()];
            let ([to, rook], [from, victim]) = (step.added, step.removed);
            let row = |placed: Placed| placed.row(network, view);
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
                let own = &mut self.rows[Self::offset(network, self.height, color)..][..runs];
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
                .fold(network.biases()[index], |sum, row| {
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
    added: [&[Run]; A],
    removed: [&[Run]; R],
) {
    let before = &before[..after.len()];
    for (index, run) in after.iter_mut().enumerate() {
        let mut sum = before[index];
        for row in added {
            sum = sum.lanewise(&row[index], i16::wrapping_add);
        }
        for row in removed {
            sum = sum.lanewise(&row[index], i16::wrapping_sub);
        }
        *run = sum;
    }
}

impl Run {
    #[inline(always)]
    fn lanewise(mut self, other: &Self, operation: impl Fn(i16, i16) -> i16) -> Self {
        for lane in 0..self.0.len() {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }
}
