//! What each texture unit is for.

/// A texture unit. A draw binds only the units that its programs sample, and `Picture` for uploads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    /// The atlas, an image or a render target. Textures are also created and written on this unit.
    Picture,
    Templates,
    DrawData,
    LayerData,
    Lookup,
    Backdrop,
    ShadowMask,
    LightMap,
    Custom0,
    Custom1,
    Custom2,
    Custom3,
}

impl Unit {
    pub const COUNT: usize = Self::Custom3 as usize + 1;
    /// The units for the images that a custom shader reads.
    pub const CUSTOM: [Self; 4] = [Self::Custom0, Self::Custom1, Self::Custom2, Self::Custom3];
}

/// A sampler that `shaders/` declares.
#[derive(Clone, Copy)]
pub(super) enum Input {
    Atlas,
    Image,
    Templates,
    DrawData,
    LayerData,
    Lookup,
    Backdrop,
    ShadowMask,
    LightMap,
}

impl Input {
    /// Each input, with its GLSL name and its unit. `Atlas` and `Image` share a unit, since no
    /// program reads both.
    pub const ALL: [(Self, &str, Unit); 9] = [
        (Self::Atlas, "u_atlas", Unit::Picture),
        (Self::Image, "u_image", Unit::Picture),
        (Self::Templates, "u_templates", Unit::Templates),
        (Self::DrawData, "u_draw_data", Unit::DrawData),
        (Self::LayerData, "u_layer_data", Unit::LayerData),
        (Self::Lookup, "u_lookup", Unit::Lookup),
        (Self::Backdrop, "u_backdrop", Unit::Backdrop),
        (Self::ShadowMask, "u_shadow_mask", Unit::ShadowMask),
        (Self::LightMap, "u_light_map", Unit::LightMap),
    ];
}
