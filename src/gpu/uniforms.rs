//! Blocks of uniforms, each declared once for Rust and for GLSL.
//!
//! ```text
//! uniforms! {
//!     struct Wave { height: f32, direction: [f32; 2], }
//! }
//! ```
//!
//! gives a Rust struct, and the shaders of a pipeline that names it can read a `float u_height` and
//! a `vec2 u_direction`. A field that is itself a block becomes a GLSL struct.
//!
//! A block is sent with one OpenGL call, as one array of `uvec4`. Each name is a macro that picks
//! its words out of that array. The array is a plain uniform, since a uniform buffer would be more
//! of the host's state to change.

use bytemuck::Pod;

#[derive(Debug)]
pub(crate) struct BlockLayout {
    pub name: &'static str,
    pub fields: &'static [Field],
    /// The block's size, in 32-bit words.
    pub words: usize,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: &'static str,
    pub glsl_type: GlslType,
    /// The offset from the start of the block, in 32-bit words.
    pub offset: usize,
    pub words: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum GlslType {
    Uint,
    Uvec2,
    Float,
    Vec2,
    Vec3,
    Vec4,
    Mat2,
    Mat3x2,
    Struct(&'static BlockLayout),
}

/// A Rust type that a uniform can have.
pub(crate) trait UniformType: Pod {
    const GLSL_TYPE: GlslType;
}

/// A struct that [`uniforms`] has declared.
pub(crate) trait UniformBlock: Pod {
    const LAYOUT: &'static BlockLayout;

    #[inline]
    fn words(&self) -> &[u32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }
}

macro_rules! uniform_types {
    ($($type:ty => $glsl:ident,)*) => {$(
        impl UniformType for $type {
            const GLSL_TYPE: GlslType = GlslType::$glsl;
        }
    )*};
}

// Matrices are column-major.
uniform_types! {
    u32 => Uint,
    [u32; 2] => Uvec2,
    f32 => Float,
    [f32; 2] => Vec2,
    [f32; 3] => Vec3,
    [f32; 4] => Vec4,
    [[f32; 2]; 2] => Mat2,
    [f32; 6] => Mat3x2,
}

impl<B: UniformBlock> UniformType for B {
    const GLSL_TYPE: GlslType = GlslType::Struct(B::LAYOUT);
}

macro_rules! uniforms {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C, align(4))]
        pub(crate) struct $name {$(
            $(#[$doc])*
            pub $field: $type,
        )*}

        impl $crate::gpu::UniformBlock for $name {
            const LAYOUT: &'static $crate::gpu::BlockLayout = &$crate::gpu::BlockLayout {
                name: stringify!($name),
                words: size_of::<$name>() / 4,
                fields: &[$($crate::gpu::Field {
                    name: stringify!($field),
                    glsl_type: <$type as $crate::gpu::UniformType>::GLSL_TYPE,
                    offset: std::mem::offset_of!($name, $field) / 4,
                    words: size_of::<$type>() / 4,
                },)*],
            };
        }
    )*};
}

pub(crate) use uniforms;
