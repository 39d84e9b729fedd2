//! Arithmetic on points and offsets. It overflows as `i64` does.

use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use crate::{Offset, Point};

/// Moving by an offset, and scaling about the origin.
macro_rules! arithmetic {
    ($name:ident, $first:ident, $second:ident) => {
        impl Add<Offset> for $name {
            type Output = Self;

            #[inline]
            fn add(self, offset: Offset) -> Self {
                Self::new(self.$first + offset.dx, self.$second + offset.dy)
            }
        }

        impl Sub<Offset> for $name {
            type Output = Self;

            #[inline]
            fn sub(self, offset: Offset) -> Self {
                Self::new(self.$first - offset.dx, self.$second - offset.dy)
            }
        }

        impl Mul<i64> for $name {
            type Output = Self;

            #[inline]
            fn mul(self, factor: i64) -> Self {
                Self::new(self.$first * factor, self.$second * factor)
            }
        }

        impl Mul<$name> for i64 {
            type Output = $name;

            #[inline]
            fn mul(self, pair: $name) -> $name {
                pair * self
            }
        }

        impl Neg for $name {
            type Output = Self;

            #[inline]
            fn neg(self) -> Self {
                Self::new(-self.$first, -self.$second)
            }
        }

        impl AddAssign<Offset> for $name {
            #[inline]
            fn add_assign(&mut self, offset: Offset) {
                *self = *self + offset;
            }
        }

        impl SubAssign<Offset> for $name {
            #[inline]
            fn sub_assign(&mut self, offset: Offset) {
                *self = *self - offset;
            }
        }

        impl MulAssign<i64> for $name {
            #[inline]
            fn mul_assign(&mut self, factor: i64) {
                *self = *self * factor;
            }
        }
    };
}

arithmetic!(Point, x, y);
arithmetic!(Offset, dx, dy);

impl Sub for Point {
    type Output = Offset;

    #[inline]
    fn sub(self, other: Self) -> Offset {
        Offset::new(self.x - other.x, self.y - other.y)
    }
}
