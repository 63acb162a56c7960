//! [`ImageLayer`], and (in `emit`) how it reaches a renderer.

mod bands;
mod emit;
mod picking;
mod pipeline;
#[cfg(test)]
mod tests;

use std::path::Path;

use nalgebra_glm::{DVec2, UVec2};

use super::{
    DrawInput, Drawable, EmitContext, Framing, LayerView, Plan, PlanInput, Settings, ViewAnchor,
    ViewSize, impl_layer,
};
use crate::art::{Image, MapKind};
use crate::base::{Result, Vec2Like};
use crate::effect::RenderTexture;
use crate::gpu::{LayerDraws, Pipeline};
use bands::ImageCoverage;

/// How an image is scaled to the view. Along an axis that it fills, it stays put, and is centred
/// unless the layer has an [anchor](super::Layer::view_anchor) there. If the layer turns with the camera,
/// it fills the box around the turned view, so that no corner is left bare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// Not at all.
    #[default]
    None,
    /// As wide as the view, keeping its shape.
    Width,
    /// As tall as the view, keeping its shape.
    Height,
    /// Just large enough to cover the view, keeping its shape.
    Cover,
    /// As wide and as tall as the view.
    Stretch,
}

/// A layer of one picture, with its top left corner at the layer's origin. Backdrops are made of
/// these.
///
/// ```no_run
/// use multiplane::{Fill, ImageLayer, Layer, Repeat, ViewAnchor};
///
/// let sky = ImageLayer::open("sky.png")?.with_fill(Fill::Cover);
/// let hills = ImageLayer::open("hills.png")?
///     .with_parallax(0.3)
///     .with_repeat(Repeat::X)
///     .with_view_anchor(ViewAnchor::BOTTOM);
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ImageLayer {
    settings: Settings,
    image: Image,
    /// Shown in place of the image.
    texture: Option<RenderTexture>,
    normal_map: Option<Image>,
    coverage: ImageCoverage,
    fill: Fill,
}

impl ImageLayer {
    /// A layer that shows an image.
    pub fn new(image: Image) -> Self {
        Self {
            settings: Settings::default(),
            coverage: ImageCoverage::of(&image),
            image,
            texture: None,
            normal_map: None,
            fill: Fill::None,
        }
    }

    /// A layer that shows an image file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Image::open(path).map(Self::new)
    }

    /// A layer that shows what has been [drawn into a texture](crate::Renderer::draw_to_texture). Its
    /// [image](Self::image) is one transparent pixel, and is not shown.
    pub fn from_texture(texture: &RenderTexture) -> Self {
        let image = Image::from_rgba([1, 1], [0; 4]).expect("that is one pixel");
        Self {
            texture: Some(texture.clone()),
            coverage: ImageCoverage::unknown(texture.size()),
            ..Self::new(image)
        }
    }

    /// Its picture.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Shows another image, of any size.
    pub fn set_image(&mut self, image: Image) {
        if self.texture.take().is_some()
            || image.identity().number() != self.image.identity().number()
        {
            self.coverage = ImageCoverage::of(&image);
            self.normal_map.take_if(|normals| normals.size() != image.size());
            self.image = image;
        }
    }

    /// Replaces a rectangle of its image, given where the top left corner of `pixels` goes. What
    /// falls outside is left out.
    ///
    /// Renderers upload only the rectangle. Clones of the layer or of its image stay as they were.
    pub fn write_pixels(&mut self, corner: impl Vec2Like<i32>, pixels: &Image) {
        if self.texture.is_none()
            && let Some(area) = self.image.write(corner.into_glm(), pixels)
        {
            self.coverage.follow_write(&self.image, &area);
        }
    }

    /// Its normal map, as [a tile's](crate::Tile::set_normal_map). None by default.
    pub fn normal_map(&self) -> Option<&Image> {
        self.normal_map.as_ref()
    }

    /// Sets the [normal map](Self::normal_map), or given `None` removes it. It must be the size of the
    /// image, and goes when that changes.
    pub fn set_normal_map(&mut self, normals: impl Into<Option<Image>>) -> Result<()> {
        let normals = normals.into();
        if let Some(normals) = &normals {
            MapKind::Normals.check_size(normals, self.size())?;
        }
        self.normal_map = normals;
        Ok(())
    }

    /// How it is scaled to the view.
    pub fn fill(&self) -> Fill {
        self.fill
    }

    /// Sets the [fill](Self::fill).
    pub fn set_fill(&mut self, fill: Fill) {
        self.fill = fill;
    }

    /// The layer, with its [fill](Self::fill) set.
    #[must_use]
    pub fn with_fill(self, fill: Fill) -> Self {
        Self { fill, ..self }
    }

    fn covers(&self, view: &LayerView) -> bool {
        let visible = view.visible_rect();
        let spans = |axis: usize| {
            let length = f64::from(self.size()[axis]);
            // A fill ends at the edges of the view, but for rounding.
            let slack = 0.01 / view.scale[axis].abs();
            match self.settings.repeat.period(axis, length) {
                Some(period) => period == length,
                None => visible.min[axis] >= -slack && visible.max[axis] <= length + slack,
            }
        };
        self.coverage.is_opaque() && spans(0) && spans(1)
    }

    fn size(&self) -> UVec2 {
        self.texture.as_ref().map_or(self.image.size(), RenderTexture::size)
    }
}

impl_layer!(ImageLayer);

impl Drawable for ImageLayer {
    fn pipelines(&self) -> &'static [&'static Pipeline] {
        static ALL: [&Pipeline; 1] = [&pipeline::IMAGE];
        &ALL
    }

    fn framing(&self, view: ViewSize) -> Option<Framing> {
        let size = self.size().cast();
        let stretch = || view.turned.abs().component_div(&size);
        let (scale, fills) = match self.fill {
            Fill::None => (DVec2::repeat(1.0), [false, false]),
            Fill::Width => (DVec2::repeat(stretch().x), [true, false]),
            Fill::Height => (DVec2::repeat(stretch().y), [false, true]),
            Fill::Cover => (DVec2::repeat(stretch().max()), [true, true]),
            Fill::Stretch => (stretch(), [true, true]),
        };
        // A backdrop that runs all along an edge of the view is held to its farthest corner, so that no gap opens under it.
        let repeats = |axis: usize| self.settings.repeat.period(axis, size[axis]).is_some();
        let is_backdrop = self.fill != Fill::None || repeats(0) || repeats(1);
        let view_size = if is_backdrop { view.turned } else { view.upright };
        let anchor = ViewAnchor(
            [0, 1].map(|axis| self.settings.anchor.0[axis].or(fills[axis].then_some(0.5))),
        );
        Some(Framing { size, scale, anchor, view_size })
    }

    fn plan(&self, PlanInput { view, asks_for_cover, .. }: PlanInput<'_>) -> Plan {
        let covers_view = asks_for_cover && self.covers(view);
        Plan {
            texel_density: Some(DVec2::repeat(1.0)),
            needs_canvas: false,
            can_use_canvas: true,
            covers_view,
        }
    }

    fn emit(
        &self,
        input: &DrawInput<'_>,
        draws: &mut LayerDraws,
        context: &mut EmitContext<'_>,
    ) -> Result<()> {
        emit::emit(self, input, draws, context)
    }
}
