use nalgebra_glm::DVec2;

use super::RenderTexture;
use crate::art::Image;
use crate::base::{Color, Identity, Vec2Like};

/// A value for [a shader's uniform](super::Shader::set).
///
/// A uniform converts from a number, a `bool`, an array or slice of numbers, a [point](Vec2Like), a
/// [`Color`], or a reference to an [`Image`] or a [`RenderTexture`]. Numbers are converted to the
/// type that the shader declares, and missing components are 0. A colour becomes four numbers from
/// 0 to 1, with premultiplied alpha.
#[derive(Clone, Debug)]
pub struct Uniform(Value);

#[derive(Clone, Debug)]
enum Value {
    /// Up to four numbers, stored with no allocation.
    Few([f64; 4]),
    Many(Box<[f64]>),
    Image(Image),
    Texture(RenderTexture),
}

impl Uniform {
    pub(crate) fn numbers(&self) -> &[f64] {
        match &self.0 {
            Value::Few(numbers) => numbers,
            Value::Many(numbers) => numbers,
            Value::Image(_) | Value::Texture(_) => &[],
        }
    }

    pub(crate) fn image(&self) -> Option<&Image> {
        if let Value::Image(image) = &self.0 { Some(image) } else { None }
    }

    /// The identity of the value's image or render texture.
    pub(crate) fn identity(&self) -> Option<&Identity> {
        match &self.0 {
            Value::Few(_) | Value::Many(_) => None,
            Value::Image(image) => Some(image.identity()),
            Value::Texture(texture) => Some(texture.identity()),
        }
    }
}

impl<T: Copy + Into<f64>> From<&[T]> for Uniform {
    fn from(numbers: &[T]) -> Self {
        let mut numbers = numbers.iter().map(|&number| number.into());
        Self(match numbers.len() {
            ..=4 => Value::Few([(); 4].map(|()| numbers.next().unwrap_or(0.0))),
            _ => Value::Many(numbers.collect()),
        })
    }
}

impl<T: Copy + Into<f64>, const N: usize> From<[T; N]> for Uniform {
    fn from(numbers: [T; N]) -> Self {
        numbers[..].into()
    }
}

macro_rules! from_number {
    ($($type:ty),*) => {$(
        impl From<$type> for Uniform {
            fn from(number: $type) -> Self {
                [number].into()
            }
        }
    )*};
}

from_number!(f64, f32, i32, u32, bool);

/// Converts the [`Vec2Like`] forms other than arrays, which convert above at any length.
macro_rules! from_point {
    ($($type:ty),*) => {$(
        impl From<$type> for Uniform {
            fn from(point: $type) -> Self {
                point.into_glm().as_slice().into()
            }
        }
    )*};
}

from_point!(DVec2, (f64, f64), (f32, f32));
#[cfg(feature = "glam")]
from_point!(glam::DVec2, glam::Vec2);
#[cfg(feature = "mint")]
from_point!(mint::Vector2<f64>, mint::Vector2<f32>, mint::Point2<f64>, mint::Point2<f32>);

impl From<Color> for Uniform {
    fn from(color: Color) -> Self {
        color.premultiplied(1.0).into()
    }
}

impl From<&Image> for Uniform {
    fn from(image: &Image) -> Self {
        Self(Value::Image(image.clone()))
    }
}

impl From<&RenderTexture> for Uniform {
    fn from(texture: &RenderTexture) -> Self {
        Self(Value::Texture(texture.clone()))
    }
}
