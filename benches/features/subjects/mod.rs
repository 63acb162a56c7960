//! A file for each subject, with its rows. To time a new feature, add a row to one, or a file here.

mod effects;
mod emission;
mod lamps;
mod loaders;
mod meshes;
mod picking;
mod render;
mod shapes;
mod sprites;
mod terrain;
mod text;

use crate::table::Row;

pub fn rows() -> Vec<Row> {
    let subjects = [
        sprites::rows,
        picking::rows,
        terrain::rows,
        text::rows,
        shapes::rows,
        meshes::rows,
        effects::rows,
        lamps::rows,
        emission::rows,
        loaders::rows,
        render::rows,
    ];
    subjects.into_iter().flat_map(|rows| rows()).collect()
}
