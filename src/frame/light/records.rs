//! What `shaders/light/lamp.vert` makes the quad of a lamp, or of the sun, from.
//!
//! A plain lamp is a [`LampRecord`], and any other has [`LampExtras`] after that. A [`SunRecord`] is as long as both.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{DMat2, DVec2};

use crate::base::math::{self, Affine};
use crate::lighting::{Bins, Lamp, Sun, Table, intensity};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LampRecord {
    /// In texels of the light map.
    center: [f32; 2],
    /// In world pixels.
    radius: f32,
    /// Its radius over its height.
    flatness: f32,
    color: [f32; 3],
    falloff: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LampExtras {
    /// The unit vector of its direction.
    heading: [f32; 2],
    /// The cosines of the angles at which its cone starts to fade in, and has finished.
    cone: [f32; 2],
    table_address: f32,
    sectors: f32,
    /// The radius of its flame, in world pixels.
    size: f32,
    /// The id of its picture's template.
    template: f32,
}

/// Lengths are in the boxes of the sun's table.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SunRecord {
    /// The texel of the light map at which the table has its origin.
    origin: [f32; 2],
    /// Always 1, since the shader divides points by a lamp's radius.
    radius: f32,
    /// The sine of its elevation.
    height: f32,
    color: [f32; 3],
    padding: f32,
    /// Its direction on the light map, times the cosine of its elevation.
    heading: [f32; 2],
    /// [`RIM`](crate::lighting::SunShadows::RIM).
    rim: f32,
    more_padding: f32,
    table_address: f32,
    columns: f32,
    rows: f32,
    shadow_length: f32,
}

impl LampRecord {
    #[inline]
    pub fn new(lamp: &Lamp, center: DVec2) -> Self {
        Self {
            center: math::to_f32(center),
            radius: lamp.radius as f32,
            flatness: lamp.radius as f32 / lamp.height.max(0.01) as f32,
            color: intensity(lamp.color, lamp.strength),
            falloff: lamp.falloff as f32,
        }
    }
}

impl LampExtras {
    #[inline]
    pub fn new(lamp: &Lamp, table: Option<Table>, template: u32) -> Self {
        let mut extras = Self { template: template as f32, ..Self::zeroed() };
        if lamp.is_cone() || lamp.picture.is_some() {
            extras.heading = math::to_f32(math::heading(lamp.direction));
            extras.cone = lamp.cone_cosines().map(|cosine| cosine as f32);
        }
        if let Some(Table { address, bins: Bins::Sectors { count, size } }) = table {
            extras.table_address = address as f32;
            extras.sectors = count as f32;
            extras.size = size as f32;
        }
        extras
    }
}

impl SunRecord {
    /// `to_table` takes the light map's texels to the table's boxes, and `to_texels` the world's axes to the map's.
    pub fn new(sun: &Sun, table: Option<Table>, to_table: &Affine, to_texels: &DMat2) -> Self {
        let ray = sun.ray();
        let heading =
            (to_texels * ray.xy()).try_normalize(0.0).unwrap_or_default() * ray.xy().norm();
        let mut record = Self {
            origin: math::to_f32(to_table.inverse().shift),
            radius: 1.0,
            height: ray.z as f32,
            color: intensity(sun.color, sun.strength),
            heading: math::to_f32(heading),
            ..Self::zeroed()
        };
        if let Some(Table { address, bins: Bins::Boxes { columns, rows, length, rim, .. } }) = table
        {
            record.rim = rim as f32;
            record.table_address = address as f32;
            record.columns = columns as f32;
            record.rows = rows as f32;
            record.shadow_length = length as f32;
        }
        record
    }
}
