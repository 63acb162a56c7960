//! The layer's table, a data texture: a [`PartRecord`] for each slot, and then the *geometry*,
//! where each slot has its positions and its [mitres](super::pipeline::Mitre).
//!
//! The plain way is to keep positions in the vertex buffer with the other attributes. But skeletal
//! animation usually changes only positions, which are a third of a vertex. Uploading them alone
//! makes 300 skeletons several times as quick to submit.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::pipeline::PartRecord;
use super::view::MeshesView;
use super::{Mesh, Part, PartBlend, Texture};
use crate::art::MapKinds;
use crate::base::{Result, math};
use crate::gpu::{
    Band, DataTexel, DataTexture, GpuAssets, Layout, TemplateKey, TextureId, Trim, Upload,
};

#[derive(Default)]
pub(super) struct Table {
    records: Vec<PartRecord>,
    geometry: Vec<DataTexel>,
    first_geometry: usize,
    texture: DataTexture,
}

impl Table {
    /// The address of the geometry. It is valid once the records have been set.
    pub fn first_geometry(&self) -> u32 {
        self.first_geometry as u32
    }

    #[inline]
    pub fn set_record(&mut self, slot: usize, record: PartRecord) {
        let addresses = slot * PartRecord::TEXELS..(slot + 1) * PartRecord::TEXELS;
        if slot >= self.records.len() {
            // The records in between have never been uploaded, whatever the texture holds there.
            self.texture.outdate(self.records.len() * PartRecord::TEXELS..addresses.start);
            self.records.resize(slot + 1, PartRecord::default());
            if addresses.end > self.first_geometry {
                self.first_geometry = (2 * addresses.end).next_multiple_of(DataTexture::ROW);
                self.texture
                    .outdate(self.first_geometry..self.first_geometry + self.geometry.len());
            }
        } else if bytemuck::bytes_of(&self.records[slot]) == bytemuck::bytes_of(&record) {
            return;
        }
        self.records[slot] = record;
        self.texture.outdate(addresses);
    }

    /// A range of the geometry for writing, which is marked for upload.
    #[inline]
    pub fn geometry_mut(&mut self, texels: Range<usize>) -> &mut [DataTexel] {
        self.geometry.resize(self.geometry.len().max(texels.end), DataTexel::default());
        self.texture.outdate(self.first_geometry + texels.start..self.first_geometry + texels.end);
        &mut self.geometry[texels]
    }

    pub fn upload(&mut self, upload: &mut Upload<'_>) -> Result<TextureId> {
        let records = Band::of(bytemuck::cast_slice(&self.records));
        let geometry = Band { address: self.first_geometry, ..Band::of(&self.geometry) };
        self.texture.update_in_part(&[records, geometry], upload)
    }
}

impl PartRecord {
    /// The fields that all parts of a mesh share, for the mesh drawn at `position`.
    #[inline]
    pub fn of_mesh(mesh: &Mesh, position: DVec2, meshes: &MeshesView<'_>) -> Self {
        let whole = math::components(position).map(math::floor);
        Self {
            linear: math::columns(mesh.transform().linear),
            whole_position: whole.map(|at| at as u32),
            fraction: [0, 1].map(|axis| (position[axis] - whole[axis] as f64) as f32),
            tint: mesh
                .tint()
                .premultiplied(mesh.opacity())
                .map(|channel| (channel * 255.0 + 0.5) as u8),
            art: if mesh.casts_shadow() { Self::CASTS_SHADOW } else { 0 },
            glow: if mesh.glow() > 0.0 { mesh.glow().min(1.0) as f32 } else { 0.0 },
            shader_params: mesh.shader_params().cast().into(),
            lift: meshes.lift(mesh).y as f32,
        }
    }

    /// Completes the record for one part. Loads the part's tile, if any, and adds the kinds of map
    /// that the tile has to `maps`.
    #[inline]
    pub fn for_part(
        self,
        part: &Part,
        blend: PartBlend,
        trim: Trim,
        assets: &mut GpuAssets,
        maps: &mut MapKinds,
    ) -> Self {
        let texture = match part.texture() {
            Texture::White => 0,
            Texture::Image(_) => Self::HAS_IMAGE,
            Texture::Tile(tile) => {
                let key = TemplateKey { tile: tile.key(), layout: Layout::Panel, trim };
                let (template, loaded) = assets.load(key, tile, |frame| tile.in_box(frame));
                *maps |= loaded.maps;
                template
            }
        };
        let [across, down] = [0, 1].map(|axis| Self::WRAPS[axis] * u32::from(part.wraps()[axis]));
        let shadow = if part.blend() == PartBlend::Normal { self.art } else { 0 };
        Self { art: shadow | texture | across | down | (blend as u32) << Self::BLEND_AT, ..self }
    }
}
