//! One number, or several side by side. The solver's arithmetic is written once for all, and IEEE 754
//! makes each lane the same bits as the single number.

use std::ops::{Add, Div, Mul, Sub};

use super::vec2::Vec2;

pub trait Real:
    Copy + Default + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn splat(value: f64) -> Self;
    fn gather(of_lane: impl Fn(usize) -> f64) -> Self;
    /// By reference, since a copy would be written to the stack just to be indexed.
    fn lane(&self, lane: usize) -> f64;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    /// `if self < other { then } else { otherwise }`
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self;

    /// Ends one turn of a loop that gathers. Without it the compiler may fill its vectors with four turns of
    /// the loop, and not with the four lanes, and then spends its time shuffling.
    #[inline(always)]
    fn end_turn() {
        std::hint::black_box(());
    }

    #[inline(always)]
    fn at_least(self, floor: Self) -> Self {
        self.if_below(floor, floor, self)
    }

    #[inline(always)]
    fn at_most(self, ceiling: Self) -> Self {
        ceiling.if_below(self, ceiling, self)
    }
}

impl Real for f64 {
    #[inline(always)]
    fn splat(value: f64) -> Self {
        value
    }

    #[inline(always)]
    fn gather(of_lane: impl Fn(usize) -> f64) -> Self {
        of_lane(0)
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> f64 {
        *self
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        f64::sqrt(self)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        f64::abs(self)
    }

    #[inline(always)]
    fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self < other { then } else { otherwise }
    }
}

/// Declares a few numbers that the compiler keeps in a vector register.
macro_rules! side_by_side {
    ($(#[$attribute:meta])* $name:ident[$count:literal]: $($lane:literal),*) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name([f64; $count]);

        side_by_side!(@operator $name Add add $($lane),*);
        side_by_side!(@operator $name Sub sub $($lane),*);
        side_by_side!(@operator $name Mul mul $($lane),*);
        side_by_side!(@operator $name Div div $($lane),*);

        impl Real for $name {
            #[inline(always)]
            fn splat(value: f64) -> Self {
                Self([value; $count])
            }

            #[inline(always)]
            fn gather(of_lane: impl Fn(usize) -> f64) -> Self {
                Self([$(of_lane($lane)),*])
            }

            #[inline(always)]
            fn lane(&self, lane: usize) -> f64 {
                self.0[lane]
            }

            #[inline(always)]
            fn sqrt(self) -> Self {
                Self([$(self.0[$lane].sqrt()),*])
            }

            #[inline(always)]
            fn abs(self) -> Self {
                Self([$(self.0[$lane].abs()),*])
            }

            #[inline(always)]
            fn if_below(self, other: Self, then: Self, otherwise: Self) -> Self {
                Self([$(self.0[$lane].if_below(other.0[$lane], then.0[$lane], otherwise.0[$lane])),*])
            }
        }
    };
    (@operator $name:ident $operator:ident $method:ident $($lane:literal),*) => {
        impl $operator for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self([$(self.0[$lane].$method(other.0[$lane])),*])
            }
        }
    };
}

side_by_side! {
    /// Two numbers.
    #[repr(align(16))]
    Duo[2]: 0, 1
}

side_by_side! {
    /// Four numbers.
    #[repr(align(32))]
    Quad[4]: 0, 1, 2, 3
}

/// A vector of [`Real`]s.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vector<R> {
    pub x: R,
    pub y: R,
}

impl<R: Real> Vector<R> {
    #[inline(always)]
    pub fn gather(of_lane: impl Fn(usize) -> Vec2) -> Self {
        Self { x: R::gather(|lane| of_lane(lane).x), y: R::gather(|lane| of_lane(lane).y) }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.lane(lane), self.y.lane(lane))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y
    }

    /// The product of two complex numbers.
    #[inline(always)]
    pub fn rotated(self, turn: Self) -> Self {
        Self { x: self.x * turn.x - self.y * turn.y, y: self.x * turn.y + self.y * turn.x }
    }

    /// The complex conjugate.
    #[inline(always)]
    pub fn flipped(self) -> Self {
        Self { x: self.x, y: R::default() - self.y }
    }
}

impl Vector<f64> {
    #[inline(always)]
    pub fn plain(self) -> Vec2 {
        self.lane(0)
    }
}

impl From<Vec2> for Vector<f64> {
    #[inline(always)]
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl<R: Real> Add for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl<R: Real> Sub for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl<R: Real> Mul<R> for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: R) -> Self {
        Self { x: self.x * scale, y: self.y * scale }
    }
}

/// A symmetric 2 × 2 block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block<R> {
    pub xx: R,
    pub xy: R,
    pub yy: R,
}

impl<R: Real> Block<R> {
    #[inline(always)]
    pub fn gather(of_lane: impl Fn(usize) -> Block<f64>) -> Self {
        Self { xx: R::gather(|l| of_lane(l).xx), xy: R::gather(|l| of_lane(l).xy), yy: R::gather(|l| of_lane(l).yy) }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Block<f64> {
        Block { xx: self.xx.lane(lane), xy: self.xy.lane(lane), yy: self.yy.lane(lane) }
    }

    /// `along·nnᵀ + everywhere·I`
    #[inline(always)]
    pub fn new(n: Vector<R>, along: R, everywhere: R) -> Self {
        let scaled = n * along;
        Self { xx: scaled.x * n.x + everywhere, xy: scaled.x * n.y, yy: scaled.y * n.y + everywhere }
    }

    #[inline(always)]
    pub fn plus_diagonal(self, value: R) -> Self {
        Self { xx: self.xx + value, xy: self.xy, yy: self.yy + value }
    }

    #[inline(always)]
    pub fn times(self, v: Vector<R>) -> Vector<R> {
        Vector { x: self.xx * v.x + self.xy * v.y, y: self.xy * v.x + self.yy * v.y }
    }
}

impl Block<f64> {
    /// The symmetric part of `abᵀ`.
    #[inline]
    pub fn symmetric_product(a: Vec2, b: Vec2) -> Self {
        Self { xx: a.x * b.x, xy: 0.5 * (a.x * b.y + a.y * b.x), yy: a.y * b.y }
    }
}

impl<R: Real> Add for Block<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { xx: self.xx + other.xx, xy: self.xy + other.xy, yy: self.yy + other.yy }
    }
}

impl<R: Real> Mul<R> for Block<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: R) -> Self {
        Self { xx: self.xx * scale, xy: self.xy * scale, yy: self.yy * scale }
    }
}
