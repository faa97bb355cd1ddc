//! Points and rectangles, in pixels from the top left.

use std::ops::{Add, Mul, Sub};

use crate::rules::Compass;

/// A position or a vector.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(super) const fn xy(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    /// The unit vector toward that side.
    pub fn toward(side: Compass) -> Self {
        match side {
            Compass::North => xy(0., -1.),
            Compass::East => xy(1., 0.),
            Compass::South => xy(0., 1.),
            Compass::West => xy(-1., 0.),
        }
    }

    /// The unit vector that is `turns` of a full turn clockwise from north.
    pub fn bearing(turns: f32) -> Self {
        let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
        xy(sin, -cos)
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// Normalized to a length of 1. A zero vector stays zero.
    pub fn unit(self) -> Self {
        self * (1. / self.length().max(f32::EPSILON))
    }

    pub fn to_nearest(self, step: f32) -> Self {
        xy((self.x / step).round(), (self.y / step).round()) * step
    }

    /// Rotated 90° clockwise.
    pub fn right(self) -> Self {
        xy(-self.y, self.x)
    }

    /// Linear interpolation: `self` at 0 and `other` at 1.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

/// An axis-aligned rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Rect {
    pub corner: Point,
    pub size: Point,
}

impl Rect {
    pub fn new(corner: Point, width: f32, height: f32) -> Self {
        Self { corner, size: xy(width, height) }
    }

    pub fn around(centre: Point, width: f32, height: f32) -> Self {
        Self::new(centre - xy(width, height) * 0.5, width, height)
    }

    /// The rectangle with these two opposite corners.
    pub fn between(a: Point, b: Point) -> Self {
        Self::around(a.lerp(b, 0.5), (a.x - b.x).abs(), (a.y - b.y).abs())
    }

    pub fn centre(self) -> Point {
        self.corner + self.size * 0.5
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (a, b) = (self.corner + self.size, other.corner + other.size);
        let first = xy(self.corner.x.min(other.corner.x), self.corner.y.min(other.corner.y));
        Self::between(first, xy(a.x.max(b.x), a.y.max(b.y)))
    }

    /// The rectangle that shares one whole side with this one, and extends `length` from it toward
    /// `direction`, a horizontal or vertical unit vector.
    pub fn next_to(self, direction: Point, length: f32) -> Self {
        if direction.x == 0. {
            let centre = self.centre() + direction * ((self.size.y + length) / 2.);
            Self::around(centre, self.size.x, length)
        } else {
            let centre = self.centre() + direction * ((self.size.x + length) / 2.);
            Self::around(centre, length, self.size.y)
        }
    }

    /// Larger by `by` on every side, or smaller if that is negative.
    pub fn grown(self, by: f32) -> Self {
        Self { corner: self.corner - xy(by, by), size: self.size + xy(by, by) * 2. }
    }
}

/// `count` offsets from 0 up, `pitch` apart, or closer if the last would pass `max_width`.
pub(super) fn spread(count: usize, pitch: f32, max_width: f32) -> impl Iterator<Item = f32> {
    let pitch = pitch.min(max_width / count.saturating_sub(1).max(1) as f32);
    (0..count).map(move |index| index as f32 * pitch)
}
