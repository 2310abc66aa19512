//! Points and shapes. Lengths are CSS pixels, and y runs down.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(super) const fn at(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// One step from the origin, `turns` of a full circle clockwise from straight up.
    pub fn heading(turns: f32) -> Self {
        let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
        at(sin, -cos)
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    /// Turned through a right angle.
    pub fn across(self) -> Self {
        at(self.y, -self.x)
    }

    /// The point `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }

    pub fn max(self, other: Self) -> Self {
        at(self.x.max(other.x), self.y.max(other.y))
    }

    pub fn min(self, other: Self) -> Self {
        at(self.x.min(other.x), self.y.min(other.y))
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        at(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        at(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        at(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    /// A rectangle with rounded corners.
    Box {
        middle: Point,
        size: Point,
        radius: f32,
    },
    Circle {
        middle: Point,
        radius: f32,
    },
    /// Runs of straight lines.
    Lines(Vec<Vec<Point>>),
    /// A cubic Bézier curve.
    Curve([Point; 4]),
}

impl Shape {
    pub fn line(from: Point, to: Point) -> Self {
        Self::Lines(vec![vec![from, to]])
    }

    pub fn square(middle: Point, side: f32, radius: f32) -> Self {
        Self::Box { middle, size: at(side, side), radius }
    }

    /// The head of an arrow that comes to `tip` from the direction of `from`.
    pub fn arrowhead(from: Point, tip: Point, length: f32) -> Self {
        let back = (from - tip).unit() * length;
        Self::Lines(vec![vec![tip + back + back.across() * 0.45, tip, tip + back - back.across() * 0.45]])
    }
}
