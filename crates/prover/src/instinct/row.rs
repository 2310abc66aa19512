//! The few numbers that the network holds for one cell or line.

use std::ops::{Add, AddAssign, Mul};

use bytemuck::{Pod, Zeroable};

/// How many numbers a [`Row`] has. They fill the widest vector register.
pub const WIDTH: usize = 16;

/// A vector. No product is fused with a sum, so each processor gets the same figures.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Row(pub [f32; WIDTH]);

/// For each number of a row, what it adds to the next row.
pub type Matrix = [Row; WIDTH];

impl Row {
    /// All zeros.
    pub const ZERO: Self = Self([0.0; WIDTH]);

    /// Combines the two rows, number by number.
    #[inline(always)]
    pub fn zip(mut self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        for index in 0..WIDTH {
            self.0[index] = combine(self.0[index], other.0[index]);
        }
        self
    }

    /// The higher of each two numbers.
    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, |own, other| if own > other { own } else { other })
    }

    /// The product with `matrix`.
    #[inline(always)]
    pub fn times(&self, matrix: &Matrix) -> Self {
        // Two sums, so that each addition need not wait for the last.
        let (mut even, mut odd) = (Self::ZERO, Self::ZERO);
        for (factors, rows) in self.0.as_chunks::<2>().0.iter().zip(matrix.as_chunks::<2>().0) {
            even += rows[0] * factors[0];
            odd += rows[1] * factors[1];
        }
        even + odd
    }

    /// The inner product.
    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        let (mut terms, mut half) = ((self * other).0, WIDTH / 2);
        while half > 0 {
            (0..half).for_each(|index| terms[index] += terms[index + half]);
            half /= 2;
        }
        terms[0]
    }
}

impl Add for Row {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, f32::add)
    }
}

impl AddAssign for Row {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Row {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, f32::mul)
    }
}

impl Mul<f32> for Row {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Self([factor; WIDTH])
    }
}
