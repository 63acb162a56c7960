//! [`ImageLayer`], the layer that shows one image. `emit` turns it into draw calls.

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

/// How an [`ImageLayer`] is scaled to fit the view.
///
/// Along an axis that the image fills, it does not scroll with the camera, and it is centred unless
/// the layer has a [view anchor](super::Layer::view_anchor) on that axis. If the layer rotates with
/// the camera, the image fills the bounding box of the rotated view, so that no corner is left
/// bare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fill {
    /// The image is not scaled to the view. This is the default.
    #[default]
    None,
    /// The image is as wide as the view, and keeps its aspect ratio.
    Width,
    /// The image is as tall as the view, and keeps its aspect ratio.
    Height,
    /// The image is just large enough to cover the view, and keeps its aspect ratio.
    Cover,
    /// The image is as wide and as tall as the view, which may distort it.
    Stretch,
}

/// A layer that shows one image, such as a sky or a parallax backdrop.
///
/// By default, the image's top left corner is at the layer's origin.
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
    /// A render texture that is shown in place of the image.
    texture: Option<RenderTexture>,
    normal_map: Option<Image>,
    coverage: ImageCoverage,
    fill: Fill,
}

impl ImageLayer {
    /// Creates a layer that shows an image.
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

    /// Loads an image file, and creates a layer that shows it. Fails as [`Image::open`] does.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Image::open(path).map(Self::new)
    }

    /// Creates a layer that shows what has been [drawn into a render
    /// texture](crate::Renderer::draw_to_texture).
    ///
    /// The layer's [image](Self::image) is then a placeholder of one transparent pixel, which is
    /// not shown.
    pub fn from_texture(texture: &RenderTexture) -> Self {
        let image = Image::from_rgba([1, 1], [0; 4]).expect("that is one pixel");
        Self {
            texture: Some(texture.clone()),
            coverage: ImageCoverage::unknown(texture.size()),
            ..Self::new(image)
        }
    }

    /// The layer's image.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Replaces the layer's image, or its render texture, with an image of any size. If the size
    /// changes, the [normal map](Self::normal_map) is removed.
    pub fn set_image(&mut self, image: Image) {
        if self.texture.take().is_some()
            || image.identity().number() != self.image.identity().number()
        {
            self.coverage = ImageCoverage::of(&image);
            self.normal_map.take_if(|normals| normals.size() != image.size());
            self.image = image;
        }
    }

    /// Overwrites a rectangle of the layer's image with `pixels`, with no blending. `corner` is the
    /// pixel of the image at which their top left corner goes. Pixels that fall outside the image
    /// are ignored.
    ///
    /// Renderers upload only the changed rectangle. Clones of the layer or of its image are not
    /// affected. On a layer that shows a [render texture](Self::from_texture), this does nothing.
    pub fn write_pixels(&mut self, corner: impl Vec2Like<i32>, pixels: &Image) {
        if self.texture.is_none()
            && let Some(area) = self.image.write(corner.into_glm(), pixels)
        {
            self.coverage.follow_write(&self.image, &area);
        }
    }

    /// The image's normal map, which works as [a tile's](crate::Tile::set_normal_map) does. `None`
    /// by default.
    pub fn normal_map(&self) -> Option<&Image> {
        self.normal_map.as_ref()
    }

    /// Sets the [normal map](Self::normal_map), or removes it if given `None`.
    ///
    /// Returns an error if the map is not the same size as the image.
    /// [`set_image`](Self::set_image) removes the map if the new image has another size.
    pub fn set_normal_map(&mut self, normals: impl Into<Option<Image>>) -> Result<()> {
        let normals = normals.into();
        if let Some(normals) = &normals {
            MapKind::Normals.check_size(normals, self.size())?;
        }
        self.normal_map = normals;
        Ok(())
    }

    /// How the image is scaled to fit the view. [`Fill::None`] by default.
    pub fn fill(&self) -> Fill {
        self.fill
    }

    /// Sets the [fill](Self::fill).
    pub fn set_fill(&mut self, fill: Fill) {
        self.fill = fill;
    }

    /// Returns the layer with its [fill](Self::fill) set.
    #[must_use]
    pub fn with_fill(self, fill: Fill) -> Self {
        Self { fill, ..self }
    }

    fn covers(&self, view: &LayerView) -> bool {
        let visible = view.visible_rect();
        let spans = |axis: usize| {
            let length = f64::from(self.size()[axis]);
            // A fill ends at the edges of the view, so allow for rounding.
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
        // An image that fills or repeats is anchored to the bounding box of the rotated view, so
        // that no gap opens between the image and the view's edge.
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
