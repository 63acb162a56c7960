//! Tests through real OpenGL, a real window and the real program. Run them with `tests/run`.
#![allow(unsafe_code)]

mod support;

mod art;
mod blending;
mod cameras;
mod cell_colors;
mod characters;
mod cliffs;
mod command_line;
mod costs;
mod differential;
mod effects;
mod extras;
mod far_views;
mod fonts;
mod grids;
mod groups;
mod height;
mod host_state;
mod labels;
mod lighting;
mod links;
mod memory;
mod normal_maps;
mod pixelation;
mod render_textures;
mod repetition;
mod seams;
mod shaders;
mod shadows;
mod shapes;
mod smooth;
mod swarms;
mod terrain;
mod tiled_cache;
mod tiled_data;
mod tiled_faults;
mod tiled_objects;
mod tiled_pictures;
mod tiled_projects;
mod tiled_quirks;
mod tiled_text;
mod walls;
mod windows;
