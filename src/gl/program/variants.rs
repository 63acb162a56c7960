//! The programs of one family: all those built with one custom shader, or all the built-in ones.

use super::link::{Linking, delete_program};
use super::linked::Program;
use crate::gl::state::State;
use crate::gpu::{Features, Pipeline};

#[derive(Default)]
pub(super) struct Variants {
    /// The source of the custom shader, if there is one.
    pub custom: Option<String>,
    /// The key of each entry in `stages`. The keys are kept apart so that a search reads less
    /// memory.
    keys: Vec<(&'static Pipeline, Features)>,
    stages: Vec<Stage>,
}

enum Stage {
    Wanted,
    Linking(Linking),
    Ready(Box<Program>),
    /// Holds the driver's log. A failed program is not tried again.
    Failed(String),
}

impl Variants {
    pub fn with_custom(text: &str) -> Self {
        Self { custom: Some(text.to_owned()), ..Self::default() }
    }

    /// Returns a program's index, adding an entry if it is new. This does not start linking.
    #[inline]
    pub fn want(&mut self, pipeline: &'static Pipeline, features: Features) -> usize {
        let is_wanted = |(known, its_features): &(&Pipeline, Features)| {
            std::ptr::eq(*known, pipeline) && *its_features == features
        };
        self.keys.iter().position(is_wanted).unwrap_or_else(|| {
            self.keys.push((pipeline, features));
            self.stages.push(Stage::Wanted);
            self.keys.len() - 1
        })
    }

    /// Whether a program has finished linking, successfully or not.
    pub fn is_settled(&self, index: usize) -> bool {
        matches!(self.stages[index], Stage::Ready(_) | Stage::Failed(_))
    }

    pub fn is_busy(&self, state: &State<'_>, index: usize) -> bool {
        matches!(&self.stages[index], Stage::Linking(linking) if linking.is_busy(state.gl))
    }

    /// Starts linking a program. Returns false if it had already been started.
    pub fn start(&mut self, state: &mut State<'_>, index: usize) -> bool {
        let (pipeline, features) = self.keys[index];
        let is_new = matches!(self.stages[index], Stage::Wanted);
        if is_new {
            self.stages[index] = Linking::start(state, pipeline, features, self.custom.as_deref())
                .map_or_else(Stage::Failed, Stage::Linking);
        }
        is_new
    }

    /// Returns a program, first linking it or waiting for it if necessary. The error is the
    /// driver's log.
    #[inline]
    pub fn finish(&mut self, state: &mut State<'_>, index: usize) -> Result<&mut Program, &str> {
        if !self.is_settled(index) {
            self.settle(state, index);
        }
        match &mut self.stages[index] {
            Stage::Ready(program) => Ok(program),
            Stage::Failed(log) => Err(log),
            Stage::Wanted | Stage::Linking(_) => unreachable!("it has been settled"),
        }
    }

    #[cold]
    fn settle(&mut self, state: &mut State<'_>, index: usize) {
        self.start(state, index);
        if let Stage::Linking(linking) = &self.stages[index] {
            self.stages[index] = linking
                .finish(state, self.keys[index].0)
                .map_or_else(Stage::Failed, |program| Stage::Ready(program.into()));
        }
    }

    pub fn delete(self, state: &mut State<'_>) {
        for stage in self.stages {
            match stage {
                Stage::Linking(linking) => {
                    linking.delete_shaders(state.gl);
                    delete_program(state, linking.name);
                }
                Stage::Ready(program) => delete_program(state, program.name),
                Stage::Wanted | Stage::Failed(_) => {}
            }
        }
    }
}
