//! Conversions between a game's own vector types and this crate's, for points, sizes and factors.

use nalgebra_glm::{DVec2, Scalar, TVec2};

/// Any type that this crate accepts as a 2D vector. `T` is `f64` for a point, `i32` for a cell and
/// `u32` for a size in pixels.
///
/// Arrays, tuples and [`glm`](crate::glm)'s vectors implement this trait. So do glam's and mint's
/// vectors, with the features of those names. A point may be of `f32` as well as `f64`, except for
/// a glm vector of `f32`, on which you must call `cast()`.
///
/// ```
/// use multiplane::{Convert, Rect, glm::vec2};
///
/// let rect = Rect::new((1.0f32, 2.0f32), vec2(5.0, 4.0));
/// assert_eq!(rect.center().to::<[f32; 2]>(), [3.0, 3.0]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an x and a y of `{T}`",
    label = "give `[x, y]`, `(x, y)` or a vector here",
    note = "a point takes `f32` or `f64`, a cell takes `i32`, and a size in pixels takes `u32`",
    note = "for one of glm's vectors of another type, call `cast()`",
    note = "for glam's or mint's vectors, turn on multiplane's feature of that name"
)]
pub trait Vec2Like<T: Scalar = f64>: Sized {
    /// Converts to the glm vector that this crate works in.
    fn into_glm(self) -> TVec2<T>;

    /// Converts from a glm vector.
    fn from_glm(vector: TVec2<T>) -> Self;
}

/// A factor such as a zoom or a scale: one number for both axes, as in `2.0`, or [one for each
/// axis](Vec2Like), as in `[2.0, 1.0]`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is neither a number nor an x and a y of `f32` or `f64`",
    label = "give `2.0`, `[x, y]`, `(x, y)` or a vector here",
    note = "for glam's or mint's vectors, turn on multiplane's feature of that name"
)]
pub trait PerAxis {
    /// Converts to a vector with the factor for each axis.
    fn into_axes(self) -> DVec2;
}

/// Converts a vector that this crate has returned to the game's own [vector type](Vec2Like).
pub trait Convert<T: Scalar> {
    /// Converts the vector to a `V`, as in `position.to::<[f32; 2]>()`.
    fn to<V: Vec2Like<T>>(self) -> V;
}

impl<T: Scalar> Convert<T> for TVec2<T> {
    #[inline]
    fn to<V: Vec2Like<T>>(self) -> V {
        V::from_glm(self)
    }
}

#[diagnostic::do_not_recommend]
impl<V: Vec2Like> PerAxis for V {
    #[inline(always)]
    fn into_axes(self) -> DVec2 {
        self.into_glm()
    }
}

impl PerAxis for f64 {
    #[inline(always)]
    fn into_axes(self) -> DVec2 {
        DVec2::new(self, self)
    }
}

impl PerAxis for f32 {
    #[inline(always)]
    fn into_axes(self) -> DVec2 {
        f64::from(self).into_axes()
    }
}

/// Implements [`Vec2Like`] for types that convert to and from an array of two `$own`.
macro_rules! like_arrays {
    ($own:ty as $scalar:ty: $($form:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl Vec2Like<$scalar> for $form {
            #[inline(always)]
            fn into_glm(self) -> TVec2<$scalar> {
                let [x, y]: [$own; 2] = self.into();
                TVec2::new(x as $scalar, y as $scalar)
            }

            #[inline(always)]
            fn from_glm(vector: TVec2<$scalar>) -> Self {
                let [x, y] = vector.data.0[0];
                [x as $own, y as $own].into()
            }
        }
    )+};
}

/// Implements [`Vec2Like`] for glm's vectors, arrays, tuples and mint's types. Vectors and arrays
/// are used in hot loops, so their conversions make no call in an unoptimised build.
macro_rules! plain_forms {
    ($($scalar:ty),+) => {$(
        #[diagnostic::do_not_recommend]
        impl Vec2Like<$scalar> for TVec2<$scalar> {
            #[inline(always)]
            fn into_glm(self) -> Self {
                self
            }

            #[inline(always)]
            fn from_glm(vector: Self) -> Self {
                vector
            }
        }

        #[diagnostic::do_not_recommend]
        impl Vec2Like<$scalar> for [$scalar; 2] {
            #[inline(always)]
            fn into_glm(self) -> TVec2<$scalar> {
                TVec2::new(self[0], self[1])
            }

            #[inline(always)]
            fn from_glm(vector: TVec2<$scalar>) -> Self {
                vector.data.0[0]
            }
        }

        like_arrays!($scalar as $scalar: ($scalar, $scalar));
        #[cfg(feature = "mint")]
        like_arrays!($scalar as $scalar: mint::Vector2<$scalar>, mint::Point2<$scalar>);
    )+};
}

plain_forms!(f64, i32, u32);
// With glm's vector of `f32` among these, the type of `size.cast()` could not be inferred in an
// argument.
like_arrays!(f32 as f64: [f32; 2], (f32, f32));
#[cfg(feature = "mint")]
like_arrays!(f32 as f64: mint::Vector2<f32>, mint::Point2<f32>);

#[cfg(feature = "glam")]
mod for_glam {
    use super::{TVec2, Vec2Like};

    like_arrays!(f32 as f64: glam::Vec2);
    like_arrays!(f64 as f64: glam::DVec2);
    like_arrays!(i32 as i32: glam::IVec2);
    like_arrays!(u32 as u32: glam::UVec2);
}
