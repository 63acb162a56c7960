//! Lists the programs that a scene may come to need, so that they are linked when a layer or effect
//! first appears, and not when one of its settings changes in play.

use super::composite::effects::pipelines_of;
use super::composite::pipeline::{BLUR, COMPOSITE};
use super::light::pipeline::LAMPS;
use crate::camera::Camera;
use crate::effect::{Effect, Shader};
use crate::gpu::{Blend, Features, Pipeline};
use crate::scene::Scene;

/// A set of programs: all the variants of some pipelines, with and without each specialisation.
#[derive(Clone, Copy)]
pub(crate) struct ProgramNeed<'a> {
    pub pipelines: &'a [&'static Pipeline],
    /// The specialisations that the filter and the blend mode need. A layer's calls may do without
    /// `SMOOTH` or `BACKDROP` in some views, so both forms are linked.
    pub specializations: Features,
    pub shader: Option<&'a Shader>,
}

impl ProgramNeed<'_> {
    /// The programs of the passes that no layer owns: lamps, shadows, groups, pixelation and the
    /// background.
    #[inline]
    pub(super) fn passes(specializations: Features) -> Self {
        static PASSES: [&Pipeline; 3] = [&COMPOSITE, &BLUR, &LAMPS];
        Self { pipelines: &PASSES, specializations, shader: None }
    }

    /// The features of each program of a pipeline.
    pub fn programs(&self, pipeline: &'static Pipeline) -> impl Iterator<Item = Features> + use<> {
        let wanted = self.specializations;
        let always =
            wanted.within(Features::PAINTED) | Features::CUSTOM.when(self.shader.is_some());
        [
            Features::NONE,
            Features::SMOOTH,
            Features::BACKDROP,
            Features::SMOOTH | Features::BACKDROP,
        ]
        .into_iter()
        .filter(move |choice| wanted.within(pipeline.specializations).contains(*choice))
        .flat_map(move |choice| pipeline.programs(choice | always))
    }
}

/// Calls `tell` with each set of programs that a scene's layers, its groups and the camera need.
/// Layers that are hidden or out of view count too.
#[inline]
pub(crate) fn for_each_program_need(
    scene: &Scene,
    camera: &Camera,
    mut tell: impl FnMut(ProgramNeed<'_>),
) {
    // A scene can gain a lamp, a shadow or a pixelated camera at any time, so the passes for those
    // come with the first layer that uses the built-in programs, if nothing has asked for them
    // sooner.
    let mut needs_passes =
        scene.lighting().is_on() || !scene.groups().is_empty() || camera.is_pixelated();
    let mut composites = Features::NONE;
    for layer in (0..scene.layer_count()).map(|place| scene.layer_at(place)) {
        let settings = layer.settings();
        let specializations = settings.filter.features() | features_of(settings.blend);
        needs_passes |= settings.shader.is_none() || specializations != Features::NONE;
        composites = composites | specializations;
        tell(ProgramNeed {
            pipelines: layer.drawable().pipelines(),
            specializations,
            shader: settings.shader.as_ref(),
        });
    }
    for effect in scene.groups().iter().flat_map(|group| &group.effects).chain(camera.effects()) {
        for_each_need_of_effect(effect, &mut tell);
        needs_passes = true;
    }
    if needs_passes {
        let specializations =
            scene.groups().iter().fold(composites, |all, group| all | features_of(group.blend));
        tell(ProgramNeed::passes(specializations));
    }
}

pub(super) fn for_each_need_of_effect(effect: &Effect, mut tell: impl FnMut(ProgramNeed<'_>)) {
    let shader = if let Effect::Shader(shader) = effect { Some(shader) } else { None };
    for pipeline in pipelines_of(effect) {
        tell(ProgramNeed { pipelines: &[pipeline], specializations: Features::NONE, shader });
    }
}

#[inline]
fn features_of(blend: Blend) -> Features {
    Features::BACKDROP.when(blend.blending(false).in_shader().is_some())
}
