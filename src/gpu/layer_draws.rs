//! What a renderer holds for one layer.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::{DrawCall, DrawsId, Features, Output, TextureId, TextureSpec, TypeMap, Uploader};
use crate::art::{MapKind, MapKinds};
use crate::base::{Rect, Result};

/// One layer's draw calls for the current view, and the state that the layer keeps from one draw to
/// the next.
#[derive(Default)]
pub(crate) struct LayerDraws {
    pub id: DrawsId,
    /// State that belongs to the kind of layer.
    pub state: TypeMap,
    pub textures: OwnedTextures,
    /// The layer point that vertices are relative to. It is near the view, so that they stay
    /// precise as `f32`.
    pub origin: DVec2,
    pub calls: Vec<DrawCall>,
    /// The layer's shadows, if it casts any. The [first calls](Self::silhouette_count) then draw
    /// the silhouettes.
    pub shadows: Option<ShadowCasters>,
    /// For a linked layer, the quads of the calls that draw colour, by rising depth.
    pub depth_runs: Vec<DepthRun>,
    /// The number, as depth runs count quads, of each colour call's first quad. This is empty if
    /// the calls' quads are already consecutive.
    call_starts: Vec<u32>,
    /// The bounding box of each depth run on the target. This is empty unless the link asks for
    /// boxes and the kind of layer can give them.
    pub run_bounds: Vec<Rect>,
    /// Whether any quad in view has a normal map.
    pub has_normal_map: bool,
    /// Whether any quad in view glows, by a glow amount or an emission map.
    pub has_glow: bool,
    /// If the quads are lit at their feet, an upper bound on their height, in layer pixels.
    /// Otherwise 0.
    pub tallest: f64,
}

/// Textures that are deleted along with their layer.
#[derive(Default)]
pub(crate) struct OwnedTextures(Vec<TextureId>);

/// Quads that sort as if their feet were all at one y.
#[derive(Clone, Debug)]
pub(crate) struct DepthRun {
    pub depth: f64,
    pub quads: Range<u32>,
}

/// How silhouettes are merged, blurred and painted before a layer's other calls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShadowCasters {
    /// The shadows' colour, with premultiplied alpha.
    pub color: [f32; 4],
    /// The radius of the blur in physical pixels.
    pub blur: f32,
    /// The greatest lift of a floor that the shadows fall on, in physical pixels.
    pub relief: f32,
}

impl ShadowCasters {
    /// How far outside the viewport a silhouette can be and still affect it, in physical pixels.
    pub fn margin(&self) -> u32 {
        (self.blur.ceil() + self.relief.ceil()) as u32
    }
}

impl LayerDraws {
    pub fn new(id: DrawsId) -> Self {
        Self { id, ..Self::default() }
    }

    /// Clears the calls and everything else that was emitted for the last view.
    pub fn clear(&mut self) {
        self.calls.clear();
        self.shadows = None;
        self.depth_runs.clear();
        self.call_starts.clear();
        self.run_bounds.clear();
        self.has_normal_map = false;
        self.has_glow = false;
        self.tallest = 0.0;
    }

    /// Makes the calls added so far take the light at their quads' feet.
    pub fn light_at_feet(&mut self, tallest: f64) {
        self.tallest = tallest;
        for call in self.colored_calls() {
            call.features = call.features | Features::UPRIGHT;
        }
    }

    /// Records which maps the tiles in view have. Call this after adding the draw calls.
    #[inline]
    pub fn use_maps(&mut self, maps: MapKinds) {
        self.has_normal_map = maps.has(MapKind::Normals);
        if maps.has(MapKind::Emission) {
            self.use_emission_maps();
        }
    }

    /// Makes the calls added so far read emission maps, unless the layer's emission is 0.
    pub fn use_emission_maps(&mut self) {
        let mut has_glow = self.has_glow;
        for call in self.colored_calls().iter_mut().filter(|call| call.material.emission > 0.0) {
            call.features = call.features | Features::EMISSION;
            has_glow = true;
        }
        self.has_glow = has_glow;
    }

    /// Puts a copy of every call added so far at the front, to draw silhouettes.
    pub fn cast_shadows(&mut self, shadows: ShadowCasters) {
        let count = self.calls.len();
        self.calls.extend_from_within(..);
        for call in &mut self.calls[..count] {
            call.material = call.material.for_silhouettes();
        }
        self.shadows = Some(shadows);
    }

    /// How many of the calls draw silhouettes.
    #[inline]
    pub fn silhouette_count(&self) -> usize {
        let is_silhouette = |call: &DrawCall| call.material.output == Output::Coverage;
        if self.shadows.is_some() { self.calls.partition_point(is_silhouette) } else { 0 }
    }

    /// Makes depth runs count quads consecutively through the calls, from 0. Use this when the
    /// calls' quads are scattered in the layer's buffers.
    pub fn number_quads_by_call(&mut self) {
        let mut next = 0u32;
        for call in &self.calls[self.silhouette_count()..] {
            self.call_starts.push(next);
            next = next.saturating_add(call.quads().len() as u32);
        }
    }

    /// Given a range of quads as depth runs count them, calls `tell` with the draw calls that hold
    /// those quads, and with the quads as those calls count them.
    #[inline]
    pub fn for_each_range(
        &self,
        quads: Range<u32>,
        mut tell: impl FnMut(Range<usize>, Range<u32>),
    ) {
        let first = self.silhouette_count();
        let calls = &self.calls[first..];
        if self.call_starts.is_empty() {
            let start = calls.partition_point(|call| call.end_quad <= quads.start);
            let end = calls.partition_point(|call| call.first_quad < quads.end);
            return tell(first + start..first + end, quads);
        }
        let start = self.call_starts.partition_point(|&start| start <= quads.start) - 1;
        let end = self.call_starts.partition_point(|&start| start < quads.end);
        let due = calls[start..end].iter().zip(&self.call_starts[start..end]);
        for (index, (call, &call_start)) in (first + start..).zip(due) {
            let own = |quad: u32| call.first_quad.saturating_add(quad.saturating_sub(call_start));
            tell(index..index + 1, own(quads.start)..own(quads.end));
        }
    }

    fn colored_calls(&mut self) -> &mut [DrawCall] {
        let first = self.silhouette_count();
        &mut self.calls[first..]
    }

    /// Frees the layer's buffers and textures.
    pub fn delete(self, gpu: &mut dyn Uploader) {
        gpu.delete_buffers(self.id);
        for texture in self.textures.0 {
            gpu.delete_texture(texture);
        }
    }
}

impl OwnedTextures {
    pub fn create(&mut self, spec: TextureSpec, gpu: &mut dyn Uploader) -> Result<TextureId> {
        gpu.create_texture(spec).inspect(|texture| self.0.push(*texture))
    }

    pub fn delete(&mut self, texture: TextureId, gpu: &mut dyn Uploader) {
        self.0.retain(|own| *own != texture);
        gpu.delete_texture(texture);
    }
}
