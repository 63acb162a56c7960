//! The glade's pictures, and the order that they are drawn in. `assets/README.md` gives their scales and pivots.

use multiplane::{Image, Result, Tile, Tileset};

/// The orders of the layers, from the back.
pub mod order {
    pub const BACKDROP: i32 = 0;
    pub const SPIRIT: i32 = 1;
    pub const GROUND: i32 = 2;
    pub const LANTERN: i32 = 3;
    pub const HERO: i32 = 4;
    pub const TREE: i32 = 5;
    pub const SILHOUETTE: i32 = 6;
    pub const FOREGROUND: i32 = 7;
}

macro_rules! art {
    ($($name:ident: $file:literal,)*) => {
        pub struct Art {
            $(pub $name: Image,)*
        }

        impl Art {
            pub fn load() -> Result<Self> {
                Ok(Self { $($name: Image::decode(include_bytes!(concat!("../../assets/painted/", $file, ".png")))?,)* })
            }
        }
    };
}

art! {
    sky: "sky",
    far: "far",
    middle: "middle",
    near: "near",
    mist: "mist",
    shafts: "shafts",
    ground: "ground",
    front: "front",
    tree: "tree",
    tufts: "tufts",
    spirit: "spirit",
    spirit_glow: "spirit-glow",
    hero: "hero",
    scarf: "scarf",
    trail: "trail",
    rope: "rope",
    lantern: "lantern",
    spark: "spark",
}

pub fn tile_of(image: &Image) -> Result<Tile> {
    Tileset::collection([image.clone()]).tile(0)
}
