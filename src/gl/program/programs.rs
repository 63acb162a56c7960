//! A renderer's programs, each compiled when it is first needed.

use rustc_hash::FxHashMap;

use super::link::Program;
use super::variant::Variant;
use crate::base::{Result, Watchlist};
use crate::effect::Shader;
use crate::gl::context::refused;
use crate::gl::state::State;

#[derive(Default)]
pub(crate) struct Programs {
    own: Variants,
    /// By the number of a game's shader. One that has failed is not tried again.
    custom: FxHashMap<u64, (Variants, Result<()>)>,
    shaders: Watchlist,
}

#[derive(Default)]
struct Variants(Vec<(Variant, Program)>);

impl Programs {
    /// Puts a program in use. It fails with [`ErrorKind::Shader`](crate::ErrorKind::Shader) if the fault
    /// is in the game's function.
    #[inline]
    pub fn select(
        &mut self,
        state: &mut State<'_>,
        variant: Variant,
        shader: Option<&Shader>,
    ) -> Result<&mut Program> {
        let Some(shader) = shader else {
            let selected = self.own.select(state, variant, None);
            return selected
                .map_err(|log| refused(format_args!("the driver cannot compile a shader: {log}")));
        };
        let (variants, outcome) =
            self.custom.entry(shader.identity().number()).or_insert_with(|| {
                self.shaders.add(shader.identity());
                (Variants::default(), Ok(()))
            });
        outcome.clone()?;
        let selected = variants.select(state, variant, Some(shader.text()));
        selected
            .map_err(|log| shader.failure(&log))
            .inspect_err(|error| *outcome = Err(error.clone()))
    }

    #[inline]
    pub fn free_dropped(&mut self, state: &mut State<'_>) {
        self.shaders.poll(|shader| {
            if let Some((variants, _)) = self.custom.remove(&shader) {
                variants.delete(state);
            }
        });
    }

    pub fn delete(self, state: &mut State<'_>) {
        for variants in self.custom.into_values().map(|(variants, _)| variants).chain([self.own]) {
            variants.delete(state);
        }
    }
}

impl Variants {
    #[inline]
    fn select(
        &mut self,
        state: &mut State<'_>,
        variant: Variant,
        custom: Option<&str>,
    ) -> Result<&mut Program, String> {
        let at = self.0.iter().position(|(known, _)| *known == variant).unwrap_or(self.0.len());
        if at == self.0.len() {
            self.0.push((variant, Program::new(state, variant, custom)?));
        }
        state.use_program(self.0[at].1.name);
        Ok(&mut self.0[at].1)
    }

    fn delete(self, state: &mut State<'_>) {
        for (_, program) in self.0 {
            program.delete(state);
        }
    }
}
