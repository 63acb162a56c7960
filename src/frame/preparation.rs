//! [`Preparation`]: the state of the work that a loading screen does ahead of play.

use rustc_hash::FxHashSet;

use super::program_needs::{ProgramNeed, for_each_need_of_effect, for_each_program_need};
use crate::art::{Clip, Tile};
use crate::camera::Camera;
use crate::effect::Effect;
use crate::gpu::{Asset, Features, Filter};
use crate::scene::Scene;

/// One step uploads about this many pixels of art, which takes roughly a millisecond.
const PIXELS_PER_STEP: u64 = 1 << 17;

/// Tracks the work of getting a scene ready to draw, so that a loading screen can spread it over
/// several frames. The work is to link shader programs and upload art.
///
/// Pass the preparation to [`Renderer::prepare`](crate::Renderer::prepare) until it [is
/// done](Self::is_done). That call finds the programs and the art that the scene already uses. Add
/// here only the clips and effects that the game will bring in later, and add them before the first
/// call. Use a new preparation for each scene.
///
/// ```no_run
/// # use multiplane::{Camera, Clip, Preparation, Renderer, Scene, effects::Effect};
/// # use std::time::Duration;
/// # fn show_bar(_: f64) {}
/// # fn load(renderer: &mut Renderer, level: &Scene, camera: &Camera, attack: &Clip) -> multiplane::Result<()> {
/// let mut preparation = Preparation::new().with_clips([attack]).with_effects([Effect::Blur(4.0)]);
/// while !preparation.is_done() {
///     renderer.prepare(level, camera, &mut preparation, Duration::from_millis(8))?;
///     show_bar(preparation.progress());
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Preparation {
    effects: Vec<Effect>,
    /// The clips' tiles, until the first call divides them among the steps.
    tiles: Vec<Tile>,
    has_begun: bool,
    art_steps: Vec<Vec<(Asset, Filter)>>,
    art_steps_taken: usize,
    /// The number of programs that have been queued in all. `programs_left` of them are still to be
    /// linked.
    most_programs: usize,
    programs_left: usize,
    is_done: bool,
}

impl Preparation {
    /// Creates a preparation that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds clips that characters will play later, so that their frames are uploaded ahead.
    #[must_use]
    pub fn with_clips<'a>(mut self, clips: impl IntoIterator<Item = &'a Clip>) -> Self {
        self.tiles.extend(clips.into_iter().flat_map(Clip::tiles).cloned());
        self
    }

    /// Adds effects that a group or the camera will get later, so that their programs are linked
    /// ahead.
    ///
    /// The renderer keeps the programs of an [`Effect::Shader`] for as long as the game keeps that
    /// shader, or a clone of it.
    #[must_use]
    pub fn with_effects(mut self, effects: impl IntoIterator<Item = Effect>) -> Self {
        self.effects.extend(effects);
        self
    }

    /// The fraction of the steps that are done, from 0 to 1. Steps vary in length, so this is only
    /// a rough measure of time.
    pub fn progress(&self) -> f64 {
        let taken = self.most_programs - self.programs_left
            + self.art_steps_taken
            + usize::from(self.is_done);
        taken as f64 / (self.most_programs + self.art_steps.len() + 1) as f64
    }

    /// Returns whether all of the work is done.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Calls `tell` with each set of programs that is needed. The first call also divides the
    /// scene's art into steps.
    pub(crate) fn begin(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        mut tell: impl FnMut(ProgramNeed<'_>),
    ) {
        for_each_program_need(scene, camera, &mut tell);
        // A draw puts off these programs if every layer has a game's shader, but a loading screen
        // has time for them.
        tell(ProgramNeed::passes(Features::NONE));
        for effect in &self.effects {
            for_each_need_of_effect(effect, &mut tell);
        }
        if std::mem::replace(&mut self.has_begun, true) {
            return;
        }
        let mut seen = FxHashSet::default();
        let mut pixels = u64::MAX;
        let mut add = |asset: Asset, filter: Filter| {
            if seen.insert((asset.key(), filter == Filter::Painted)) {
                if pixels >= PIXELS_PER_STEP {
                    self.art_steps.push(Vec::new());
                    pixels = 0;
                }
                pixels += asset.pixel_count();
                if let Some(step) = self.art_steps.last_mut() {
                    step.push((asset, filter));
                }
            }
        };
        // Nothing tells which layer will play a clip, so it gets mip levels if any layer reads
        // them.
        let mut for_clips = Filter::Nearest;
        for layer in (0..scene.layer_count()).map(|place| scene.layer_at(place)) {
            layer.drawable().for_each_asset(&mut |asset| add(asset, layer.filter()));
            if layer.filter() == Filter::Painted {
                for_clips = Filter::Painted;
            }
        }
        std::mem::take(&mut self.tiles).iter().for_each(|tile| add(tile.into(), for_clips));
    }

    pub(crate) fn count_programs(&mut self, left: usize) {
        self.most_programs += left.saturating_sub(self.programs_left);
        self.programs_left = left;
    }

    pub(crate) fn next_art(&mut self) -> Option<Vec<(Asset, Filter)>> {
        let art = std::mem::take(self.art_steps.get_mut(self.art_steps_taken)?);
        self.art_steps_taken += 1;
        Some(art)
    }

    /// Marks the preparation as done. Returns false if it already was.
    pub(crate) fn take_last_step(&mut self) -> bool {
        !std::mem::replace(&mut self.is_done, true)
    }
}
