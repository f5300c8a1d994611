//! One side's accumulator along a stretch of a game, and the gradient of its inputs.
//!
//! As in the search, a move changes only a few rows. So does the gradient: an input's is the sum of
//! the slopes while its piece stood there, which is the running sum of all slopes when the piece
//! leaves, less that when it came. The structural motifs come and go likewise.

use inlay_core::unstable::{FEATURES, Motif, View};
use inlay_core::{Bitboard, Color, PieceKind, Position};

use super::floats::{Floats, LANES, each, update};
use super::weights::{Layer, Shape, Weights};

/// Room for a motif of each man, and for as many more.
type StructuralRows = heapless::Vec<u16, 64>;

pub struct Accumulator {
    color: Color,
    king_buckets: [u8; 32],
    bucket_count: usize,
    pub values: Vec<Floats>,
    /// The running sum of the loss's slopes at the values.
    pub slopes: Vec<Floats>,
    /// The rows of the structural motifs that are among the values.
    motifs: StructuralRows,
}

impl Accumulator {
    pub fn new(color: Color, shape: &Shape) -> Self {
        let zeros = vec![Floats::ZERO; shape.width / LANES];
        let (king_buckets, bucket_count) = (shape.king_buckets, shape.king_bucket_count());
        Self {
            color,
            king_buckets,
            bucket_count,
            values: zeros.clone(),
            slopes: zeros,
            motifs: StructuralRows::new(),
        }
    }

    #[inline(always)]
    pub fn view(&self, position: &Position) -> View {
        View::new(self.color, position.king(self.color), &self.king_buckets)
    }

    /// Adds up the pieces of `position` from nothing.
    #[inline(always)]
    pub fn begin(&mut self, weights: &Weights, position: &Position) {
        self.values.copy_from_slice(&weights[Layer::Biases][0]);
        self.slopes.fill(Floats::ZERO);
        self.motifs.clear();
        for row in self.rows(position, position.occupied()) {
            update(&mut self.values, &weights[Layer::Inputs][row], |sum, weight| *sum += weight);
        }
    }

    /// Goes from the position `before` to the one `after`.
    #[inline(always)]
    pub fn follow(
        &mut self,
        weights: &Weights,
        mut gradient: Option<&mut Weights>,
        [before, after]: [&Position; 2],
    ) {
        if self.view(before) != self.view(after) {
            self.end(gradient, before);
            return self.begin(weights, after);
        }
        let mut changed = before.by_color(Color::White) ^ after.by_color(Color::White);
        for kind in PieceKind::ALL {
            changed |= before.by_kind(kind) ^ after.by_kind(kind);
        }
        for (position, sign) in [(before, -1.0), (after, 1.0)] {
            for row in self.rows(position, changed) {
                self.switch(weights, gradient.as_deref_mut(), (Layer::Inputs, row), sign);
            }
        }
    }

    /// Whether it has only the pieces.
    #[inline(always)]
    pub fn lacks_motifs(&self) -> bool {
        self.motifs.is_empty()
    }

    /// Takes these structural `motifs` of `position` in place of those that it had.
    #[inline(always)]
    pub fn set_motifs(
        &mut self,
        weights: &Weights,
        mut gradient: Option<&mut Weights>,
        position: &Position,
        motifs: &[Motif],
    ) {
        let view = self.view(position);
        let new: StructuralRows = motifs.iter().map(|&motif| view.motif(motif) as u16).collect();
        let old = std::mem::take(&mut self.motifs);
        for (rows, others, sign) in [(&old, &new, -1.0), (&new, &old, 1.0)] {
            for &row in rows.iter().filter(|row| !others.contains(row)) {
                self.switch(weights, gradient.as_deref_mut(), (Layer::Motifs, row.into()), sign);
            }
        }
        self.motifs = new;
    }

    /// Switches an input on, or with a `sign` of -1 off.
    #[inline(always)]
    fn switch(
        &mut self,
        weights: &Weights,
        gradient: Option<&mut Weights>,
        (layer, row): (Layer, usize),
        sign: f32,
    ) {
        let weights = &weights[layer][row];
        let Some(gradient) = gradient else {
            return update(&mut self.values, weights, |sum, weight| *sum += weight * sign);
        };
        let cells = weights.len();
        let (values, slopes) = (&mut self.values[..cells], &self.slopes[..cells]);
        let sums = &mut gradient[layer][row][..cells];
        // In one loop, the two rows are fetched from memory at the same time.
        each(
            cells,
            #[inline(always)]
            |cell| {
                values[cell] += weights[cell] * sign;
                sums[cell] -= slopes[cell] * sign;
            },
        );
    }

    /// Completes the gradient, as if every piece and motif of the last `position` left.
    #[inline(always)]
    pub fn end(&self, gradient: Option<&mut Weights>, position: &Position) {
        let Some(gradient) = gradient else { return };
        update(&mut gradient[Layer::Biases][0], &self.slopes, |sum, slope| *sum += slope);
        for row in self.rows(position, position.occupied()) {
            update(&mut gradient[Layer::Inputs][row], &self.slopes, |sum, slope| *sum += slope);
        }
        for &row in &self.motifs {
            let sums = &mut gradient[Layer::Motifs][row.into()];
            update(sums, &self.slopes, |sum, slope| *sum += slope);
        }
    }

    /// The rows of the pieces on `squares`.
    #[inline(always)]
    fn rows<'a>(
        &self,
        position: &'a Position,
        squares: Bitboard,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let (view, buckets) = (self.view(position), self.bucket_count);
        (squares & position.occupied()).into_iter().filter_map(move |square| {
            let input = view.feature(position.piece_on(square)?, square);
            Some(input % FEATURES * buckets + input / FEATURES)
        })
    }
}
