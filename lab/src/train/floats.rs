//! Sixteen floats at a time. The compiler makes each operation one instruction, or a few.

use std::ops::{Add, AddAssign, Mul, SubAssign};

pub const LANES: usize = 16;

#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Floats(pub [f32; LANES]);

impl Floats {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub fn zip(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = operation(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub fn map(self, operation: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| operation(value))
    }

    #[inline(always)]
    pub fn within(self, least: f32, most: f32) -> Self {
        let above = self.map(|value| if value > least { value } else { least });
        above.map(|value| if value < most { value } else { most })
    }

    /// Clipped ReLU.
    #[inline(always)]
    pub fn clipped(self) -> Self {
        self.within(0.0, 1.0)
    }

    /// These slopes at the `clipped` values, as slopes at the values before the clipping.
    #[inline(always)]
    pub fn unless_clipped(self, clipped: Self) -> Self {
        self.zip(clipped, |slope, value| if value > 0.0 { slope } else { 0.0 })
            .zip(clipped, |slope, value| if value < 1.0 { slope } else { 0.0 })
    }
}

impl Add for Floats {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl AddAssign for Floats {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Floats {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = self.zip(other, |own, other| own - other);
    }
}

impl Mul for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl Mul<f32> for Floats {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}

/// Runs `work`, and all that is inlined into it, with the processor's widest instructions.
#[inline(always)]
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    pulp::Arch::new().dispatch(work)
}

/// Calls `visit` with each number below `count`.
#[inline(always)]
pub fn each(count: usize, mut visit: impl FnMut(usize)) {
    for index in 0..count {
        visit(index);
        // Or the compiler would vectorise this loop instead of the lanes, with slow gathers.
        std::hint::black_box(());
    }
}

/// Calls `change` with each of `row` and its like in `other`.
#[inline(always)]
pub fn update(row: &mut [Floats], other: &[Floats], change: impl Fn(&mut Floats, Floats)) {
    each(
        row.len().min(other.len()),
        #[inline(always)]
        |cell| change(&mut row[cell], other[cell]),
    );
}

/// SCReLU of clipped neurons, and the output layer. Rows are whole runs of 32, so there are two cells
/// to add at a time.
#[inline(always)]
pub fn weighted_squares(row: &[Floats], weights: &[Floats]) -> f32 {
    let (row, weights) = (row.as_chunks::<2>().0, weights.as_chunks::<2>().0);
    let (mut even, mut odd) = (Floats::ZERO, Floats::ZERO);
    each(
        row.len().min(weights.len()),
        #[inline(always)]
        |pair| {
            even += row[pair][0] * row[pair][0] * weights[pair][0];
            odd += row[pair][1] * row[pair][1] * weights[pair][1];
        },
    );
    // Or the compiler would cut the loop's vectors up to suit the sum.
    sum(std::hint::black_box(even + odd).0)
}

#[inline(always)]
pub fn dot<const N: usize>(one: &[f32; N], other: &[f32; N]) -> f32 {
    sum::<N>(std::array::from_fn(|lane| one[lane] * other[lane]))
}

/// By halves, since the compiler may not reorder a sum of floats.
#[inline(always)]
fn sum<const N: usize>(mut terms: [f32; N]) -> f32 {
    const { assert!(N <= 32) };
    for half in [16, 8, 4, 2, 1].into_iter().filter(|&half| half < N) {
        for lane in 0..half.min(N - half) {
            terms[lane] += terms[lane + half];
        }
    }
    terms[0]
}
