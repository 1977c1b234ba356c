//! Conversions between [`Vec2`] and the vectors of other crates.

use super::vec2::Vec2;

macro_rules! convert {
    ($($other:ty: $scalar:ty),*) => {$(
        impl From<$other> for Vec2 {
            fn from(vector: $other) -> Self {
                [vector.x, vector.y].into()
            }
        }

        impl From<Vec2> for $other {
            fn from(vector: Vec2) -> Self {
                <[$scalar; 2]>::from(vector).into()
            }
        }
    )*};
}

#[cfg(feature = "glam")]
convert!(glam::Vec2: f32, glam::DVec2: f64);
#[cfg(feature = "mint")]
convert!(mint::Vector2<f32>: f32, mint::Vector2<f64>: f64, mint::Point2<f32>: f32, mint::Point2<f64>: f64);
