//! The tiles and clips that a swarm's particles name by index.

use super::fields::Pose;
use crate::art::{Clip, Tile};
use crate::base::{Error, ErrorKind, Result, unique_number};
use crate::layer::sprite::ArtTable;

#[derive(Clone, Default)]
pub(super) struct SwarmArt {
    tiles: Vec<Tile>,
    clips: Vec<Clip>,
    /// The height of each tile, and then of each clip's first frame, in layer pixels.
    heights: Vec<f64>,
    /// The least and the greatest of `heights`.
    height_range: [f64; 2],
    /// An upper bound on how far any picture extends from any point of its box, on either axis.
    extent: f64,
    /// A number that changes whenever the tiles or the clips do.
    stamp: u64,
}

impl SwarmArt {
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    pub fn extent(&self) -> f64 {
        self.extent
    }

    pub fn height_range(&self) -> [f64; 2] {
        self.height_range
    }

    /// The height of a tile or a clip, or `None` if the index is out of range.
    #[inline(always)]
    pub fn height(&self, index: u32) -> Option<f64> {
        self.heights.get(index as usize).copied()
    }

    pub fn set_tiles(&mut self, tiles: impl IntoIterator<Item = Tile>) {
        self.tiles.clear();
        self.tiles.extend(tiles);
        self.measure();
    }

    pub fn set_clips(&mut self, clips: Vec<Clip>) -> Result<()> {
        let is_too_long = |clip: &&Clip| clip.timeline().length() > ArtTable::LONGEST_CLIP;
        if let Some(clip) = clips.iter().find(is_too_long) {
            let seconds = clip.duration();
            let most = ArtTable::LONGEST_CLIP / 1_000_000;
            let cause = format!("a clip of {seconds} seconds is past a swarm's limit of {most}");
            return Err(Error::new(ErrorKind::TooLarge, cause));
        }
        self.clips = clips;
        self.measure();
        Ok(())
    }

    /// The tile that a particle shows.
    pub fn shown(&self, pose: &Pose) -> Option<&Tile> {
        let index = pose.tile as usize;
        self.tiles.get(index).or_else(|| {
            // A start time in `f32` can be rounded up, which would hold back a frame that is due.
            // So the age is biased forwards by the most that rounding can take off, as in
            // `shaders/swarm/swarm.vert`.
            let lean = (f64::from(pose.start.abs()) / 2.0 + pose.age.abs() + 64.0) / 4_194_304.0;
            Some(self.clips.get(index - self.tiles.len())?.tile_after(pose.age + lean))
        })
    }

    fn measure(&mut self) {
        let firsts = self.tiles.iter().chain(self.clips.iter().map(|clip| clip.tile_after(0.0)));
        let height = |tile: &Tile| f64::from(tile.size().y) * f64::from(tile.stance().pixel_size);
        self.heights.clear();
        self.heights.extend(firsts.map(height));
        let heights = || self.heights.iter().copied();
        self.height_range = [heights().fold(f64::MAX, f64::min), heights().fold(0.0, f64::max)];
        let extents =
            self.tiles.iter().map(Tile::extent).chain(self.clips.iter().map(Clip::extent));
        self.extent = extents.fold(0.0, f32::max).into();
        self.stamp = unique_number();
    }
}
