//! Joins the parts of a view into as few draw calls as their textures, blend modes and batches
//! allow.

use nalgebra_glm::DVec2;

use super::batches::Place;
use super::pipeline::{MESHES, MeshUniforms};
use super::view::MeshesView;
use super::{Mesh, Part, PartBlend, Texture};
use crate::art::Image;
use crate::base::{Result, math};
use crate::gpu::{
    Blending, DrawCall, Filter, Geometry, GpuAssets, Material, TextureId, TextureSource, Uploader,
};
use crate::layer::shadows::Projector;

pub(super) struct CallList<'a> {
    meshes: &'a MeshesView<'a>,
    material: &'a Material,
    table: TextureId,
    calls: &'a mut Vec<DrawCall>,
    /// The uniforms of the last call.
    uniforms: MeshUniforms,
    quad_count: u32,
    /// The identity of the last image that was looked up, and its texture.
    last_image: Option<(u64, TextureSource)>,
}

/// A part of one copy of a mesh.
pub(super) struct Piece<'a> {
    pub mesh: &'a Mesh,
    pub part: &'a Part,
    pub blend: PartBlend,
    /// Where the copy is drawn, and its offset from the position in the mesh's records.
    pub position: DVec2,
    pub shift: DVec2,
}

impl<'a> CallList<'a> {
    /// `table` is the layer's table, and `first_geometry` is the address of the geometry in it.
    pub fn new(
        meshes: &'a MeshesView<'a>,
        material: &'a Material,
        projector: Option<&Projector>,
        (table, first_geometry): (TextureId, u32),
        calls: &'a mut Vec<DrawCall>,
    ) -> Self {
        let filter = material.sampler.filter;
        let uniforms = MeshUniforms {
            shadow_light: projector
                .map(|projector| projector.uniform(meshes.origin))
                .unwrap_or_default(),
            origin: math::components(meshes.origin).map(|at| math::floor(at) as u32),
            first_geometry,
            copy_shift: [0.0; 2],
            fringe: filter.has_soft_edges().into(),
            is_filtered: (filter != Filter::Nearest).into(),
        };
        Self { meshes, material, table, calls, uniforms, quad_count: 0, last_image: None }
    }

    /// The number of quads in all the calls so far.
    pub fn quad_count(&self) -> u32 {
        self.quad_count
    }

    #[inline]
    pub fn add(
        &mut self,
        piece: &Piece<'_>,
        place: &Place,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<()> {
        let image = match piece.part.texture() {
            Texture::Image(image) => Some(self.texture_of(image, assets, gpu)?),
            Texture::White | Texture::Tile(_) => None,
        };
        if !self.can_extend(piece, place, image) {
            self.start_call(piece, place);
        }
        let call = self.calls.last_mut().expect("one has been started");
        call.end_quad = place.quads.end;
        if image.is_some() {
            call.lookup = image;
            let sampler = &mut call.material.sampler;
            sampler.wraps = piece.part.wraps();
            sampler.has_mips = sampler.filter == Filter::Painted;
        }
        self.quad_count = self.quad_count.saturating_add(place.quads.len() as u32);
        Ok(())
    }

    #[inline]
    fn texture_of(
        &mut self,
        image: &Image,
        assets: &mut GpuAssets,
        gpu: &mut dyn Uploader,
    ) -> Result<TextureSource> {
        let number = image.identity().number();
        if let Some((_, texture)) = self.last_image.filter(|(last, _)| *last == number) {
            return Ok(texture);
        }
        let texture =
            TextureSource::Texture(assets.image_for(image, self.material.sampler.filter, gpu)?);
        self.last_image = Some((number, texture));
        Ok(texture)
    }

    #[inline]
    fn can_extend(&self, piece: &Piece<'_>, place: &Place, image: Option<TextureSource>) -> bool {
        self.calls.last().is_some_and(|last| {
            let has_its_image =
                last.lookup == image && last.material.sampler.wraps == piece.part.wraps();
            last.geometry == Geometry::Indexed { list: place.list }
                && last.end_quad == place.quads.start
                && (has_its_image || image.is_none() || last.lookup.is_none())
                && last.material.blending == self.material_for(piece.blend).blending
                && self.uniforms.copy_shift == math::to_f32(piece.shift)
                && !self.material.reads_backdrop()
        })
    }

    #[inline]
    fn material_for(&self, blend: PartBlend) -> Material {
        let layer = *self.material;
        match blend {
            // With premultiplied alpha, a colour whose alpha is 0 adds under normal blending.
            PartBlend::Normal | PartBlend::Add => layer,
            PartBlend::Screen => Material { blending: Blending::Screen, ..layer },
            // A part that multiplies is unlit, since what it darkens is lit already.
            PartBlend::Multiply => {
                Material { blending: Blending::Multiply, is_lit: false, ..layer }
            }
        }
    }

    fn start_call(&mut self, piece: &Piece<'_>, place: &Place) {
        self.uniforms.copy_shift = math::to_f32(piece.shift);
        let material = self.material_for(piece.blend);
        let geometry = Geometry::Indexed { list: place.list };
        let mut call =
            DrawCall::new(&MESHES, &self.uniforms, geometry, place.quads.clone(), material);
        call.layer_data = Some(self.table);
        if material.reads_backdrop() {
            let from_origin = piece.position - self.meshes.lift(piece.mesh) - self.meshes.origin;
            call.bounds = piece
                .part
                .bounds()
                .map(|own| own.through(&piece.mesh.transform()).moved(from_origin));
        }
        self.calls.push(call);
    }
}
