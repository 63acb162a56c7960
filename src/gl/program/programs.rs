//! A renderer's shader programs, grouped in *families*: one for the built-in programs, and one for
//! each custom shader. Custom shaders with the same source share a family.

use rustc_hash::FxHashMap;

use super::linked::Program;
use super::variants::Variants;
use crate::base::{Error, Result, Watchlist};
use crate::effect::Shader;
use crate::frame::ProgramNeed;
use crate::gl::context::refused;
use crate::gl::state::State;
use crate::gpu::{Features, Pipeline};

/// The index of the family that has no custom shader.
const BUILT_IN: usize = 0;

pub(crate) struct Programs {
    families: Vec<Family>,
    /// Each custom shader's family, by the shader's identity and by its source.
    by_shader: FxHashMap<u64, usize>,
    by_text: FxHashMap<String, usize>,
    shaders: Watchlist,
    /// The programs that the next draw must link (`due`), and those that `Renderer::prepare` is
    /// linking (`ahead`). Each entry is the index of a family, and an index within that family.
    due: Vec<(usize, usize)>,
    ahead: Vec<(usize, usize)>,
}

/// How soon programs are needed. A loading screen's own draws must not wait for the programs of the
/// scene that it is preparing.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Urgency {
    Ahead,
    Now,
}

/// A [`ProgramNeed`] whose programs have already been queued.
struct KnownNeed {
    first: &'static Pipeline,
    count: usize,
    specializations: Features,
    urgency: Urgency,
}

#[derive(Default)]
struct Family {
    variants: Variants,
    needs: Vec<KnownNeed>,
    /// How many shaders use the family. At 0, its slot can be reused.
    users: usize,
}

impl Default for Programs {
    fn default() -> Self {
        Self {
            families: vec![Family { users: 1, ..Family::default() }],
            by_shader: FxHashMap::default(),
            by_text: FxHashMap::default(),
            shaders: Watchlist::default(),
            due: Vec::new(),
            ahead: Vec::new(),
        }
    }
}

impl Programs {
    /// Queues the programs of a need for linking, unless they are already queued or linked.
    #[inline]
    pub fn want(&mut self, need: ProgramNeed<'_>, urgency: Urgency) {
        let family = need.shader.map_or(BUILT_IN, |shader| self.family_of(shader));
        let covers_need = |known: &KnownNeed| {
            std::ptr::eq(known.first, need.pipelines[0])
                && (known.count, known.specializations)
                    == (need.pipelines.len(), need.specializations)
                && known.urgency >= urgency
        };
        if !self.families[family].needs.iter().any(covers_need) {
            self.add_need(family, need, urgency);
        }
    }

    /// Links all the programs that are due, in parallel if the driver can.
    #[inline]
    pub fn link_due(&mut self, state: &mut State<'_>) {
        for &(family, index) in &self.due {
            self.families[family].variants.start(state, index);
        }
        for (family, index) in self.due.drain(..) {
            _ = self.families[family].variants.finish(state, index);
        }
    }

    /// How many programs `Renderer::prepare` has still to link.
    pub fn left_ahead(&self) -> usize {
        self.ahead.len()
    }

    /// Starts or finishes one of the programs in `ahead`, skipping any that the driver is still
    /// busy with. Returns whether it did either.
    pub fn link_ahead(&mut self, state: &mut State<'_>) -> bool {
        for at in 0..self.ahead.len() {
            let (family, index) = self.ahead[at];
            let variants = &mut self.families[family].variants;
            if variants.start(state, index) {
                return true;
            }
            if !variants.is_busy(state, index) {
                _ = variants.finish(state, index);
                self.ahead.remove(at);
                return true;
            }
        }
        false
    }

    /// Binds the pipeline's cheapest program that has `features`. If the custom `shader` fails to
    /// compile, this falls back to the built-in program, and stores the error in `shader_failure`
    /// if that is empty.
    #[inline]
    pub fn select(
        &mut self,
        state: &mut State<'_>,
        pipeline: &'static Pipeline,
        features: Features,
        shader: Option<&Shader>,
        shader_failure: &mut Option<Error>,
    ) -> Result<&mut Program> {
        let shader = shader.filter(|_| pipeline.specializations.contains(Features::CUSTOM));
        let custom = shader.and_then(|shader| {
            let family = self.family_of(shader);
            let variants = &mut self.families[family].variants;
            let index = variants.want(pipeline, pipeline.program_for(features | Features::CUSTOM));
            let failure = variants.finish(state, index).err();
            failure
                .inspect(|log| _ = shader_failure.get_or_insert_with(|| shader.failure(log)))
                .is_none()
                .then_some((family, index))
        });
        let (family, index) = custom.unwrap_or_else(|| {
            (
                BUILT_IN,
                self.families[BUILT_IN].variants.want(pipeline, pipeline.program_for(features)),
            )
        });
        let program = (self.families[family].variants.finish(state, index)).map_err(|log| {
            refused(format_args!(
                "the driver cannot compile the shaders for {}: {log}",
                pipeline.name
            ))
        })?;
        state.use_program(program.name);
        Ok(program)
    }

    /// Deletes the programs that only dropped shaders used.
    #[inline]
    pub fn free_dropped(&mut self, state: &mut State<'_>) {
        self.shaders.poll(|shader| {
            let Some(index) = self.by_shader.remove(&shader) else { return };
            self.families[index].users -= 1;
            if self.families[index].users == 0 {
                let variants = std::mem::take(&mut self.families[index]).variants;
                self.by_text.remove(variants.custom.as_deref().unwrap_or_default());
                self.ahead.retain(|(family, _)| *family != index);
                variants.delete(state);
            }
        });
    }

    pub fn delete(self, state: &mut State<'_>) {
        for family in self.families {
            family.variants.delete(state);
        }
    }

    #[cold]
    fn add_need(&mut self, family: usize, need: ProgramNeed<'_>, urgency: Urgency) {
        let ProgramNeed { pipelines, specializations, .. } = need;
        self.families[family].needs.push(KnownNeed {
            first: pipelines[0],
            count: pipelines.len(),
            specializations,
            urgency,
        });
        let queue = if urgency == Urgency::Now { &mut self.due } else { &mut self.ahead };
        for &pipeline in pipelines {
            for features in need.programs(pipeline) {
                let family = if features.contains(Features::CUSTOM) { family } else { BUILT_IN };
                let variants = &mut self.families[family].variants;
                let index = variants.want(pipeline, features);
                if !variants.is_settled(index) && !queue.contains(&(family, index)) {
                    queue.push((family, index));
                }
            }
        }
    }

    fn family_of(&mut self, shader: &Shader) -> usize {
        *self.by_shader.entry(shader.identity().number()).or_insert_with(|| {
            let index = *self.by_text.entry(shader.text().to_owned()).or_insert_with(|| {
                let free = self
                    .families
                    .iter()
                    .position(|family| family.users == 0)
                    .unwrap_or(self.families.len());
                self.families.resize_with(self.families.len().max(free + 1), Family::default);
                self.families[free].variants = Variants::with_custom(shader.text());
                free
            });
            self.families[index].users += 1;
            self.shaders.add(shader.identity());
            index
        })
    }
}
