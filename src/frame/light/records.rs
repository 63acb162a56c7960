//! The records from which `shaders/light/lamp.vert` builds the quad of a lamp or of the sun.
//!
//! A plain lamp is one [`LampRecord`]. Any other lamp has a [`LampExtras`] after its record. A
//! [`SunRecord`] is as long as the two together.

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
    /// The lamp's radius divided by its height.
    flatness: f32,
    color: [f32; 3],
    falloff: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LampExtras {
    /// The lamp's direction, as a unit vector.
    heading: [f32; 2],
    /// The cosines of the angles at which the cone's edge starts and finishes fading in.
    cone: [f32; 2],
    table_address: f32,
    sectors: f32,
    /// The radius of the lamp's flame, in world pixels.
    size: f32,
    /// The template id of the lamp's picture.
    template: f32,
}

/// The sun's record. Lengths are measured in boxes of the sun's table of faces.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SunRecord {
    /// The texel of the light map at which the table has its origin.
    origin: [f32; 2],
    /// Always 1, since the shader divides points by a lamp's radius.
    radius: f32,
    /// The sine of the sun's elevation.
    height: f32,
    color: [f32; 3],
    padding: f32,
    /// The sun's direction on the light map, times the cosine of its elevation.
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
    /// `to_table` maps the light map's texels to the table's boxes. `to_texels` maps world vectors
    /// to the light map's texels.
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
