use rustc_hash::FxHashSet;

use super::program_needs::{ProgramNeed, for_each_need_of_effect, for_each_program_need};
use crate::art::{Clip, Tile};
use crate::camera::Camera;
use crate::effect::Effect;
use crate::gpu::{Asset, Features, Filter};
use crate::scene::Scene;

/// About so many pixels of art are one step, which takes a millisecond or so.
const PIXELS_PER_STEP: u64 = 1 << 17;

/// The work that a loading screen does ahead for one scene, and how far it has come.
///
/// [`Renderer::prepare`](crate::Renderer::prepare) does the work. It finds the scene's own programs and tiles by
/// itself, so name here only the effects and the clips that the scene does not have yet.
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
    /// Those that have not been cut into steps yet.
    tiles: Vec<Tile>,
    has_begun: bool,
    art_steps: Vec<Vec<(Asset, Filter)>>,
    art_steps_taken: usize,
    /// The most programs that have been waiting, and how many are.
    most_programs: usize,
    programs_left: usize,
    is_done: bool,
}

impl Preparation {
    /// One that has not begun.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same, with the frames of clips that characters will play later.
    #[must_use]
    pub fn with_clips<'a>(mut self, clips: impl IntoIterator<Item = &'a Clip>) -> Self {
        self.tiles.extend(clips.into_iter().flat_map(Clip::tiles).cloned());
        self
    }

    /// The same, with effects that a group or the camera will get later. The programs of an [`Effect::Shader`] last
    /// for as long as the game keeps that shader, or a clone of it.
    #[must_use]
    pub fn with_effects(mut self, effects: impl IntoIterator<Item = Effect>) -> Self {
        self.effects.extend(effects);
        self
    }

    /// From 0 to 1: the share of its steps that have been taken.
    pub fn progress(&self) -> f64 {
        let taken = self.most_programs - self.programs_left
            + self.art_steps_taken
            + usize::from(self.is_done);
        taken as f64 / (self.most_programs + self.art_steps.len() + 1) as f64
    }

    /// Whether there is nothing left to do.
    pub fn is_done(&self) -> bool {
        self.is_done
    }

    /// Tells of the programs that it needs. The first call also finds the scene's art.
    pub(crate) fn begin(
        &mut self,
        scene: &Scene,
        camera: &Camera,
        mut tell: impl FnMut(ProgramNeed<'_>),
    ) {
        for_each_program_need(scene, camera, &mut tell);
        // A draw leaves these for later if every layer has a game's shader, but a loading screen has the time.
        tell(ProgramNeed::passes(Features::NONE));
        for effect in &self.effects {
            for_each_need_of_effect(effect, &mut tell);
        }
        if std::mem::replace(&mut self.has_begun, true) {
            return;
        }
        let (mut seen, mut pixels) = (FxHashSet::default(), u64::MAX);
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
        // Nothing tells which layer will play a clip, so it gets mip levels if any layer reads them.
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

    /// Returns whether it had yet to be taken.
    pub(crate) fn take_last_step(&mut self) -> bool {
        !std::mem::replace(&mut self.is_done, true)
    }
}
