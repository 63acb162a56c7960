//! The one place where a camera, a scene and a layer's settings are turned into a transform.
//!
//! Drawing, culling and picking all start from a [`LayerView`], which is why they agree.

use nalgebra_glm::{DMat2, DMat4, DVec2};

use super::texel_snap::TexelSnap;
use super::{Framing, Settings};
use crate::base::Rect;
use crate::base::math::{self, Affine, per_axis};
use crate::camera::{CameraState, Viewport};
use crate::gpu::{Filter, Projection};

const UNCLIPPED: [[f32; 2]; 2] = [[f32::NEG_INFINITY; 2], [f32::INFINITY; 2]];

/// A scene as a camera finds it: all that the views of its layers share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SceneView {
    pub camera: CameraState,
    pub parallax_origin: DVec2,
    pub time: f64,
}

/// One layer through one camera at one instant: it converts between the screen and the layer.
///
/// Get one from [`Scene::view`](crate::Scene::view). Screen points are physical pixels from the top
/// left of the framebuffer. Layer points are the pixels that its cells or characters are placed in.
///
/// ```
/// use multiplane::{Camera, CharactersLayer, Layer, Scene, Viewport, glm::vec2};
///
/// let mut scene = Scene::new();
/// let ground = scene.add(CharactersLayer::new());
/// let far = scene.add(CharactersLayer::new().with_parallax(0.5));
/// let mut camera = Camera::new(Viewport::new([640, 360]));
/// camera.set_position([1000.0, 0.0]);
///
/// let (ground, far) = (scene.view(ground, &camera), scene.view(far, &camera));
/// assert_eq!(ground.from_screen([320.0, 180.0]), vec2(1000.0, 0.0));
/// assert_eq!(ground.to_layer([1000.0, 0.0], &far), vec2(500.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct LayerView {
    pub(crate) scene: SceneView,
    /// The layer point in the middle of the picture.
    pub(crate) center: DVec2,
    /// Physical pixels to a layer pixel, along the layer's axes.
    pub(crate) scale: DVec2,
    /// Takes the layer's axes to the screen's.
    pub(crate) turn: DMat2,
    parallax: DVec2,
    pub(crate) filter: Filter,
    /// How many pixels of what it is drawn on go to one of the screen's.
    pub(super) supersampling: f64,
    /// The box around all of the layer that its groups let show.
    pub(crate) clip: Rect,
    /// Some of those groups may not turn with the layer. This is what they let show, in pixels from the middle of
    /// the picture along their own axes.
    crossed_clip: [[f32; 2]; 2],
    /// The side of the pixels that sprites are moved onto, in those of what it is drawn on, or else 0.
    pub(super) snap_pixels: u32,
}

impl SceneView {
    /// `framing` is the layer's for a view of some size, if it has one.
    #[inline]
    pub(super) fn view_with(
        &self,
        settings: &Settings,
        framing: impl FnOnce(DVec2) -> Option<Framing>,
    ) -> LayerView {
        let camera = &self.camera;
        let zoom = self.zoom(settings.zooms);
        let view_size = camera.picture.size().cast().component_div(&zoom);
        let unframed =
            Framing { size: DVec2::zeros(), scale: DVec2::repeat(1.0), anchor: settings.anchor };
        let framing = framing(view_size).unwrap_or(unframed);
        let scale = settings.scale.component_mul(&framing.scale);
        let offset = settings.offset + settings.drift_at(self.time);
        let center = per_axis(|axis| match framing.anchor.0[axis] {
            Some(at) => {
                at * framing.size[axis]
                    - ((at - 0.5) * view_size[axis] + offset[axis]) / scale[axis]
            }
            None => {
                let (parallax, origin) = (settings.parallax[axis], settings.parallax_origin[axis]);
                self.center_at(axis, parallax, offset[axis] + (parallax - 1.0) * origin)
                    / scale[axis]
            }
        });
        let parallax =
            per_axis(|axis| framing.anchor.0[axis].map_or(settings.parallax[axis], |_| 0.0));
        let turn = if settings.rotates { camera.turn } else { DMat2::identity() };
        // Layers whose offsets differ by whole pixels, as those of rooms do, snap by the same amount and so meet.
        let anchor = move || {
            per_axis(|axis| match framing.anchor.0[axis] {
                None => -settings.offset[axis].floor() / scale[axis],
                Some(_) => 0.0,
            })
        };
        let scale = scale.component_mul(&zoom);
        LayerView {
            scene: *self,
            center,
            scale,
            turn,
            parallax,
            filter: settings.filter,
            supersampling: 1.0,
            clip: Rect::EVERYWHERE,
            crossed_clip: UNCLIPPED,
            snap_pixels: camera.snap_pixels(),
        }
        .snapped(anchor)
    }

    /// The view of a layer that has this parallax and is otherwise as new.
    pub fn view_at(&self, parallax: DVec2) -> LayerView {
        let center = per_axis(|axis| self.center_at(axis, parallax[axis], 0.0));
        let (scale, turn) = (self.zoom(true), self.camera.turn);
        LayerView {
            scene: *self,
            center,
            scale,
            turn,
            parallax,
            filter: Filter::Nearest,
            supersampling: 1.0,
            clip: Rect::EVERYWHERE,
            crossed_clip: UNCLIPPED,
            snap_pixels: self.camera.snap_pixels(),
        }
        .snapped(DVec2::zeros)
    }

    fn zoom(&self, applies: bool) -> DVec2 {
        if applies {
            self.camera.zoom * self.camera.pixel
        } else {
            DVec2::repeat(self.camera.pixel)
        }
    }

    /// Both differences are small in a scene that has been moved far away whole, and so are exact.
    fn center_at(&self, axis: usize, parallax: f64, offset: f64) -> f64 {
        let origin = self.parallax_origin[axis];
        (origin - offset) + parallax * (self.camera.center[axis] - origin)
    }
}

impl LayerView {
    /// The layer point under a screen point.
    pub fn from_screen(&self, screen: impl Into<DVec2>) -> DVec2 {
        let from_center = screen.into() - self.scene.camera.picture.rect().center();
        self.center + (self.turn.transpose() * from_center).component_div(&self.scale)
    }

    /// Where a layer point is on the screen.
    pub fn to_screen(&self, point: impl Into<DVec2>) -> DVec2 {
        self.scene.camera.picture.rect().center()
            + self.turn * (point.into() - self.center).component_mul(&self.scale)
    }

    /// The point of another layer that is drawn in the same place as a point of this one.
    pub fn to_layer(&self, point: impl Into<DVec2>, other: &Self) -> DVec2 {
        other.from_screen(self.to_screen(point))
    }

    /// The part of the layer that is in view; under rotation, the box around it.
    pub fn visible_rect(&self) -> Rect {
        let half = self.scene.camera.picture.size().cast() / 2.0;
        Rect::around(self.center, (self.turn.abs() * half).component_div(&self.scale.abs()))
    }

    /// The matrix from layer points to OpenGL's clip space, for drawing of your own in
    /// [the camera's picture](crate::Camera::picture).
    ///
    /// Far from the origin, multiply it by your own transform before narrowing it to `f32`.
    pub fn matrix(&self) -> DMat4 {
        let linear = self.clip_space().linear * math::diagonal(self.scale);
        let mut matrix = DMat4::identity();
        matrix.fixed_view_mut::<2, 2>(0, 0).copy_from(&linear);
        matrix.fixed_view_mut::<2, 1>(0, 3).copy_from(&(linear * -self.center));
        matrix
    }

    /// Whether the numbers are sane enough that emitting will end and mean something.
    pub(crate) fn is_drawable(&self) -> bool {
        self.scene.camera.picture.size().min() > 0
            && self.scene.time.is_finite()
            && self.turn.iter().all(|entry| entry.is_finite())
            && (0..2).all(|axis| {
                self.center[axis].abs() < 1e15 && (1e-9..1e9).contains(&self.scale[axis].abs())
            })
    }

    /// What culling must keep: all that is in view, and all that snapping to a pixel could bring
    /// in.
    pub(crate) fn culling_rect(&self) -> Rect {
        self.visible_rect().grown(self.scale.map(|scale| 0.6 / scale.abs()))
    }

    pub(crate) fn is_upright(&self) -> bool {
        self.turn.m11 == 1.0 && self.turn.m21 == 0.0
    }

    /// Whether every edge between texels is on an edge between pixels.
    pub(crate) fn is_aligned(&self) -> bool {
        let is_whole = |it: &f64, slack| (it - math::round_to_even(*it)).abs() < slack;
        self.turn.m11 * self.turn.m21 == 0.0
            && self.scale.iter().all(|it| it.abs() > 0.5 && is_whole(it, 1e-9))
            && self.shift_of(self.center.map(f64::floor)).iter().all(|it| is_whole(it, 1.0 / 512.0))
    }

    /// The same for two views of one draw only if they put each layer point on the same screen
    /// point.
    pub(crate) fn transform_bits(&self) -> [u64; 9] {
        let Self { center, scale, turn, filter, .. } = self;
        let filter = f64::from(*filter as u8);
        [center.x, center.y, scale.x, scale.y, turn.m11, turn.m12, turn.m21, turn.m22, filter]
            .map(f64::to_bits)
    }

    /// The layer point that the pixel under the pointer shows, if that pixel is in the picture.
    pub(crate) fn sampled_at(&self, settings: &Settings, pointer: DVec2) -> Option<DVec2> {
        let is_drawn = settings.is_shown()
            && self.is_drawable()
            && self.scene.camera.picture.rect().contains(pointer);
        let mut center = pointer.map(|at| at.floor() + 0.5);
        let is_shown = is_drawn && self.is_in_clip(center);
        if self.scene.camera.is_pixelated {
            let screen = self.virtual_screen(Some(settings));
            center = screen
                .to_screen((screen.from_screen(center) - screen.bias()).map(|at| at.floor() + 0.5));
        }
        is_shown.then(|| self.from_screen(center) - self.bias())
    }

    /// Leaves out all but a rectangle of another layer.
    pub(crate) fn clip_to(&mut self, part: &Rect, space: &Self) {
        self.clip = self
            .clip
            .intersection(&Rect::bounding(part.corners().map(|at| space.to_layer(at, self))));
        if space.turn != self.turn {
            let in_pixels = Affine::scaling(space.scale)
                .moved(-(space.center - space.bias()).component_mul(&space.scale));
            let Rect { min, max } = self.crossed_clip().intersection(&part.through(&in_pixels));
            self.crossed_clip = [min, max].map(math::to_f32);
        }
    }

    fn crossed_clip(&self) -> Rect {
        let [min, max] = self.crossed_clip.map(math::to_f64);
        Rect { min, max }
    }

    fn is_in_clip(&self, screen: DVec2) -> bool {
        // A layer either turns with the camera or is upright.
        let camera = &self.scene.camera;
        let crossed = if self.turn == camera.turn { DMat2::identity() } else { camera.turn };
        self.clip.contains(self.from_screen(screen) - self.bias())
            && self
                .crossed_clip()
                .contains(crossed.transpose() * (screen - camera.picture.rect().center()))
    }

    /// Whether another layer scrolls with this one, and has its pixels on this one's.
    pub(crate) fn lies_on(&self, other: &Self) -> bool {
        (self.scale, self.turn, self.parallax) == (other.scale, other.turn, other.parallax)
            && (self.center - other.center).iter().all(|apart| (apart - apart.round()).abs() < 1e-6)
    }

    /// From a pixel's centre, as OpenGL counts it, to the layer point that it shows, less `origin`.
    pub(crate) fn sampling(&self, origin: DVec2) -> Affine {
        let to_layer = self.placement(origin).inverse().moved(-self.bias());
        self.scene.camera.picture.flip().then(&to_layer)
    }

    /// From a layer point, less `origin`, to the screen.
    pub(crate) fn placement(&self, origin: DVec2) -> Affine {
        Affine { linear: self.turn * math::diagonal(self.scale), shift: self.to_screen(origin) }
    }

    /// The box on the screen around all the pixels that a rectangle of the layer, less `origin`, may touch.
    pub(crate) fn pixels_touched(&self, rect: &Rect, origin: DVec2) -> Rect {
        // Snapping moves a sprite's position and its anchor, and smoothing spreads its edges.
        rect.through(&self.placement(origin))
            .grown(DVec2::repeat(2.0 + f64::from(self.snap_pixels)))
    }

    /// The same view in a picture that has the same middle, on another surface.
    pub(crate) fn moved_to(mut self, picture: Viewport) -> Self {
        self.scene.camera.picture = picture;
        self
    }

    /// The view whose pixels are the camera's virtual ones, upright on the screen, as they slide along
    /// with this layer's plane. `settings` are the layer's, unless it is a bare plane.
    pub(crate) fn virtual_screen(&self, settings: Option<&Settings>) -> Self {
        let (scene, camera) = (&self.scene, &self.scene.camera);
        let is_still = |axis: usize| camera.snaps || self.parallax[axis] == 0.0;
        let drift =
            settings.filter(|_| !camera.snaps).map_or(DVec2::zeros(), |it| it.drift_at(scene.time));
        let travel = per_axis(|axis| {
            if is_still(axis) { 0.0 } else { scene.center_at(axis, self.parallax[axis], 0.0) }
        });
        let travel = self.turn
            * (travel - drift).component_mul(&scene.zoom(settings.is_none_or(|it| it.zooms)));
        let middle = per_axis(|axis| {
            if is_still(axis) { f64::from(camera.picture.size()[axis]) / 2.0 } else { 0.0 }
        });
        Self {
            center: (travel + middle) / camera.pixel,
            scale: DVec2::repeat(camera.pixel),
            turn: DMat2::identity(),
            filter: Filter::Nearest,
            ..*self
        }
    }

    /// Where a pixel's centre is on an edge between texels, the shader leans to the one before.
    pub(super) fn bias(&self) -> DVec2 {
        self.scale.map(|scale| 1.0 / (1024.0 * scale))
    }

    /// The box of all that snapping could move onto a layer point. It moves a sprite's position and
    /// anchor by half a virtual pixel each, and its edges by half a real one.
    pub(crate) fn snapping_into(&self, point: DVec2) -> Rect {
        Rect::around(point, DVec2::repeat((1.0 + self.scene.camera.pixel) / self.scale.amin()))
    }

    /// Rounds a sprite's lift, or the way from its position to its corner, to whole pixels if the camera snaps. Like
    /// `snapped_offset` in `shaders/common/sprite.vert`, it leans a little so that halves go up at any precision.
    pub(crate) fn snapped_offset(&self, offset: DVec2) -> DVec2 {
        let lean = self
            .snap_density()
            .map_or(DVec2::zeros(), |all| all.map(|density| 1.0 / (1024.0 * density)));
        self.whole_pixels(offset + lean)
    }

    /// Rounds a length in the layer to whole pixels, if the camera snaps.
    #[inline]
    pub(crate) fn whole_pixels(&self, length: DVec2) -> DVec2 {
        self.snap_density().map_or(length, |density| math::round_to_grid(length, density))
    }

    /// Moves a sprite's position onto a whole pixel, if the camera snaps.
    #[inline]
    pub(crate) fn snapped_position(&self, position: DVec2) -> DVec2 {
        self.snap_density().map_or(position, |density| math::snap_to_grid(position, density))
    }

    /// If the camera snaps, how many of its whole pixels there are to one of the layer's.
    #[inline]
    pub(crate) fn snap_density(&self) -> Option<DVec2> {
        self.snap_unit().map(|unit| self.scale / unit)
    }

    /// The vertex shader's `snap_to_texel`, for vertices that count from `origin`.
    pub(crate) fn texel_snap(&self, origin: DVec2) -> TexelSnap {
        TexelSnap {
            origin,
            shift: self.shift_of(origin),
            scale: self.scale,
            steps: self.snap_steps(),
        }
    }

    /// The uniforms for vertices that count from `origin`.
    pub(crate) fn projection(&self, origin: DVec2) -> Projection {
        // Whole strides of the camera's travel are folded into the offset here, in `f64`. The
        // shader applies parallax to what is left, which is small enough for `f32` at any distance.
        const STRIDE: f64 = 64.0;
        let travel = (self.scene.camera.center - self.scene.parallax_origin)
            .component_mul(&self.scene.zoom(true));
        let translation = math::to_f32(travel.map(|travel| {
            (travel - math::round_to_even(travel / STRIDE) * STRIDE).clamp(-STRIDE, STRIDE)
        }));
        let parallax = math::to_f32(self.parallax);
        let shift = self.shift_of(origin);
        Projection {
            translation,
            parallax,
            offset: math::to_f32(
                shift + math::to_f64(translation).component_mul(&math::to_f64(parallax)),
            ),
            scale: math::to_f32(self.scale),
            snap: math::to_f32(self.snap_steps()),
            clip: self.clip_space().columns(),
        }
    }

    /// Where a layer point is, in physical pixels from the pivot, rounded as the shader rounds it.
    #[inline]
    fn shift_of(&self, origin: DVec2) -> DVec2 {
        let shift = (origin - self.center).component_mul(&self.scale) + self.center_from_pivot();
        shift.map(|shift| math::round(shift * 4096.0) / 4096.0)
    }

    /// From physical pixels along the layer's axes, counted from the pivot, to clip space.
    fn clip_space(&self) -> Affine {
        let size = self.scene.camera.picture.size().cast::<f64>();
        let linear = math::diagonal(DVec2::new(2.0 / size.x, -2.0 / size.y)) * self.turn;
        Affine { linear, shift: linear * -self.center_from_pivot() }
    }

    /// The shader counts from a pixel's corner, the pivot, since an odd picture has none in its
    /// middle.
    #[inline]
    pub(super) fn center_from_pivot(&self) -> DVec2 {
        let size = self.scene.camera.picture.size();
        let past_corner = match self.snap_unit().filter(|_| self.scene.camera.snaps) {
            Some(unit) => size.map(|side| {
                f64::from(side) / 2.0 - math::floor(f64::from(side) / 2.0 / unit) as f64 * unit
            }),
            None => size.map(|side| f64::from(side % 2) / 2.0),
        };
        self.turn.transpose() * past_corner
    }

    /// The pixels of what it is drawn on that sprites are moved onto, if they are.
    #[inline]
    pub(crate) fn snap_unit(&self) -> Option<f64> {
        (self.snap_pixels > 0).then_some(self.snap_pixels.into())
    }

    /// Moves a layer point onto a whole pixel, if the camera snaps.
    #[inline]
    fn snapped(mut self, anchor: impl FnOnce() -> DVec2) -> Self {
        if self.scene.camera.snaps && self.is_drawable() {
            let pivot = self.center_from_pivot().component_div(&self.scale) + anchor();
            self.center = pivot - self.whole_pixels(pivot - self.center);
        }
        self
    }

    /// At a scale of p/q, texels' edges fall on the screen at multiples of 1/q. Returns that
    /// spacing for the shader's `snap_to_texel`, or 0 where it does not apply.
    fn snap_steps(&self) -> DVec2 {
        if self.filter != Filter::Nearest || self.turn.m11 * self.turn.m21 != 0.0 {
            return DVec2::zeros();
        }
        self.scale.map(|scale| {
            if scale == math::round_to_even(scale) {
                return 1.0;
            }
            let is_denominator = |q: &f64| (scale * q - math::round(scale * q)).abs() < 1e-9;
            (1..=16).map(f64::from).find(is_denominator).map_or(0.0, f64::recip)
        })
    }
}

#[cfg(test)]
mod tests {
    use nalgebra_glm::{vec2, vec4};

    use super::*;
    use crate::camera::{Camera, Viewport};
    use crate::layer::testing::scene_view;
    use crate::layer::{CharactersLayer, Layer, ViewAnchor};

    fn camera() -> Camera {
        let mut camera = Camera::new(Viewport::new([900, 700]).part([100, 50], [401, 300]));
        camera.set_position([1234.5, -77.25]);
        camera.set_zoom([2.0, 3.0]);
        camera
    }

    #[test]
    fn parallax_follows_the_rule_of_tiled() {
        let scene_view = SceneView { parallax_origin: vec2(40.0, 8.0), ..scene_view(&camera()) };
        for factor in [0.0, 0.25, 1.0, 2.5, -1.0] {
            let layer = CharactersLayer::new().with_parallax([factor, 1.0]).with_offset([5.0, 6.0]);
            let in_world = scene_view
                .view_of(&layer)
                .to_layer([0.0, 0.0], &scene_view.view_at(vec2(1.0, 1.0)));
            assert_eq!(in_world, vec2(5.0 + (1.0 - factor) * (1234.5 - 40.0), 6.0));
        }
    }

    #[test]
    fn conversions_the_matrix_and_the_visible_rectangle_agree() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let mut camera = camera();
            camera.set_rotation(random.f64() * 7.0);
            let layer = CharactersLayer::new()
                .with_parallax(random.f64() * 4.0 - 2.0)
                .with_scale([0.5, -2.0]);
            let view = scene_view(&camera).view_of(&layer);
            let across = vec2(random.f64(), random.f64());
            let screen = vec2(100.0 + 401.0 * across.x, 50.0 + 300.0 * across.y);
            let point = view.from_screen(screen);
            assert!((view.to_screen(point) - screen).norm() < 1e-9);
            assert!(view.visible_rect().contains(point));
            let clip = view.matrix() * vec4(point.x, point.y, 0.0, 1.0);
            assert!((clip.xy() - vec2(2.0 * across.x - 1.0, 1.0 - 2.0 * across.y)).norm() < 1e-9);
        }
    }

    #[test]
    fn a_hud_ignores_the_camera() {
        let mut camera = camera();
        camera.set_rotation(0.7);
        let hud = CharactersLayer::new()
            .with_view_anchor(ViewAnchor::BOTTOM_RIGHT)
            .with_zooms(false)
            .with_rotates(false);
        assert_eq!(
            scene_view(&camera).view_of(&hud.with_offset([-8.0, -4.0])).to_screen([1.0, 0.0]),
            vec2(494.0, 346.0)
        );
    }

    #[test]
    fn the_shader_sees_small_numbers_far_from_the_origin() {
        let mut camera = camera();
        camera.set_position([1e12 + 0.25, -1e9]);
        let view = scene_view(&camera).view_of(&CharactersLayer::new().with_parallax(0.5));
        let Projection { translation, parallax, offset, .. } =
            view.projection(view.center.map(f64::floor));
        assert!(translation.iter().chain(&offset).all(|number| number.abs() < 64.0));
        // An eighth of a layer pixel to the left of the centre, which is half a pixel from the
        // pivot.
        assert_eq!(offset[0] - translation[0] * parallax[0], 0.25);
    }
}
