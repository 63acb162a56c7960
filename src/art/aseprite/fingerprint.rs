//! Tells whether a frame is unchanged between two saves, without flattening it.
//!
//! The plain way is to flatten both frames and compare their pixels, which costs many times as much
//! as opening the file. Everything that [`Document::flatten`] reads must be hashed here.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher};

use rustc_hash::FxBuildHasher;

use super::flatten::{Plan, Step};
use super::{Cel, Data, Document, Frame, Layer};

impl Document {
    /// A hash of everything that a frame is flattened from.
    pub fn fingerprint(&self, plan: &Plan) -> u64 {
        let frame = &self.frames[plan.frame];
        let mut hasher = DefaultHasher::new();
        (self.size, self.depth).hash(&mut hasher);
        if self.depth == 1 {
            let palette = FxBuildHasher.hash_one(frame.palette.as_flattened());
            (palette, self.transparent_index).hash(&mut hasher);
        }
        self.hash_steps(frame, &plan.steps, &mut hasher);
        hasher.finish()
    }

    fn hash_steps(&self, frame: &Frame, steps: &[Step], hasher: &mut DefaultHasher) {
        steps.len().hash(hasher);
        for step in steps {
            match step {
                Step::Cel(at) => self.hash_cel(&frame.cels[*at], hasher),
                Step::Group(layer, inner) => {
                    hash_layer(&self.layers[*layer], hasher);
                    self.hash_steps(frame, inner, hasher);
                }
            }
        }
    }

    /// Hashes a cel. Its z is left out, because that only affects the order of the steps.
    fn hash_cel(&self, cel: &Cel, hasher: &mut DefaultHasher) {
        let Cel { layer, corner, opacity, z: _, size, data, masks } = cel;
        hash_layer(&self.layers[*layer], hasher);
        (corner, opacity, size, masks).hash(hasher);
        hash_data(data, hasher);
        if let Ok(Some((tileset, tiles))) = self.tiles_of(cel) {
            tileset.tile_size.hash(hasher);
            hash_data(tiles, hasher);
        }
    }
}

fn hash_layer(layer: &Layer, hasher: &mut DefaultHasher) {
    (layer.kind, layer.mode_number, layer.opacity).hash(hasher);
}

fn hash_data(data: &Data, hasher: &mut DefaultHasher) {
    (data.digest, data.is_compressed, data.length).hash(hasher);
}
