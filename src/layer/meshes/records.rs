//! The layer's table of [`PartRecord`]s, which has one for each slot.

use super::pipeline::PartRecord;
use super::view::MeshesView;
use super::{Mesh, Part, PartBlend, Texture};
use crate::art::MapKinds;
use crate::base::{Result, math};
use crate::gpu::{Band, DataTexture, GpuAssets, Layout, TemplateKey, TextureId, Trim, Upload};

use nalgebra_glm::DVec2;

#[derive(Default)]
pub(super) struct Records {
    all: Vec<PartRecord>,
    texture: DataTexture,
}

impl Records {
    #[inline]
    pub fn set(&mut self, slot: usize, record: PartRecord) {
        if slot >= self.all.len() {
            self.all.resize(slot + 1, PartRecord::default());
        } else if bytemuck::bytes_of(&self.all[slot]) == bytemuck::bytes_of(&record) {
            return;
        }
        self.all[slot] = record;
        self.texture.outdate(slot * PartRecord::TEXELS..(slot + 1) * PartRecord::TEXELS);
    }

    pub fn upload(&mut self, upload: &mut Upload<'_>) -> Result<TextureId> {
        self.texture.update(&[Band::of(bytemuck::cast_slice(&self.all))], upload)
    }
}

impl PartRecord {
    /// What all the parts of a mesh share, if it is drawn at a position.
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

    /// The same for one of those parts, whose tile it loads. It adds the maps that the tile has to `maps`.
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
