//! What `shaders/light/lamp.vert` makes the quad of a lamp, or of the sun, from.
//!
//! Every light has a [`Record`]. Unless it is a plain lamp, [`Extras`] follow that.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{DMat2, DVec2};

use crate::base::math::{self, Affine};
use crate::lighting::{Bins, Lamp, Sun, Table, intensity};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    /// In texels of the light map: where a lamp is, or where the sun's table has its origin.
    center: [f32; 2],
    /// In world pixels.
    radius: f32,
    /// A lamp's radius over its height, or the sine of the sun's elevation.
    flatness: f32,
    color: [f32; 3],
    falloff: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Extras {
    /// For a lamp, its direction. For the sun, its direction on the light map, times the cosine of its elevation.
    heading: [f32; 2],
    /// The cosines of the angles at which a cone starts to fade in, and has finished. For the sun, its
    /// [rim](crate::lighting::SunShadows::RIM) in rows.
    cone_or_rim: [f32; 2],
    /// That of its table of faces.
    address: f32,
    /// A lamp's sectors and the radius of its flame, or the sun's columns and rows.
    bins: [f32; 2],
    /// A lamp's picture's template, or how many rows the sun's shadows reach.
    template_or_length: f32,
}

impl Record {
    #[inline]
    pub fn of_lamp(lamp: &Lamp, center: DVec2) -> Self {
        Self {
            center: math::to_f32(center),
            radius: lamp.radius as f32,
            flatness: lamp.radius as f32 / lamp.height.max(0.01) as f32,
            color: intensity(lamp.color, lamp.strength),
            falloff: lamp.falloff as f32,
        }
    }

    /// `to_table` takes the light map's texels to the points of its table.
    pub fn of_sun(sun: &Sun, to_table: &Affine) -> Self {
        Self {
            center: math::to_f32(to_table.inverse().shift),
            radius: 1.0,
            flatness: sun.slope().0 as f32,
            color: intensity(sun.color, sun.strength),
            falloff: 0.0,
        }
    }
}

impl Extras {
    #[inline]
    pub fn of_lamp(lamp: &Lamp, table: Option<Table>, template: u32) -> Self {
        let mut extras = Self { template_or_length: template as f32, ..Self::of_table(table) };
        if lamp.is_cone() || lamp.picture.is_some() {
            extras.heading = math::to_f32(lamp.heading());
            extras.cone_or_rim = lamp.cone_cosines().map(|cosine| cosine as f32);
        }
        extras
    }

    /// `to_texels` takes the world's axes to the light map's.
    pub fn of_sun(sun: &Sun, table: Option<Table>, to_texels: &DMat2) -> Self {
        let heading = (to_texels * sun.heading()).normalize() * sun.slope().1;
        Self { heading: math::to_f32(heading), ..Self::of_table(table) }
    }

    #[inline]
    fn of_table(table: Option<Table>) -> Self {
        let Some(Table { address, bins }) = table else { return Self::zeroed() };
        let extras = Self { address: address as f32, ..Self::zeroed() };
        match bins {
            Bins::Sectors { count, size } => Self { bins: [count as f32, size as f32], ..extras },
            Bins::Boxes { columns, rows, length, rim, .. } => Self {
                cone_or_rim: [rim as f32; 2],
                bins: [columns as f32, rows as f32],
                template_or_length: length as f32,
                ..extras
            },
        }
    }
}
