//! The parts of LDtk's JSON that are read. Each version of LDtk adds keys and keywords, so no key
//! is required, and keywords are kept as strings.

use serde_json::Value;

use crate::formats::lenient::lenient;

lenient! {
    struct Root {
        defs: Option<Definitions>,
        world_layout: String,
        levels: Vec<Level>,
        worlds: Vec<World>,
        export_level_bg: Option<bool>,
        /// Present only in the file of a single level, and so tells such a file from a project.
        px_wid: Option<f64>,
    }
    struct World {
        identifier: String,
        iid: String,
        world_layout: String,
        levels: Vec<Level>,
    }
    struct Definitions {
        layers: Vec<LayerDefinition>,
        entities: Vec<EntityDefinition>,
        tilesets: Vec<TilesetDefinition>,
    }
    struct LayerDefinition {
        uid: i64,
        parallax_factor_x: f64,
        parallax_factor_y: f64,
        parallax_scaling: Option<bool>,
        tile_pivot_x: f64,
        tile_pivot_y: f64,
        int_grid_values: Vec<IntGridValue>,
    }
    struct IntGridValue {
        value: Option<u32>,
        identifier: String,
    }
    struct EntityDefinition {
        uid: i64,
        width: f64,
        height: f64,
        pivot_x: f64,
        pivot_y: f64,
        tags: Vec<String>,
        tile_opacity: Option<f64>,
        tile_render_mode: String,
        nine_slice_borders: Vec<f64>,
    }
    struct TilesetDefinition {
        uid: i64,
        identifier: String,
        rel_path: String,
        px_wid: u32,
        px_hei: u32,
        tile_grid_size: u32,
        spacing: u32,
        padding: u32,
        enum_tags: Vec<EnumTag>,
        custom_data: Vec<CustomData>,
    }
    struct EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }
    struct CustomData {
        tile_id: u32,
        data: String,
    }
    struct Level {
        identifier: String,
        iid: String,
        uid: i64,
        world_x: Option<f64>,
        world_y: Option<f64>,
        world_depth: i32,
        px_wid: f64,
        px_hei: f64,
        #[serde(rename = "__bgColor")]
        bg_color: String,
        bg_rel_path: String,
        #[serde(rename = "bgPos")]
        bg_mode: String,
        #[serde(rename = "__bgPos")]
        bg_placement: Option<BackgroundPlacement>,
        bg_pivot_x: f64,
        bg_pivot_y: f64,
        external_rel_path: String,
        field_instances: Vec<Field>,
        layer_instances: Option<Vec<Layer>>,
        #[serde(rename = "__neighbours")]
        neighbours: Vec<Neighbour>,
    }
    struct BackgroundPlacement {
        top_left_px: [f64; 2],
        scale: [f64; 2],
        crop_rect: [f64; 4],
    }
    struct Neighbour {
        level_iid: String,
        level_uid: Option<i64>,
        dir: String,
    }
    struct Layer {
        #[serde(rename = "__identifier")]
        identifier: String,
        iid: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__cWid")]
        columns: u32,
        #[serde(rename = "__cHei")]
        rows: u32,
        #[serde(rename = "__gridSize")]
        grid_size: u32,
        #[serde(rename = "__opacity")]
        opacity: Option<f64>,
        #[serde(rename = "__pxTotalOffsetX")]
        total_offset_x: f64,
        #[serde(rename = "__pxTotalOffsetY")]
        total_offset_y: f64,
        #[serde(rename = "__tilesetDefUid")]
        tileset: Option<i64>,
        layer_def_uid: i64,
        px_offset_x: f64,
        px_offset_y: f64,
        visible: Option<bool>,
        int_grid_csv: Vec<u32>,
        /// The sparse IntGrid values of files from before LDtk 0.8.
        int_grid: Vec<OldValue>,
        grid_tiles: Vec<Tile>,
        auto_layer_tiles: Vec<Tile>,
        entity_instances: Vec<Entity>,
    }
    struct OldValue {
        coord_id: u32,
        v: u32,
    }
    struct Tile {
        px: [f64; 2],
        src: [f64; 2],
        f: u8,
        a: Option<f64>,
    }
    struct Entity {
        #[serde(rename = "__identifier")]
        identifier: String,
        iid: String,
        def_uid: i64,
        px: [f64; 2],
        width: Option<f64>,
        height: Option<f64>,
        #[serde(rename = "__pivot")]
        pivot: Option<[f64; 2]>,
        #[serde(rename = "__tile")]
        tile: Option<TileRect>,
        field_instances: Vec<Field>,
    }
    struct TileRect {
        tileset_uid: i64,
        x: f64,
        y: f64,
        w: f64,
        h: f64,
        /// The rectangle, in files from before LDtk 1.0.
        src_rect: Option<[f64; 4]>,
    }
    struct Field {
        #[serde(rename = "__identifier")]
        identifier: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__value")]
        value: Value,
    }
}

impl LayerDefinition {
    /// The layer's IntGrid values, each with its identifier, which may be empty. Old files number
    /// the values by their positions in the list, from 1.
    pub fn values(&self) -> impl Iterator<Item = (u32, &str)> {
        let places = self.int_grid_values.iter().zip(1..);
        places.map(|(listed, place)| (listed.value.unwrap_or(place), &*listed.identifier))
    }
}
