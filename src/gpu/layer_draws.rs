//! What a renderer holds for one layer.

use std::ops::Range;

use nalgebra_glm::DVec2;

use super::{DrawCall, DrawsId, Features, Output, TextureId, TextureSpec, TypeMap, Uploader};
use crate::art::{MapKind, MapKinds};
use crate::base::{Rect, Result};

/// The draw calls of one layer in the view that is being drawn, and what it keeps from one draw to the next.
#[derive(Default)]
pub(crate) struct LayerDraws {
    pub id: DrawsId,
    /// Whatever the layer's kind wants to remember.
    pub state: TypeMap,
    pub textures: OwnedTextures,
    /// The layer point that vertices count from. It is near the view, so they fit in `f32`.
    pub origin: DVec2,
    pub calls: Vec<DrawCall>,
    /// If there are any, the [first calls](Self::silhouette_count) draw their silhouettes.
    pub shadows: Option<ShadowCasters>,
    /// The quads of its other calls by rising depth, if its layer is linked.
    pub depth_runs: Vec<DepthRun>,
    /// Empty if those calls' quads follow each other. Otherwise the depth runs count quads on through the calls, and this
    /// has the number at which each call starts.
    call_starts: Vec<u32>,
    /// The box around each depth run on the target, if its link asks for that and its kind can tell.
    pub run_bounds: Vec<Rect>,
    /// Whether any quad in view has a normal map.
    pub has_normal_map: bool,
    /// Whether any glows, by an amount or by an emission map.
    pub has_glow: bool,
    /// If its quads are lit at their feet, a bound on how tall they are, in layer pixels. Otherwise 0.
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
    /// Premultiplied.
    pub color: [f32; 4],
    /// The radius of the blur in physical pixels.
    pub blur: f32,
    /// How many physical pixels a floor that they fall on may be lifted by.
    pub relief: f32,
}

impl ShadowCasters {
    /// From how many physical pixels outside the picture they may come into it.
    pub fn margin(&self) -> u32 {
        (self.blur.ceil() + self.relief.ceil()) as u32
    }
}

impl LayerDraws {
    pub fn new(id: DrawsId) -> Self {
        Self { id, ..Self::default() }
    }

    /// Forgets the last view.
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

    /// Has the calls that have been added take the light at their quads' feet.
    pub fn light_at_feet(&mut self, tallest: f64) {
        self.tallest = tallest;
        for call in self.colored_calls() {
            call.features = call.features | Features::UPRIGHT;
        }
    }

    /// Notes which maps the tiles in view have. It must come after the calls have been added.
    #[inline]
    pub fn use_maps(&mut self, maps: MapKinds) {
        self.has_normal_map = maps.has(MapKind::Normals);
        if maps.has(MapKind::Emission) {
            self.use_emission_maps();
        }
    }

    /// Has the calls that have been added read emission maps, unless the layer has turned those off.
    pub fn use_emission_maps(&mut self) {
        let mut has_glow = self.has_glow;
        for call in self.colored_calls().iter_mut().filter(|call| call.material.emission > 0.0) {
            call.features = call.features | Features::EMISSION;
            has_glow = true;
        }
        self.has_glow = has_glow;
    }

    /// Has all the calls that have been added draw their silhouettes first.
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

    /// For calls whose quads lie anywhere in the layer's buffers: has the depth runs count the first call's quads from 0, and
    /// go on from there through the others.
    pub fn number_quads_by_call(&mut self) {
        let mut next = 0u32;
        for call in &self.calls[self.silhouette_count()..] {
            self.call_starts.push(next);
            next = next.saturating_add(call.quads().len() as u32);
        }
    }

    /// Tells of the calls that draw the quads of some depth runs, and of those quads as the calls count them.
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

    /// Frees all that the GPU has of it.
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
