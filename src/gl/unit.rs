//! What each texture unit is for.

/// A unit is touched only if a program in use has its sampler.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Unit {
    /// The atlas, an image or a render target. Textures are also made and written here.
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
    /// For the images of a game's own shader.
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
    /// Each with its name and its unit. No program has both of the first two.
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
