//! The signatures of multiplane 0.1.1: its functions, fields, variants and trait bounds. If a later release stops
//! this from compiling, that release breaks programs. Nothing here is run.

#![allow(dead_code, unsafe_code, unused_variables, clippy::all, clippy::undocumented_unsafe_blocks, reason = "frozen")]

use std::ffi::{CStr, c_void};
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::{Add, AddAssign, BitOr, Deref, Index, IndexMut, Range, RangeBounds, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use multiplane::formats::{ldtk, sprites};
use multiplane::*;

macro_rules! has {
    ($type:ty => $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>();
        };
    };
}

fn main() {}

has!(tiled::Map => Deref<Target = tiled::MapData>);
has!(ldtk::Level => Deref<Target = ldtk::LevelData>);
has!(loading::Room<tiled::Map> => Deref<Target = tiled::MapData>);
has!(loading::Room<ldtk::Level> => Deref<Target = ldtk::LevelData>);

// Color
const _: () = {
    has!(Color => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    fn field_r(it: Color) -> u8 { it.r }
    fn field_g(it: Color) -> u8 { it.g }
    fn field_b(it: Color) -> u8 { it.b }
    fn field_a(it: Color) -> u8 { it.a }
    fn all_fields(Color { r, g, b, a }: Color) {}
    const _: Color = Color::WHITE;
    const _: Color = Color::BLACK;
    const _: Color = Color::TRANSPARENT;
    const fn rgb(r: u8, g: u8, b: u8) -> Color { Color::rgb(r, g, b) }
    const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Color { Color::rgba(r, g, b, a) }
};

// Error
const _: () = {
    has!(Error => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + PartialEq + Eq + Display + Debug + std::error::Error);
    fn kind(it: &Error) -> ErrorKind { Error::kind(it) }
    fn file(it: &Error) -> Option<&Path> { Error::file(it) }
    fn line(it: &Error) -> Option<usize> { Error::line(it) }
};

// ErrorKind
const _: () = {
    has!(ErrorKind => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[ErrorKind] = { use ErrorKind::*; &[Io, Malformed, Unsupported, TooLarge, Argument, Graphics, NoDisplay, Shader] };
};

// Image
const _: () = {
    has!(Image => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + PartialEq + Eq + Debug);
    fn open(path: impl AsRef<Path>) -> Result<Image> { Image::open(path) }
    fn decode(bytes: &[u8]) -> Result<Image> { Image::decode(bytes) }
    fn from_rgba(size: impl Into<glm::UVec2>, rgba: impl Into<Vec<u8>>) -> Result<Image> { Image::from_rgba(size, rgba) }
    fn from_fn(size: impl Into<glm::UVec2>, color_at: impl FnMut(u32, u32) -> Color) -> Result<Image> { Image::from_fn(size, color_at) }
    fn crop(it: &Image, corner: impl Into<glm::UVec2>, size: impl Into<glm::UVec2>) -> Result<Image> { Image::crop(it, corner, size) }
    fn with_color_key(it: Image, key: Color) -> Image { Image::with_color_key(it, key) }
    fn size(it: &Image) -> glm::UVec2 { Image::size(it) }
    fn rgba(it: &Image) -> &[u8] { Image::rgba(it) }
    fn pixel(it: &Image, at: impl Into<glm::UVec2>) -> Option<Color> { Image::pixel(it, at) }
    fn save_png(it: &Image, path: impl AsRef<Path>) -> Result<()> { Image::save_png(it, path) }
};

// PerAxis
const _: () = {
    has!(PerAxis => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + From<f64> + From<[f64; 2]>);
};

// Rect
const _: () = {
    has!(Rect => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq);
    fn field_min(it: Rect) -> glm::DVec2 { it.min }
    fn field_max(it: Rect) -> glm::DVec2 { it.max }
    fn all_fields(Rect { min, max }: Rect) {}
    fn new(min: impl Into<glm::DVec2>, max: impl Into<glm::DVec2>) -> Rect { Rect::new(min, max) }
    fn from_corners(one: impl Into<glm::DVec2>, other: impl Into<glm::DVec2>) -> Rect { Rect::from_corners(one, other) }
    fn size(it: &Rect) -> glm::DVec2 { Rect::size(it) }
    fn center(it: &Rect) -> glm::DVec2 { Rect::center(it) }
    fn contains(it: &Rect, point: impl Into<glm::DVec2>) -> bool { Rect::contains(it, point) }
    fn overlaps(it: &Rect, other: &Rect) -> bool { Rect::overlaps(it, other) }
    fn union(it: &Rect, other: &Rect) -> Rect { Rect::union(it, other) }
    fn grown(it: &Rect, by: impl Into<PerAxis>) -> Rect { Rect::grown(it, by) }
};

// Camera
const _: () = {
    has!(Camera => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn follow(it: &mut Camera, target: impl Into<glm::DVec2>, dt: f64) { Camera::follow(it, target, dt) }
    fn new(viewport: Viewport) -> Camera { Camera::new(viewport) }
    fn viewport(it: &Camera) -> Viewport { Camera::viewport(it) }
    fn set_viewport(it: &mut Camera, viewport: Viewport) { Camera::set_viewport(it, viewport) }
    fn picture(it: &Camera) -> Viewport { Camera::picture(it) }
    fn position(it: &Camera) -> glm::DVec2 { Camera::position(it) }
    fn set_position(it: &mut Camera, position: impl Into<glm::DVec2>) { Camera::set_position(it, position) }
    fn zoom(it: &Camera) -> glm::DVec2 { Camera::zoom(it) }
    fn set_zoom(it: &mut Camera, zoom: impl Into<PerAxis>) { Camera::set_zoom(it, zoom) }
    fn rotation(it: &Camera) -> f64 { Camera::rotation(it) }
    fn set_rotation(it: &mut Camera, radians: f64) { Camera::set_rotation(it, radians) }
    fn bounds(it: &Camera) -> Option<Rect> { Camera::bounds(it) }
    fn set_bounds(it: &mut Camera, bounds: impl Into<Option<Rect>>) { Camera::set_bounds(it, bounds) }
    fn ease_bounds(it: &mut Camera, bounds: impl Into<Option<Rect>>, seconds: f64) { Camera::ease_bounds(it, bounds, seconds) }
    fn shake(it: &Camera) -> glm::DVec2 { Camera::shake(it) }
    fn set_shake(it: &mut Camera, offset: impl Into<glm::DVec2>) { Camera::set_shake(it, offset) }
    fn dead_zone(it: &Camera) -> glm::DVec2 { Camera::dead_zone(it) }
    fn set_dead_zone(it: &mut Camera, fraction: impl Into<PerAxis>) { Camera::set_dead_zone(it, fraction) }
    fn smoothing(it: &Camera) -> glm::DVec2 { Camera::smoothing(it) }
    fn set_smoothing(it: &mut Camera, seconds: impl Into<PerAxis>) { Camera::set_smoothing(it, seconds) }
    fn resolution(it: &Camera) -> Option<glm::UVec2> { Camera::resolution(it) }
    fn set_resolution(it: &mut Camera, size: impl Into<glm::UVec2>) { Camera::set_resolution(it, size) }
    fn clear_resolution(it: &mut Camera) { Camera::clear_resolution(it) }
    fn snaps(it: &Camera) -> bool { Camera::snaps(it) }
    fn set_snaps(it: &mut Camera, snaps: bool) { Camera::set_snaps(it, snaps) }
    fn is_pixelated(it: &Camera) -> bool { Camera::is_pixelated(it) }
    fn set_pixelated(it: &mut Camera, is_pixelated: bool) { Camera::set_pixelated(it, is_pixelated) }
    fn effects(it: &Camera) -> &[effects::Effect] { Camera::effects(it) }
    fn effects_mut(it: &mut Camera) -> &mut Vec<effects::Effect> { Camera::effects_mut(it) }
};

// Viewport
const _: () = {
    has!(Viewport => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq);
    fn new(framebuffer_size: impl Into<glm::UVec2>) -> Viewport { Viewport::new(framebuffer_size) }
    fn part(it: Viewport, corner: impl Into<glm::IVec2>, size: impl Into<glm::UVec2>) -> Viewport { Viewport::part(it, corner, size) }
    fn size(it: &Viewport) -> glm::UVec2 { Viewport::size(it) }
    fn rect(it: &Viewport) -> Rect { Viewport::rect(it) }
    fn to_gl(it: &Viewport) -> [i32; 4] { Viewport::to_gl(it) }
};

// Renderer
const _: () = {
    has!(Renderer => Send + Unpin + Debug);
    fn new(loader: impl FnMut(&CStr) -> *const c_void) -> Result<Renderer> { unsafe { Renderer::new(loader) } }
    fn restores_state(it: &Renderer) -> bool { Renderer::restores_state(it) }
    fn set_restores_state(it: &mut Renderer, restores: bool) { Renderer::set_restores_state(it, restores) }
    fn set_memory_budget(it: &mut Renderer, bytes: u64) { Renderer::set_memory_budget(it, bytes) }
    fn draw(it: &mut Renderer, scene: &Scene, camera: &Camera) -> Result<Stats> { Renderer::draw(it, scene, camera) }
    fn draw_range(it: &mut Renderer, scene: &Scene, camera: &Camera, orders: impl RangeBounds<i32>) -> Result<Stats> { Renderer::draw_range(it, scene, camera, orders) }
    fn draw_to_texture(it: &mut Renderer, scene: &Scene, camera: &Camera, texture: &effects::RenderTexture) -> Result<Stats> { Renderer::draw_to_texture(it, scene, camera, texture) }
    fn destroy(it: Renderer) { Renderer::destroy(it) }
};

// Stats
const _: () = {
    has!(Stats => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Add + AddAssign);
    fn field_draw_calls(it: Stats) -> u64 { it.draw_calls }
    fn field_quads(it: Stats) -> u64 { it.quads }
    fn field_vertex_bytes(it: Stats) -> u64 { it.vertex_bytes }
    fn field_index_bytes(it: Stats) -> u64 { it.index_bytes }
    fn field_texture_bytes(it: Stats) -> u64 { it.texture_bytes }
    fn uploaded_bytes(it: &Stats) -> u64 { Stats::uploaded_bytes(it) }
};

// Offscreen
const _: () = {
    has!(Offscreen => Unpin + Debug);
    fn new(size: impl Into<glm::UVec2>) -> Result<Offscreen> { Offscreen::new(size) }
    fn viewport(it: &Offscreen) -> Viewport { Offscreen::viewport(it) }
    fn resize(it: &mut Offscreen, size: impl Into<glm::UVec2>) -> Result<()> { Offscreen::resize(it, size) }
    fn draw(it: &mut Offscreen, scene: &Scene, camera: &Camera) -> Result<Stats> { Offscreen::draw(it, scene, camera) }
    fn draw_range(it: &mut Offscreen, scene: &Scene, camera: &Camera, orders: impl RangeBounds<i32>) -> Result<Stats> { Offscreen::draw_range(it, scene, camera, orders) }
    fn draw_to_texture(it: &mut Offscreen, scene: &Scene, camera: &Camera, texture: &effects::RenderTexture) -> Result<Stats> { Offscreen::draw_to_texture(it, scene, camera, texture) }
    fn set_memory_budget(it: &mut Offscreen, bytes: u64) { Offscreen::set_memory_budget(it, bytes) }
    fn take_image(it: &mut Offscreen) -> Result<Image> { Offscreen::take_image(it) }
};

// Button
const _: () = {
    has!(Button => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[Button] = { use Button::*; &[Left, Right, Middle] };
};

// Input
const _: () = {
    has!(Input => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default);
    fn dt(it: &Input) -> f64 { Input::dt(it) }
    fn has_focus(it: &Input) -> bool { Input::has_focus(it) }
    fn is_held(it: &Input, key: Key) -> bool { Input::is_held(it, key) }
    fn was_pressed(it: &Input, key: Key) -> bool { Input::was_pressed(it, key) }
    fn was_released(it: &Input, key: Key) -> bool { Input::was_released(it, key) }
    fn presses(it: &Input) -> &[Key] { Input::presses(it) }
    fn text(it: &Input) -> &str { Input::text(it) }
    fn edit_text(it: &Input, string: &mut String) { Input::edit_text(it, string) }
    fn axis(it: &Input, negative: Key, positive: Key) -> f64 { Input::axis(it, negative, positive) }
    fn arrows(it: &Input) -> glm::DVec2 { Input::arrows(it) }
    fn pointer(it: &Input) -> Option<glm::DVec2> { Input::pointer(it) }
    fn is_button_held(it: &Input, button: Button) -> bool { Input::is_button_held(it, button) }
    fn was_button_pressed(it: &Input, button: Button) -> bool { Input::was_button_pressed(it, button) }
    fn was_button_released(it: &Input, button: Button) -> bool { Input::was_button_released(it, button) }
    fn clicks(it: &Input) -> &[(Button, glm::DVec2)] { Input::clicks(it) }
    fn drag(it: &Input, button: Button) -> glm::DVec2 { Input::drag(it, button) }
    fn wheel(it: &Input) -> f64 { Input::wheel(it) }
};

// Key
const _: () = {
    has!(Key => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[Key] = { use Key::*; &[Left, Right, Up, Down, Escape, Enter, Space, Tab, Backspace, Insert, Delete, Home, End, PageUp, PageDown, ShiftLeft, ShiftRight, ControlLeft, ControlRight, AltLeft, AltRight, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Minus, Equal, BracketLeft, BracketRight, Backslash, Semicolon, Quote, Backquote, Comma, Period, Slash, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12] };
};

// Window
const _: () = {
    has!(Window => Unpin + Debug);
    fn open(title: &str, size: impl Into<glm::UVec2>) -> Result<Window> { Window::open(title, size) }
    fn next_frame(it: &mut Window) -> Result<Option<Input>> { Window::next_frame(it) }
    fn draw(it: &mut Window, scene: &Scene, camera: &Camera) -> Result<Stats> { Window::draw(it, scene, camera) }
    fn draw_range(it: &mut Window, scene: &Scene, camera: &Camera, orders: impl RangeBounds<i32>) -> Result<Stats> { Window::draw_range(it, scene, camera, orders) }
    fn draw_to_texture(it: &mut Window, scene: &Scene, camera: &Camera, texture: &effects::RenderTexture) -> Result<Stats> { Window::draw_to_texture(it, scene, camera, texture) }
    fn set_memory_budget(it: &mut Window, bytes: u64) { Window::set_memory_budget(it, bytes) }
    fn screenshot(it: &mut Window) -> Result<Image> { Window::screenshot(it) }
    fn get_proc_address(it: &Window, name: &CStr) -> *const c_void { Window::get_proc_address(it, name) }
    fn viewport(it: &Window) -> Viewport { Window::viewport(it) }
    fn scale_factor(it: &Window) -> f64 { Window::scale_factor(it) }
    fn set_vsync(it: &mut Window, waits: bool) { Window::set_vsync(it, waits) }
    fn set_title(it: &mut Window, title: &str) { Window::set_title(it, title) }
    fn is_fullscreen(it: &Window) -> bool { Window::is_fullscreen(it) }
    fn set_fullscreen(it: &mut Window, is_fullscreen: bool) { Window::set_fullscreen(it, is_fullscreen) }
    fn set_pointer_visible(it: &mut Window, is_visible: bool) { Window::set_pointer_visible(it, is_visible) }
};

// Character
const _: () = {
    has!(Character => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq);
    fn new(tile: Tile) -> Character { Character::new(tile) }
    fn position(it: &Character) -> glm::DVec2 { Character::position(it) }
    fn set_position(it: &mut Character, position: impl Into<glm::DVec2>) { Character::set_position(it, position) }
    fn move_by(it: &mut Character, step: impl Into<glm::DVec2>) { Character::move_by(it, step) }
    fn lift(it: &Character) -> f64 { Character::lift(it) }
    fn set_lift(it: &mut Character, pixels: f64) { Character::set_lift(it, pixels) }
    fn bounds(it: &Character, now: f64) -> Rect { Character::bounds(it, now) }
    fn anchor(it: &Character) -> glm::DVec2 { Character::anchor(it) }
    fn set_anchor(it: &mut Character, anchor: impl Into<glm::DVec2>) { Character::set_anchor(it, anchor) }
    fn scale(it: &Character) -> glm::DVec2 { Character::scale(it) }
    fn set_scale(it: &mut Character, scale: impl Into<PerAxis>) { Character::set_scale(it, scale) }
    fn rotation(it: &Character) -> f64 { Character::rotation(it) }
    fn set_rotation(it: &mut Character, radians: f64) { Character::set_rotation(it, radians) }
    fn flip(it: &Character) -> Flip { Character::flip(it) }
    fn set_flip(it: &mut Character, flip: Flip) { Character::set_flip(it, flip) }
    fn tint(it: &Character) -> Color { Character::tint(it) }
    fn set_tint(it: &mut Character, tint: Color) { Character::set_tint(it, tint) }
    fn opacity(it: &Character) -> f64 { Character::opacity(it) }
    fn set_opacity(it: &mut Character, opacity: f64) { Character::set_opacity(it, opacity) }
    fn flash(it: &Character) -> (Color, f64) { Character::flash(it) }
    fn set_flash(it: &mut Character, color: Color, amount: f64) { Character::set_flash(it, color, amount) }
    fn outline(it: &Character) -> Option<Color> { Character::outline(it) }
    fn set_outline(it: &mut Character, color: impl Into<Option<Color>>) { Character::set_outline(it, color) }
    fn palette(it: &Character) -> u8 { Character::palette(it) }
    fn set_palette(it: &mut Character, row: u8) { Character::set_palette(it, row) }
    fn shader_value(it: &Character) -> f64 { Character::shader_value(it) }
    fn set_shader_value(it: &mut Character, value: f64) { Character::set_shader_value(it, value) }
    fn is_visible(it: &Character) -> bool { Character::is_visible(it) }
    fn set_visible(it: &mut Character, visible: bool) { Character::set_visible(it, visible) }
    fn z(it: &Character) -> f64 { Character::z(it) }
    fn set_z(it: &mut Character, z: f64) { Character::set_z(it, z) }
    fn sorts_by_position(it: &Character) -> bool { Character::sorts_by_position(it) }
    fn set_sorts_by_position(it: &mut Character, sorts: bool) { Character::set_sorts_by_position(it, sorts) }
    fn casts_shadow(it: &Character) -> bool { Character::casts_shadow(it) }
    fn set_casts_shadow(it: &mut Character, casts: bool) { Character::set_casts_shadow(it, casts) }
    fn snaps(it: &Character) -> bool { Character::snaps(it) }
    fn set_snaps(it: &mut Character, snaps: bool) { Character::set_snaps(it, snaps) }
    fn tag(it: &Character) -> u64 { Character::tag(it) }
    fn set_tag(it: &mut Character, tag: u64) { Character::set_tag(it, tag) }
    fn with_position(it: Character, position: impl Into<glm::DVec2>) -> Character { Character::with_position(it, position) }
    fn with_lift(it: Character, pixels: f64) -> Character { Character::with_lift(it, pixels) }
    fn with_clip(it: Character, clip: &Clip, start: f64) -> Character { Character::with_clip(it, clip, start) }
    fn with_anchor(it: Character, anchor: impl Into<glm::DVec2>) -> Character { Character::with_anchor(it, anchor) }
    fn with_scale(it: Character, scale: impl Into<PerAxis>) -> Character { Character::with_scale(it, scale) }
    fn with_rotation(it: Character, radians: f64) -> Character { Character::with_rotation(it, radians) }
    fn with_flip(it: Character, flip: Flip) -> Character { Character::with_flip(it, flip) }
    fn with_tint(it: Character, tint: Color) -> Character { Character::with_tint(it, tint) }
    fn with_opacity(it: Character, opacity: f64) -> Character { Character::with_opacity(it, opacity) }
    fn with_flash(it: Character, color: Color, amount: f64) -> Character { Character::with_flash(it, color, amount) }
    fn with_outline(it: Character, color: impl Into<Option<Color>>) -> Character { Character::with_outline(it, color) }
    fn with_palette(it: Character, row: u8) -> Character { Character::with_palette(it, row) }
    fn with_shader_value(it: Character, value: f64) -> Character { Character::with_shader_value(it, value) }
    fn with_visible(it: Character, visible: bool) -> Character { Character::with_visible(it, visible) }
    fn with_z(it: Character, z: f64) -> Character { Character::with_z(it, z) }
    fn with_sorts_by_position(it: Character, sorts: bool) -> Character { Character::with_sorts_by_position(it, sorts) }
    fn with_casts_shadow(it: Character, casts: bool) -> Character { Character::with_casts_shadow(it, casts) }
    fn with_snaps(it: Character, snaps: bool) -> Character { Character::with_snaps(it, snaps) }
    fn with_tag(it: Character, tag: u64) -> Character { Character::with_tag(it, tag) }
    fn from_clip(clip: &Clip, start: f64) -> Character { Character::from_clip(clip, start) }
    fn tile(it: &Character, now: f64) -> &Tile { Character::tile(it, now) }
    fn set_tile(it: &mut Character, tile: Tile) { Character::set_tile(it, tile) }
    fn clip(it: &Character) -> Option<&Clip> { Character::clip(it) }
    fn play(it: &mut Character, clip: &Clip, now: f64) { Character::play(it, clip, now) }
    fn set_clip(it: &mut Character, clip: &Clip, start: f64) { Character::set_clip(it, clip, start) }
    fn has_finished(it: &Character, now: f64) -> bool { Character::has_finished(it, now) }
    fn frame(it: &Character, now: f64) -> Option<usize> { Character::frame(it, now) }
    fn speed(it: &Character) -> f64 { Character::speed(it) }
    fn set_speed(it: &mut Character, speed: f64, now: f64) { Character::set_speed(it, speed, now) }
    fn is_paused(it: &Character) -> bool { Character::is_paused(it) }
    fn set_paused(it: &mut Character, is_paused: bool, now: f64) { Character::set_paused(it, is_paused, now) }
};

// CharacterId
const _: () = {
    has!(CharacterId => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
};

// CharactersLayer
const _: () = {
    has!(CharactersLayer => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Default + Index<CharacterId> + IndexMut<CharacterId> + Layer + Debug);
    fn new() -> CharactersLayer { CharactersLayer::new() }
    fn sort(it: &CharactersLayer) -> Sort { CharactersLayer::sort(it) }
    fn set_sort(it: &mut CharactersLayer, sort: Sort) { CharactersLayer::set_sort(it, sort) }
    fn with_sort(it: CharactersLayer, sort: Sort) -> CharactersLayer { CharactersLayer::with_sort(it, sort) }
    fn shadows(it: &CharactersLayer) -> Option<&Shadows> { CharactersLayer::shadows(it) }
    fn shadows_mut(it: &mut CharactersLayer) -> Option<&mut Shadows> { CharactersLayer::shadows_mut(it) }
    fn set_shadows(it: &mut CharactersLayer, shadows: impl Into<Option<Shadows>>) { CharactersLayer::set_shadows(it, shadows) }
    fn with_shadows(it: CharactersLayer, shadows: impl Into<Option<Shadows>>) -> CharactersLayer { CharactersLayer::with_shadows(it, shadows) }
    fn palettes(it: &CharactersLayer) -> Option<&Image> { CharactersLayer::palettes(it) }
    fn set_palettes(it: &mut CharactersLayer, palettes: impl Into<Option<Image>>) -> Result<()> { CharactersLayer::set_palettes(it, palettes) }
    fn len(it: &CharactersLayer) -> usize { CharactersLayer::len(it) }
    fn is_empty(it: &CharactersLayer) -> bool { CharactersLayer::is_empty(it) }
    fn add(it: &mut CharactersLayer, character: Character) -> CharacterId { CharactersLayer::add(it, character) }
    fn remove(it: &mut CharactersLayer, id: CharacterId) -> Option<Character> { CharactersLayer::remove(it, id) }
    fn clear(it: &mut CharactersLayer) { CharactersLayer::clear(it) }
    fn replace_all(it: &mut CharactersLayer, characters: impl IntoIterator<Item = Character>) { CharactersLayer::replace_all(it, characters) }
    fn get(it: &CharactersLayer, id: CharacterId) -> Option<&Character> { CharactersLayer::get(it, id) }
    fn get_mut(it: &mut CharactersLayer, id: CharacterId) -> Option<&mut Character> { CharactersLayer::get_mut(it, id) }
    fn iter(it: &CharactersLayer) -> impl DoubleEndedIterator<Item = &Character> { CharactersLayer::iter(it) }
    fn iter_mut(it: &mut CharactersLayer) -> impl DoubleEndedIterator<Item = &mut Character> { CharactersLayer::iter_mut(it) }
    fn ids(it: &CharactersLayer) -> impl DoubleEndedIterator<Item = CharacterId> { CharactersLayer::ids(it) }
    fn pick(it: &CharactersLayer, view: &LayerView, pointer: impl Into<glm::DVec2>) -> Option<CharacterId> { CharactersLayer::pick(it, view, pointer) }
    fn overlapping(it: &CharactersLayer, area: Rect, now: f64) -> Vec<CharacterId> { CharactersLayer::overlapping(it, area, now) }
};

// Fill
const _: () = {
    has!(Fill => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: &[Fill] = { use Fill::*; &[None, Width, Height, Cover, Stretch] };
};

// GridLayer
const _: () = {
    has!(GridLayer => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Layer + Debug);
    fn color(it: &GridLayer, cell: impl Into<glm::IVec2>) -> Color { GridLayer::color(it, cell) }
    fn set_color(it: &mut GridLayer, cell: impl Into<glm::IVec2>, color: Color) { GridLayer::set_color(it, cell, color) }
    fn set_colors(it: &mut GridLayer, first: impl Into<glm::IVec2>, width: usize, colors: &[Color]) { GridLayer::set_colors(it, first, width, colors) }
    fn reset_colors(it: &mut GridLayer, color: Color) { GridLayer::reset_colors(it, color) }
    fn has_smooth_colors(it: &GridLayer) -> bool { GridLayer::has_smooth_colors(it) }
    fn set_smooth_colors(it: &mut GridLayer, smooth: bool) { GridLayer::set_smooth_colors(it, smooth) }
    fn paints_empty_cells(it: &GridLayer) -> bool { GridLayer::paints_empty_cells(it) }
    fn set_paints_empty_cells(it: &mut GridLayer, paints: bool) { GridLayer::set_paints_empty_cells(it, paints) }
    fn walls(it: &GridLayer) -> Option<&lighting::Walls> { GridLayer::walls(it) }
    fn set_walls(it: &mut GridLayer, walls: impl Into<Option<lighting::Walls>>) { GridLayer::set_walls(it, walls) }
    fn with_walls(it: GridLayer, walls: impl Into<Option<lighting::Walls>>) -> GridLayer { GridLayer::with_walls(it, walls) }
    fn new(cell_size: impl Into<glm::UVec2>) -> Result<GridLayer> { GridLayer::new(cell_size) }
    fn oriented(cell_size: impl Into<glm::UVec2>, orientation: Orientation) -> Result<GridLayer> { GridLayer::oriented(cell_size, orientation) }
    fn cell_size(it: &GridLayer) -> glm::UVec2 { GridLayer::cell_size(it) }
    fn orientation(it: &GridLayer) -> Orientation { GridLayer::orientation(it) }
    fn render_order(it: &GridLayer) -> RenderOrder { GridLayer::render_order(it) }
    fn set_render_order(it: &mut GridLayer, order: RenderOrder) { GridLayer::set_render_order(it, order) }
    fn get(it: &GridLayer, cell: impl Into<glm::IVec2>) -> Option<&Tile> { GridLayer::get(it, cell) }
    fn set(it: &mut GridLayer, cell: impl Into<glm::IVec2>, tile: &Tile) { GridLayer::set(it, cell, tile) }
    fn clear_cell(it: &mut GridLayer, cell: impl Into<glm::IVec2>) { GridLayer::clear_cell(it, cell) }
    fn fill(it: &mut GridLayer, first: impl Into<glm::IVec2>, size: impl Into<glm::UVec2>, tile: &Tile) { GridLayer::fill(it, first, size, tile) }
    fn try_fill(it: &mut GridLayer, first: impl Into<glm::IVec2>, size: impl Into<glm::UVec2>, tile: &Tile) -> Result<()> { GridLayer::try_fill(it, first, size, tile) }
    fn clear_block(it: &mut GridLayer, first: impl Into<glm::IVec2>, size: impl Into<glm::UVec2>) { GridLayer::clear_block(it, first, size) }
    fn clear(it: &mut GridLayer) { GridLayer::clear(it) }
    fn lift(it: &GridLayer, cell: impl Into<glm::IVec2>) -> i32 { GridLayer::lift(it, cell) }
    fn set_lift(it: &mut GridLayer, cell: impl Into<glm::IVec2>, pixels: i32) { GridLayer::set_lift(it, cell, pixels) }
    fn iter(it: &GridLayer) -> impl Iterator<Item = (glm::IVec2, &Tile)> { GridLayer::iter(it) }
    fn cell_to_point(it: &GridLayer, cell: impl Into<glm::DVec2>) -> glm::DVec2 { GridLayer::cell_to_point(it, cell) }
    fn point_to_cell(it: &GridLayer, point: impl Into<glm::DVec2>) -> glm::DVec2 { GridLayer::point_to_cell(it, point) }
    fn cell_at(it: &GridLayer, point: impl Into<glm::DVec2>) -> glm::IVec2 { GridLayer::cell_at(it, point) }
    fn cell_outline(it: &GridLayer, cell: impl Into<glm::IVec2>) -> impl Iterator<Item = glm::DVec2> { GridLayer::cell_outline(it, cell) }
    fn pick(it: &GridLayer, view: &LayerView, pointer: impl Into<glm::DVec2>) -> Option<glm::IVec2> { GridLayer::pick(it, view, pointer) }
    fn to_characters(it: &GridLayer) -> CharactersLayer { GridLayer::to_characters(it) }
};

// ImageLayer
const _: () = {
    has!(ImageLayer => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Layer);
    fn new(image: Image) -> ImageLayer { ImageLayer::new(image) }
    fn open(path: impl AsRef<Path>) -> Result<ImageLayer> { ImageLayer::open(path) }
    fn from_texture(texture: &effects::RenderTexture) -> ImageLayer { ImageLayer::from_texture(texture) }
    fn image(it: &ImageLayer) -> &Image { ImageLayer::image(it) }
    fn set_image(it: &mut ImageLayer, image: Image) { ImageLayer::set_image(it, image) }
    fn write_pixels(it: &mut ImageLayer, corner: impl Into<glm::IVec2>, pixels: &Image) { ImageLayer::write_pixels(it, corner, pixels) }
    fn normal_map(it: &ImageLayer) -> Option<&Image> { ImageLayer::normal_map(it) }
    fn set_normal_map(it: &mut ImageLayer, normals: impl Into<Option<Image>>) -> Result<()> { ImageLayer::set_normal_map(it, normals) }
    fn fill(it: &ImageLayer) -> Fill { ImageLayer::fill(it) }
    fn set_fill(it: &mut ImageLayer, fill: Fill) { ImageLayer::set_fill(it, fill) }
    fn with_fill(it: ImageLayer, fill: Fill) -> ImageLayer { ImageLayer::with_fill(it, fill) }
};

// Layer
const _: () = {
    fn name<T: Layer>(it: &T) -> &str { T::name(it) }
    fn set_name<T: Layer>(it: &mut T, name: &str) { T::set_name(it, name) }
    fn with_name<T: Layer>(it: T, name: &str) -> T { T::with_name(it, name) }
    fn order<T: Layer>(it: &T) -> i32 { T::order(it) }
    fn set_order<T: Layer>(it: &mut T, order: i32) { T::set_order(it, order) }
    fn with_order<T: Layer>(it: T, order: i32) -> T { T::with_order(it, order) }
    fn is_visible<T: Layer>(it: &T) -> bool { T::is_visible(it) }
    fn set_visible<T: Layer>(it: &mut T, visible: bool) { T::set_visible(it, visible) }
    fn with_visible<T: Layer>(it: T, visible: bool) -> T { T::with_visible(it, visible) }
    fn opacity<T: Layer>(it: &T) -> f64 { T::opacity(it) }
    fn set_opacity<T: Layer>(it: &mut T, opacity: f64) { T::set_opacity(it, opacity) }
    fn with_opacity<T: Layer>(it: T, opacity: f64) -> T { T::with_opacity(it, opacity) }
    fn tint<T: Layer>(it: &T) -> Color { T::tint(it) }
    fn set_tint<T: Layer>(it: &mut T, tint: Color) { T::set_tint(it, tint) }
    fn with_tint<T: Layer>(it: T, tint: Color) -> T { T::with_tint(it, tint) }
    fn blend<T: Layer>(it: &T) -> Blend { T::blend(it) }
    fn set_blend<T: Layer>(it: &mut T, blend: Blend) { T::set_blend(it, blend) }
    fn with_blend<T: Layer>(it: T, blend: Blend) -> T { T::with_blend(it, blend) }
    fn filter<T: Layer>(it: &T) -> Filter { T::filter(it) }
    fn set_filter<T: Layer>(it: &mut T, filter: Filter) { T::set_filter(it, filter) }
    fn with_filter<T: Layer>(it: T, filter: Filter) -> T { T::with_filter(it, filter) }
    fn is_lit<T: Layer>(it: &T) -> bool { T::is_lit(it) }
    fn set_lit<T: Layer>(it: &mut T, is_lit: bool) { T::set_lit(it, is_lit) }
    fn with_lit<T: Layer>(it: T, is_lit: bool) -> T { T::with_lit(it, is_lit) }
    fn offset<T: Layer>(it: &T) -> glm::DVec2 { T::offset(it) }
    fn set_offset<T: Layer>(it: &mut T, offset: impl Into<glm::DVec2>) { T::set_offset(it, offset) }
    fn with_offset<T: Layer>(it: T, offset: impl Into<glm::DVec2>) -> T { T::with_offset(it, offset) }
    fn scale<T: Layer>(it: &T) -> glm::DVec2 { T::scale(it) }
    fn set_scale<T: Layer>(it: &mut T, scale: impl Into<PerAxis>) { T::set_scale(it, scale) }
    fn with_scale<T: Layer>(it: T, scale: impl Into<PerAxis>) -> T { T::with_scale(it, scale) }
    fn parallax<T: Layer>(it: &T) -> glm::DVec2 { T::parallax(it) }
    fn set_parallax<T: Layer>(it: &mut T, parallax: impl Into<PerAxis>) { T::set_parallax(it, parallax) }
    fn with_parallax<T: Layer>(it: T, parallax: impl Into<PerAxis>) -> T { T::with_parallax(it, parallax) }
    fn repeat<T: Layer>(it: &T) -> Repeat { T::repeat(it) }
    fn set_repeat<T: Layer>(it: &mut T, repeat: Repeat) { T::set_repeat(it, repeat) }
    fn with_repeat<T: Layer>(it: T, repeat: Repeat) -> T { T::with_repeat(it, repeat) }
    fn view_anchor<T: Layer>(it: &T) -> ViewAnchor { T::view_anchor(it) }
    fn set_view_anchor<T: Layer>(it: &mut T, anchor: ViewAnchor) { T::set_view_anchor(it, anchor) }
    fn with_view_anchor<T: Layer>(it: T, anchor: ViewAnchor) -> T { T::with_view_anchor(it, anchor) }
    fn zooms<T: Layer>(it: &T) -> bool { T::zooms(it) }
    fn set_zooms<T: Layer>(it: &mut T, zooms: bool) { T::set_zooms(it, zooms) }
    fn with_zooms<T: Layer>(it: T, zooms: bool) -> T { T::with_zooms(it, zooms) }
    fn rotates<T: Layer>(it: &T) -> bool { T::rotates(it) }
    fn set_rotates<T: Layer>(it: &mut T, rotates: bool) { T::set_rotates(it, rotates) }
    fn with_rotates<T: Layer>(it: T, rotates: bool) -> T { T::with_rotates(it, rotates) }
    fn shader<T: Layer>(it: &T) -> Option<&effects::Shader> { T::shader(it) }
    fn shader_mut<T: Layer>(it: &mut T) -> Option<&mut effects::Shader> { T::shader_mut(it) }
    fn set_shader<T: Layer>(it: &mut T, shader: impl Into<Option<effects::Shader>>) { T::set_shader(it, shader) }
    fn with_shader<T: Layer>(it: T, shader: impl Into<Option<effects::Shader>>) -> T { T::with_shader(it, shader) }
    fn velocity<T: Layer>(it: &T) -> glm::DVec2 { T::velocity(it) }
    fn set_velocity<T: Layer>(it: &mut T, velocity: impl Into<glm::DVec2>) { T::set_velocity(it, velocity) }
    fn with_velocity<T: Layer>(it: T, velocity: impl Into<glm::DVec2>) -> T { T::with_velocity(it, velocity) }
};

// LayerView
const _: () = {
    has!(LayerView => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug);
    fn from_screen(it: &LayerView, screen: impl Into<glm::DVec2>) -> glm::DVec2 { LayerView::from_screen(it, screen) }
    fn to_screen(it: &LayerView, point: impl Into<glm::DVec2>) -> glm::DVec2 { LayerView::to_screen(it, point) }
    fn to_layer(it: &LayerView, point: impl Into<glm::DVec2>, other: &LayerView) -> glm::DVec2 { LayerView::to_layer(it, point, other) }
    fn visible_rect(it: &LayerView) -> Rect { LayerView::visible_rect(it) }
    fn matrix(it: &LayerView) -> glm::DMat4 { LayerView::matrix(it) }
};

// Light
const _: () = {
    has!(Light => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq);
    fn distant(direction: impl Into<glm::DVec2>, height: f64) -> Light { Light::distant(direction, height) }
    fn point(position: impl Into<glm::DVec2>, parallax: impl Into<PerAxis>) -> Light { Light::point(position, parallax) }
};

// Orientation
const _: () = {
    has!(Orientation => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: fn(Stagger) -> Orientation = Orientation::Staggered;
    fn hexagonal_variant(it: Orientation) { if let Orientation::Hexagonal { stagger, side, .. } = it { let _: Stagger = stagger; let _: u32 = side; } }
    fn oblique_variant(it: Orientation) { if let Orientation::Oblique { skew, .. } = it { let _: [i32; 2] = skew; } }
    const _: &[Orientation] = { use Orientation::*; &[Orthogonal, Isometric] };
};

// RenderOrder
const _: () = {
    has!(RenderOrder => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: &[RenderOrder] = { use RenderOrder::*; &[RightDown, RightUp, LeftDown, LeftUp] };
};

// Repeat
const _: () = {
    has!(Repeat => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq);
    const _: Repeat = Repeat::NONE;
    const _: Repeat = Repeat::X;
    const _: Repeat = Repeat::Y;
    const _: Repeat = Repeat::BOTH;
    fn every(it: Repeat, period: impl Into<PerAxis>) -> Repeat { Repeat::every(it, period) }
};

// Shadows
const _: () = {
    has!(Shadows => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq);
    fn field_light(it: Shadows) -> Light { it.light }
    fn field_world_scale(it: Shadows) -> f64 { it.world_scale }
    fn field_color(it: Shadows) -> Color { it.color }
    fn field_opacity(it: Shadows) -> f64 { it.opacity }
    fn field_softness(it: Shadows) -> f64 { it.softness }
    fn new(light: Light) -> Shadows { Shadows::new(light) }
};

// Sort
const _: () = {
    has!(Sort => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: &[Sort] = { use Sort::*; &[Insertion, Feet, Z] };
};

// Stagger
const _: () = {
    has!(Stagger => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[Stagger] = { use Stagger::*; &[OddRows, EvenRows, OddColumns, EvenColumns] };
};

// ViewAnchor
const _: () = {
    has!(ViewAnchor => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq);
    const _: ViewAnchor = ViewAnchor::NONE;
    const _: ViewAnchor = ViewAnchor::LEFT;
    const _: ViewAnchor = ViewAnchor::RIGHT;
    const _: ViewAnchor = ViewAnchor::TOP;
    const _: ViewAnchor = ViewAnchor::BOTTOM;
    const _: ViewAnchor = ViewAnchor::TOP_LEFT;
    const _: ViewAnchor = ViewAnchor::TOP_RIGHT;
    const _: ViewAnchor = ViewAnchor::BOTTOM_LEFT;
    const _: ViewAnchor = ViewAnchor::BOTTOM_RIGHT;
    const _: ViewAnchor = ViewAnchor::CENTER;
    const fn new(x: Option<f64>, y: Option<f64>) -> ViewAnchor { ViewAnchor::new(x, y) }
};

// Blend
const _: () = {
    has!(Blend => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: &[Blend] = { use Blend::*; &[Normal, Add, Multiply, Screen, Overlay, Darken, Lighten, ColorDodge, ColorBurn, HardLight, SoftLight, Difference, Exclusion] };
};

// Filter
const _: () = {
    has!(Filter => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: &[Filter] = { use Filter::*; &[Nearest, Linear, Smooth] };
};

// LayerId
const _: () = {
    has!(LayerId => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + PartialEq + Eq + Hash + Debug);
    fn erased<L>(it: LayerId<L>) -> LayerId { LayerId::erased(it) }
};

// Scene
const _: () = {
    has!(Scene => Send + Sync + Unpin + Debug + Default);
    fn groups(it: &Scene) -> &[effects::Group] { Scene::groups(it) }
    fn groups_mut(it: &mut Scene) -> &mut Vec<effects::Group> { Scene::groups_mut(it) }
    fn link(it: &mut Scene, grid: LayerId<GridLayer>, characters: LayerId<CharactersLayer>, role: depth::Role) { Scene::link(it, grid, characters, role) }
    fn link_shapes(it: &mut Scene, shapes: LayerId<shapes::ShapesLayer>, characters: LayerId<CharactersLayer>) { Scene::link_shapes(it, shapes, characters) }
    fn unlink<L>(it: &mut Scene, layer: LayerId<L>) { Scene::unlink::<L>(it, layer) }
    fn pick(it: &Scene, characters: LayerId<CharactersLayer>, camera: &Camera, pointer: impl Into<glm::DVec2>) -> Option<depth::Hit> { Scene::pick(it, characters, camera, pointer) }
    fn new() -> Scene { Scene::new() }
    fn add<L: Layer>(it: &mut Scene, layer: L) -> LayerId<L> { Scene::add::<L>(it, layer) }
    fn remove<L: Layer>(it: &mut Scene, id: LayerId<L>) -> Option<L> { Scene::remove::<L>(it, id) }
    fn get<L: Layer>(it: &Scene, id: LayerId<L>) -> Option<&L> { Scene::get::<L>(it, id) }
    fn get_mut<L: Layer>(it: &mut Scene, id: LayerId<L>) -> Option<&mut L> { Scene::get_mut::<L>(it, id) }
    fn pair_mut<A: Layer, B: Layer>(it: &mut Scene, first: LayerId<A>, second: LayerId<B>) -> Option<(&mut A, &mut B)> { Scene::pair_mut::<A, B>(it, first, second) }
    fn find<L: Layer>(it: &Scene, name: &str) -> Option<LayerId<L>> { Scene::find::<L>(it, name) }
    fn typed<L: Layer>(it: &Scene, id: LayerId) -> Option<LayerId<L>> { Scene::typed::<L>(it, id) }
    fn ids(it: &Scene) -> impl DoubleEndedIterator<Item = LayerId> + use<> { Scene::ids(it) }
    fn parallax_origin(it: &Scene) -> glm::DVec2 { Scene::parallax_origin(it) }
    fn set_parallax_origin(it: &mut Scene, origin: impl Into<glm::DVec2>) { Scene::set_parallax_origin(it, origin) }
    fn background(it: &Scene) -> Option<Color> { Scene::background(it) }
    fn set_background(it: &mut Scene, color: impl Into<Option<Color>>) { Scene::set_background(it, color) }
    fn lighting(it: &Scene) -> &lighting::Lighting { Scene::lighting(it) }
    fn lighting_mut(it: &mut Scene) -> &mut lighting::Lighting { Scene::lighting_mut(it) }
    fn time(it: &Scene) -> f64 { Scene::time(it) }
    fn set_time(it: &mut Scene, seconds: f64) { Scene::set_time(it, seconds) }
    fn advance(it: &mut Scene, dt: f64) { Scene::advance(it, dt) }
    fn view<L: Layer>(it: &Scene, id: LayerId<L>, camera: &Camera) -> LayerView { Scene::view::<L>(it, id, camera) }
    fn view_at(it: &Scene, parallax: impl Into<PerAxis>, camera: &Camera) -> LayerView { Scene::view_at(it, parallax, camera) }
};

// Clip
const _: () = {
    has!(Clip => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
    fn looping(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Clip> { Clip::looping(frames) }
    fn once(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Clip> { Clip::once(frames) }
    fn ping_pong(frames: impl IntoIterator<Item = (Tile, f64)>) -> Result<Clip> { Clip::ping_pong(frames) }
    fn duration(it: &Clip) -> f64 { Clip::duration(it) }
};

// Flip
const _: () = {
    has!(Flip => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + BitOr);
    const _: Flip = Flip::NONE;
    const _: Flip = Flip::HORIZONTAL;
    const _: Flip = Flip::VERTICAL;
    const _: Flip = Flip::DIAGONAL;
    const _: [Flip; 8] = Flip::ALL;
    const fn contains(it: Flip, other: Flip) -> bool { Flip::contains(it, other) }
};

// Tile
const _: () = {
    has!(Tile => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + PartialEq + Eq + Hash + Debug);
    fn tileset(it: &Tile) -> &Tileset { Tile::tileset(it) }
    fn index(it: &Tile) -> u32 { Tile::index(it) }
    fn flip(it: &Tile) -> Flip { Tile::flip(it) }
    fn turns(it: &Tile) -> i32 { Tile::turns(it) }
    fn size(it: &Tile) -> glm::UVec2 { Tile::size(it) }
    fn flipped(it: Tile, flip: Flip) -> Tile { Tile::flipped(it, flip) }
    fn turned(it: Tile, sixths: i32) -> Tile { Tile::turned(it, sixths) }
    fn image(it: &Tile) -> Image { Tile::image(it) }
    fn write_pixels(it: &Tile, corner: impl Into<glm::IVec2>, pixels: &Image) { Tile::write_pixels(it, corner, pixels) }
    fn set_normal_map(it: &Tile, normals: &Image) -> Result<()> { Tile::set_normal_map(it, normals) }
};

// Tileset
const _: () = {
    has!(Tileset => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + PartialEq + Eq + Debug);
    fn open(path: impl AsRef<Path>, tile_size: impl Into<glm::UVec2>) -> Result<Tileset> { Tileset::open(path, tile_size) }
    fn sheet(image: Image, tile_size: impl Into<glm::UVec2>) -> Result<Tileset> { Tileset::sheet(image, tile_size) }
    fn spaced_sheet(image: Image, tile_size: impl Into<glm::UVec2>, margin: u32, spacing: u32) -> Result<Tileset> { Tileset::spaced_sheet(image, tile_size, margin, spacing) }
    fn collection(images: impl IntoIterator<Item = Image>) -> Tileset { Tileset::collection(images) }
    fn from_rects(image: Image, rects: impl IntoIterator<Item = (impl Into<glm::UVec2>, impl Into<glm::UVec2>)>) -> Result<Tileset> { Tileset::from_rects(image, rects) }
    fn with_animation(it: Tileset, index: u32, frames: impl IntoIterator<Item = (u32, f64)>) -> Result<Tileset> { Tileset::with_animation(it, index, frames) }
    fn with_offset(it: Tileset, offset: impl Into<glm::IVec2>) -> Tileset { Tileset::with_offset(it, offset) }
    fn set_normal_map(it: &Tileset, normals: &Image) -> Result<()> { Tileset::set_normal_map(it, normals) }
    fn tile_count(it: &Tileset) -> u32 { Tileset::tile_count(it) }
    fn tile(it: &Tileset, index: u32) -> Result<Tile> { Tileset::tile(it, index) }
    fn tile_at(it: &Tileset, column_and_row: impl Into<glm::UVec2>) -> Result<Tile> { Tileset::tile_at(it, column_and_row) }
};

// lighting::Lamp
const _: () = {
    has!(lighting::Lamp => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq);
    fn field_position(it: lighting::Lamp) -> glm::DVec2 { it.position }
    fn field_parallax(it: lighting::Lamp) -> glm::DVec2 { it.parallax }
    fn field_color(it: lighting::Lamp) -> Color { it.color }
    fn field_strength(it: lighting::Lamp) -> f64 { it.strength }
    fn field_radius(it: lighting::Lamp) -> f64 { it.radius }
    fn field_falloff(it: lighting::Lamp) -> f64 { it.falloff }
    fn field_direction(it: lighting::Lamp) -> f64 { it.direction }
    fn field_spread(it: lighting::Lamp) -> f64 { it.spread }
    fn field_feather(it: lighting::Lamp) -> f64 { it.feather }
    fn field_picture(it: lighting::Lamp) -> Option<Tile> { it.picture }
    fn field_casts_shadows(it: lighting::Lamp) -> bool { it.casts_shadows }
    fn field_size(it: lighting::Lamp) -> f64 { it.size }
    fn field_height(it: lighting::Lamp) -> f64 { it.height }
    fn point(position: impl Into<glm::DVec2>, radius: f64) -> lighting::Lamp { lighting::Lamp::point(position, radius) }
    fn cone(position: impl Into<glm::DVec2>, radius: f64, direction: f64, spread: f64) -> lighting::Lamp { lighting::Lamp::cone(position, radius, direction, spread) }
    fn picture(position: impl Into<glm::DVec2>, radius: f64, picture: Tile) -> lighting::Lamp { lighting::Lamp::picture(position, radius, picture) }
    fn with_parallax(it: lighting::Lamp, parallax: impl Into<PerAxis>) -> lighting::Lamp { lighting::Lamp::with_parallax(it, parallax) }
    fn with_color(it: lighting::Lamp, color: Color) -> lighting::Lamp { lighting::Lamp::with_color(it, color) }
    fn with_strength(it: lighting::Lamp, strength: f64) -> lighting::Lamp { lighting::Lamp::with_strength(it, strength) }
    fn with_falloff(it: lighting::Lamp, falloff: f64) -> lighting::Lamp { lighting::Lamp::with_falloff(it, falloff) }
    fn with_direction(it: lighting::Lamp, direction: f64) -> lighting::Lamp { lighting::Lamp::with_direction(it, direction) }
    fn with_feather(it: lighting::Lamp, feather: f64) -> lighting::Lamp { lighting::Lamp::with_feather(it, feather) }
    fn with_casts_shadows(it: lighting::Lamp, casts_shadows: bool) -> lighting::Lamp { lighting::Lamp::with_casts_shadows(it, casts_shadows) }
    fn with_size(it: lighting::Lamp, size: f64) -> lighting::Lamp { lighting::Lamp::with_size(it, size) }
    fn with_height(it: lighting::Lamp, height: f64) -> lighting::Lamp { lighting::Lamp::with_height(it, height) }
};

// lighting::Occluder
const _: () = {
    has!(lighting::Occluder => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq);
    fn field_position(it: lighting::Occluder) -> glm::DVec2 { it.position }
    fn polygon(corners: impl IntoIterator<Item = impl Into<glm::DVec2>>) -> lighting::Occluder { lighting::Occluder::polygon(corners) }
    fn polyline(corners: impl IntoIterator<Item = impl Into<glm::DVec2>>) -> lighting::Occluder { lighting::Occluder::polyline(corners) }
    fn rect(rect: Rect) -> lighting::Occluder { lighting::Occluder::rect(rect) }
    fn with_position(it: lighting::Occluder, position: impl Into<glm::DVec2>) -> lighting::Occluder { lighting::Occluder::with_position(it, position) }
};

// lighting::Walls
const _: () = {
    has!(lighting::Walls => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default);
    fn cells() -> lighting::Walls { lighting::Walls::cells() }
    fn tiles<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> lighting::Walls { lighting::Walls::tiles(tiles) }
    fn with_shapes(it: lighting::Walls, tile: &Tile, shapes: impl IntoIterator<Item = lighting::Occluder>) -> lighting::Walls { lighting::Walls::with_shapes(it, tile, shapes) }
};

// lighting::Lighting
const _: () = {
    has!(lighting::Lighting => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default);
    fn field_ambient(it: lighting::Lighting) -> Color { it.ambient }
    fn field_lamps(it: lighting::Lighting) -> Vec<lighting::Lamp> { it.lamps }
    fn field_occluders(it: lighting::Lighting) -> Vec<lighting::Occluder> { it.occluders }
    fn field_wall_depth(it: lighting::Lighting) -> f64 { it.wall_depth }
    fn field_quantum(it: lighting::Lighting) -> Option<f64> { it.quantum }
};

// loading::Cache
const _: () = {
    has!(loading::Cache => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Default + Debug);
    fn new() -> loading::Cache { loading::Cache::new() }
};

// loading::Loader
const _: () = {
    has!(loading::Loader<'static> => Unpin + Default + Debug);
    fn open_ldtk(it: &mut loading::Loader<'_>, project: impl AsRef<Path>, level: &str) -> Result<ldtk::Level> { loading::Loader::open_ldtk(it, project, level) }
    fn open_ldtk_world(it: &mut loading::Loader<'_>, project: impl AsRef<Path>, world: &str) -> Result<loading::World<ldtk::Level>> { loading::Loader::open_ldtk_world(it, project, world) }
    fn list_ldtk_levels(it: &mut loading::Loader<'_>, project: impl AsRef<Path>) -> Result<Vec<ldtk::LevelInfo>> { loading::Loader::list_ldtk_levels(it, project) }
    fn open_sprites(it: &mut loading::Loader<'_>, path: impl AsRef<Path>) -> Result<sprites::SpriteSheet> { loading::Loader::open_sprites(it, path) }
    fn open_sprite_layers(it: &mut loading::Loader<'_>, path: impl AsRef<Path>, layers: impl IntoIterator<Item = impl Into<String>>) -> Result<sprites::SpriteSheet> { loading::Loader::open_sprite_layers(it, path, layers) }
    fn new<'a>() -> loading::Loader<'a> { loading::Loader::new() }
    fn with_reader<'a>(it: loading::Loader<'a>, reader: impl FnMut(&Path) -> io::Result<Vec<u8>> + 'a) -> loading::Loader<'a> { loading::Loader::with_reader(it, reader) }
    fn with_lister<'a>(it: loading::Loader<'a>, list: impl FnMut(&Path) -> io::Result<Vec<String>> + 'a) -> loading::Loader<'a> { loading::Loader::with_lister(it, list) }
    fn with_watching<'a>(it: loading::Loader<'a>, is_watching: bool) -> loading::Loader<'a> { loading::Loader::with_watching(it, is_watching) }
    fn with_cache<'a>(it: loading::Loader<'a>, cache: &loading::Cache) -> loading::Loader<'a> { loading::Loader::with_cache(it, cache) }
    fn with_stamps<'a>(it: loading::Loader<'a>, stamp: impl FnMut(&Path) -> u64 + 'a) -> loading::Loader<'a> { loading::Loader::with_stamps(it, stamp) }
    fn with_flipped_parallax_origin<'a>(it: loading::Loader<'a>, flipped: bool) -> loading::Loader<'a> { loading::Loader::with_flipped_parallax_origin(it, flipped) }
    fn with_fonts<'a>(it: loading::Loader<'a>, fonts: &[text::Font]) -> loading::Loader<'a> { loading::Loader::with_fonts(it, fonts) }
    fn with_tiled_project<'a>(it: loading::Loader<'a>, path: impl AsRef<Path>) -> loading::Loader<'a> { loading::Loader::with_tiled_project(it, path) }
    fn with_bounds_check<'a>(it: loading::Loader<'a>, check: impl FnMut(Rect) -> std::result::Result<(), String> + 'a) -> loading::Loader<'a> { loading::Loader::with_bounds_check(it, check) }
    fn reload(it: &mut loading::Loader<'_>, loaded: &mut impl loading::Reloadable) -> Result<bool> { loading::Loader::reload(it, loaded) }
    fn reload_world<L: loading::Placeable>(it: &mut loading::Loader<'_>, world: &mut loading::World<L>, scene: &mut Scene) -> loading::Changes { loading::Loader::reload_world::<L>(it, world, scene) }
    fn open(it: &mut loading::Loader<'_>, path: impl AsRef<Path>) -> Result<tiled::Map> { loading::Loader::open(it, path) }
    fn open_world(it: &mut loading::Loader<'_>, path: impl AsRef<Path>) -> Result<loading::World<tiled::Map>> { loading::Loader::open_world(it, path) }
    fn open_tileset(it: &mut loading::Loader<'_>, path: impl AsRef<Path>) -> Result<tiled::MapTileset> { loading::Loader::open_tileset(it, path) }
};

// loading::Place
const _: () = {
    has!(loading::Place => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq + Hash);
    fn new(path: impl AsRef<Path>, position: impl Into<glm::DVec2>) -> loading::Place { loading::Place::new(path, position) }
    fn with_bounds(it: loading::Place, bounds: Rect) -> loading::Place { loading::Place::with_bounds(it, bounds) }
    fn with_level(it: loading::Place, level: &str) -> loading::Place { loading::Place::with_level(it, level) }
    fn path(it: &loading::Place) -> &Path { loading::Place::path(it) }
    fn level(it: &loading::Place) -> &str { loading::Place::level(it) }
    fn position(it: &loading::Place) -> glm::DVec2 { loading::Place::position(it) }
    fn bounds(it: &loading::Place) -> Rect { loading::Place::bounds(it) }
};

// loading::EntityRef
const _: () = {
    has!(loading::EntityRef => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
    fn field_entity(it: loading::EntityRef) -> String { it.entity }
    fn field_level(it: loading::EntityRef) -> String { it.level }
};

// loading::Properties
const _: () = {
    has!(loading::Properties => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Default + PartialEq + Debug);
    fn get<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s loading::Value> { loading::Properties::get(it, name) }
    fn iter(it: &loading::Properties) -> impl Iterator<Item = (&str, &loading::Value)> { loading::Properties::iter(it) }
    fn bool(it: &loading::Properties, name: &str) -> Option<bool> { loading::Properties::bool(it, name) }
    fn int(it: &loading::Properties, name: &str) -> Option<i64> { loading::Properties::int(it, name) }
    fn float(it: &loading::Properties, name: &str) -> Option<f64> { loading::Properties::float(it, name) }
    fn string<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s str> { loading::Properties::string(it, name) }
    fn color(it: &loading::Properties, name: &str) -> Option<Color> { loading::Properties::color(it, name) }
    fn file<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s Path> { loading::Properties::file(it, name) }
    fn object(it: &loading::Properties, name: &str) -> Option<u32> { loading::Properties::object(it, name) }
    fn class<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s loading::Properties> { loading::Properties::class(it, name) }
    fn list<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s [loading::Value]> { loading::Properties::list(it, name) }
    fn cell(it: &loading::Properties, name: &str) -> Option<glm::IVec2> { loading::Properties::cell(it, name) }
    fn tile<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s Tile> { loading::Properties::tile(it, name) }
    fn entity<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s loading::EntityRef> { loading::Properties::entity(it, name) }
    fn variants<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s [String]> { loading::Properties::variants(it, name) }
    fn custom_type<'s>(it: &'s loading::Properties, name: &str) -> Option<&'s str> { loading::Properties::custom_type(it, name) }
};

// loading::Value
const _: () = {
    has!(loading::Value => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq);
    const _: fn(bool) -> loading::Value = loading::Value::Bool;
    const _: fn(i64) -> loading::Value = loading::Value::Int;
    const _: fn(f64) -> loading::Value = loading::Value::Float;
    const _: fn(String) -> loading::Value = loading::Value::String;
    const _: fn(Option<Color>) -> loading::Value = loading::Value::Color;
    const _: fn(Option<PathBuf>) -> loading::Value = loading::Value::File;
    const _: fn(Option<u32>) -> loading::Value = loading::Value::Object;
    const _: fn(loading::Properties) -> loading::Value = loading::Value::Class;
    const _: fn(Vec<loading::Value>) -> loading::Value = loading::Value::List;
    const _: fn(glm::IVec2) -> loading::Value = loading::Value::Cell;
    const _: fn(Tile) -> loading::Value = loading::Value::Tile;
    const _: fn(Box<loading::EntityRef>) -> loading::Value = loading::Value::Entity;
    const _: &[loading::Value] = { use loading::Value::*; &[Null] };
};

// loading::Room
const _: () = {
    fn place<L: loading::Placeable>(it: &loading::Room<L>) -> &loading::Place { loading::Room::place(it) }
    fn position<L: loading::Placeable>(it: &loading::Room<L>) -> glm::DVec2 { loading::Room::position(it) }
    fn set_visible(it: &mut loading::Room<tiled::Map>, scene: &mut Scene, path: &str, visible: bool) -> bool { loading::Room::set_visible(it, scene, path, visible) }
    fn set_opacity(it: &mut loading::Room<tiled::Map>, scene: &mut Scene, path: &str, opacity: f64) -> bool { loading::Room::set_opacity(it, scene, path, opacity) }
    fn orders(it: &loading::Room<tiled::Map>, scene: &Scene, path: &str) -> Option<RangeInclusive<i32>> { loading::Room::orders(it, scene, path) }
};

// loading::World
const _: () = {
    fn new<L: loading::Placeable>() -> loading::World<L> { loading::World::new() }
    fn with_orders<L: loading::Placeable>(it: loading::World<L>, orders: impl IntoIterator<Item = (impl Into<String>, i32)>) -> loading::World<L> { loading::World::with_orders(it, orders) }
    fn with_interleaving<L: loading::Placeable>(it: loading::World<L>, is_interleaved: bool) -> loading::World<L> { loading::World::with_interleaving(it, is_interleaved) }
    fn with_confinement<L: loading::Placeable>(it: loading::World<L>, is_confined: bool) -> loading::World<L> { loading::World::with_confinement(it, is_confined) }
    fn places<L: loading::Placeable>(it: &loading::World<L>) -> &[loading::Place] { loading::World::places(it) }
    fn warnings<L: loading::Placeable>(it: &loading::World<L>) -> &[Error] { loading::World::warnings(it) }
    fn error<L: loading::Placeable>(it: &loading::World<L>) -> Option<&Error> { loading::World::error(it) }
    fn add_place<L: loading::Placeable>(it: &mut loading::World<L>, place: loading::Place) { loading::World::add_place(it, place) }
    fn remove_place<L: loading::Placeable>(it: &mut loading::World<L>, place: &loading::Place) { loading::World::remove_place(it, place) }
    fn request<L: loading::Placeable>(it: &mut loading::World<L>, area: Rect) -> Vec<loading::Place> { loading::World::request(it, area) }
    fn insert<'s, L: loading::Placeable>(it: &'s mut loading::World<L>, scene: &mut Scene, place: &loading::Place, map: L) -> &'s mut loading::Room<L> { loading::World::insert(it, scene, place, map) }
    fn release<L: loading::Placeable>(it: &mut loading::World<L>, scene: &mut Scene, area: Rect) -> Vec<loading::Room<L>> { loading::World::release(it, scene, area) }
    fn remove<L: loading::Placeable>(it: &mut loading::World<L>, scene: &mut Scene, place: &loading::Place) -> Option<loading::Room<L>> { loading::World::remove(it, scene, place) }
    fn rooms<L: loading::Placeable>(it: &loading::World<L>) -> &[loading::Room<L>] { loading::World::rooms(it) }
    fn rooms_mut<L: loading::Placeable>(it: &mut loading::World<L>) -> &mut [loading::Room<L>] { loading::World::rooms_mut(it) }
    fn room<'s, L: loading::Placeable>(it: &'s loading::World<L>, place: &loading::Place) -> Option<&'s loading::Room<L>> { loading::World::room(it, place) }
    fn room_at<L: loading::Placeable>(it: &loading::World<L>, point: impl Into<glm::DVec2>) -> Option<&loading::Room<L>> { loading::World::room_at(it, point) }
};

// loading::Changes
const _: () = {
    has!(loading::Changes => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default + PartialEq + Eq);
    fn field_reloaded(it: loading::Changes) -> Vec<loading::Place> { it.reloaded }
    fn field_removed(it: loading::Changes) -> Vec<loading::Place> { it.removed }
    fn field_errors(it: loading::Changes) -> Vec<Error> { it.errors }
};

// terrain::Kind
const _: () = {
    has!(terrain::Kind => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[terrain::Kind] = { use terrain::Kind::*; &[Corner, Edge, Mixed] };
};

// terrain::Spot
const _: () = {
    has!(terrain::Spot => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[terrain::Spot] = { use terrain::Spot::*; &[Top, TopRight, Right, BottomRight, Bottom, BottomLeft, Left, TopLeft] };
};

// terrain::WangSet
const _: () = {
    has!(terrain::WangSet => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn new(kind: terrain::Kind, tiles: impl IntoIterator<Item = (Tile, [u8; 8], f64)>) -> terrain::WangSet { terrain::WangSet::new(kind, tiles) }
    fn with_seed(it: terrain::WangSet, seed: u64) -> terrain::WangSet { terrain::WangSet::with_seed(it, seed) }
    fn terrains_of(it: &terrain::WangSet, tile: &Tile) -> Option<[u8; 8]> { terrain::WangSet::terrains_of(it, tile) }
    fn terrain_at(it: &terrain::WangSet, grid: &GridLayer, cell: impl Into<glm::IVec2>, spot: terrain::Spot) -> Option<u8> { terrain::WangSet::terrain_at(it, grid, cell, spot) }
    fn paint(it: &terrain::WangSet, grid: &mut GridLayer, cell: impl Into<glm::IVec2>, spot: terrain::Spot, terrain: u8) -> Vec<glm::IVec2> { terrain::WangSet::paint(it, grid, cell, spot, terrain) }
    fn paint_cell(it: &terrain::WangSet, grid: &mut GridLayer, cell: impl Into<glm::IVec2>, terrain: u8) -> Vec<glm::IVec2> { terrain::WangSet::paint_cell(it, grid, cell, terrain) }
    fn connect(it: &terrain::WangSet, grid: &mut GridLayer, cell: impl Into<glm::IVec2>, terrain: u8) -> Vec<glm::IVec2> { terrain::WangSet::connect(it, grid, cell, terrain) }
};

// text::Pitch
const _: () = {
    has!(text::Pitch => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[text::Pitch] = { use text::Pitch::*; &[Fixed, Proportional] };
};

// text::Font
const _: () = {
    has!(text::Font => Send + Sync + Unpin + Clone + Default + PartialEq + Debug);
    fn open(path: impl AsRef<Path>) -> Result<text::Font> { text::Font::open(path) }
    fn open_with(path: impl AsRef<Path>, reader: impl FnMut(&Path) -> io::Result<Vec<u8>>) -> Result<text::Font> { text::Font::open_with(path, reader) }
    fn decode(bytes: impl Into<Vec<u8>>) -> Result<text::Font> { text::Font::decode(bytes) }
    fn from_grid(sheet: Image, cell: impl Into<glm::UVec2>, letters: &str, pitch: text::Pitch) -> Result<text::Font> { text::Font::from_grid(sheet, cell, letters, pitch) }
    fn with_fallback(it: text::Font, fallback: &text::Font) -> text::Font { text::Font::with_fallback(it, fallback) }
    fn family(it: &text::Font) -> &str { text::Font::family(it) }
    fn size(it: &text::Font) -> f64 { text::Font::size(it) }
};

// text::Label
const _: () = {
    has!(text::Label => Send + Sync + Unpin + shapes::ItemKind + Clone + Debug);
    fn new(text: impl Display) -> text::Label { text::Label::new(text) }
    fn text(it: &text::Label) -> &str { text::Label::text(it) }
    fn set_text(it: &mut text::Label, text: impl Display) { text::Label::set_text(it, text) }
    fn font(it: &text::Label) -> &text::Font { text::Label::font(it) }
    fn set_font(it: &mut text::Label, font: &text::Font) { text::Label::set_font(it, font) }
    fn with_font(it: text::Label, font: &text::Font) -> text::Label { text::Label::with_font(it, font) }
    fn position(it: &text::Label) -> glm::DVec2 { text::Label::position(it) }
    fn set_position(it: &mut text::Label, position: impl Into<glm::DVec2>) { text::Label::set_position(it, position) }
    fn with_position(it: text::Label, position: impl Into<glm::DVec2>) -> text::Label { text::Label::with_position(it, position) }
    fn rotation(it: &text::Label) -> f64 { text::Label::rotation(it) }
    fn set_rotation(it: &mut text::Label, rotation: f64) { text::Label::set_rotation(it, rotation) }
    fn with_rotation(it: text::Label, rotation: f64) -> text::Label { text::Label::with_rotation(it, rotation) }
    fn opacity(it: &text::Label) -> f64 { text::Label::opacity(it) }
    fn set_opacity(it: &mut text::Label, opacity: f64) { text::Label::set_opacity(it, opacity) }
    fn with_opacity(it: text::Label, opacity: f64) -> text::Label { text::Label::with_opacity(it, opacity) }
    fn z(it: &text::Label) -> f64 { text::Label::z(it) }
    fn set_z(it: &mut text::Label, z: f64) { text::Label::set_z(it, z) }
    fn with_z(it: text::Label, z: f64) -> text::Label { text::Label::with_z(it, z) }
    fn is_visible(it: &text::Label) -> bool { text::Label::is_visible(it) }
    fn set_visible(it: &mut text::Label, is_visible: bool) { text::Label::set_visible(it, is_visible) }
    fn with_visible(it: text::Label, is_visible: bool) -> text::Label { text::Label::with_visible(it, is_visible) }
    fn move_by(it: &mut text::Label, step: impl Into<glm::DVec2>) { text::Label::move_by(it, step) }
    fn size(it: &text::Label) -> Option<f64> { text::Label::size(it) }
    fn set_size(it: &mut text::Label, size: impl Into<Option<f64>>) { text::Label::set_size(it, size) }
    fn with_size(it: text::Label, size: impl Into<Option<f64>>) -> text::Label { text::Label::with_size(it, size) }
    fn wrap(it: &text::Label) -> Option<f64> { text::Label::wrap(it) }
    fn set_wrap(it: &mut text::Label, wrap: impl Into<Option<f64>>) { text::Label::set_wrap(it, wrap) }
    fn with_wrap(it: text::Label, wrap: impl Into<Option<f64>>) -> text::Label { text::Label::with_wrap(it, wrap) }
    fn align(it: &text::Label) -> text::Align { text::Label::align(it) }
    fn set_align(it: &mut text::Label, align: text::Align) { text::Label::set_align(it, align) }
    fn with_align(it: text::Label, align: text::Align) -> text::Label { text::Label::with_align(it, align) }
    fn line_spacing(it: &text::Label) -> f64 { text::Label::line_spacing(it) }
    fn set_line_spacing(it: &mut text::Label, line_spacing: f64) { text::Label::set_line_spacing(it, line_spacing) }
    fn with_line_spacing(it: text::Label, line_spacing: f64) -> text::Label { text::Label::with_line_spacing(it, line_spacing) }
    fn style(it: &text::Label) -> text::Style { text::Label::style(it) }
    fn set_style(it: &mut text::Label, style: text::Style) { text::Label::set_style(it, style) }
    fn with_style(it: text::Label, style: text::Style) -> text::Label { text::Label::with_style(it, style) }
    fn anchor(it: &text::Label) -> glm::DVec2 { text::Label::anchor(it) }
    fn set_anchor(it: &mut text::Label, anchor: impl Into<glm::DVec2>) { text::Label::set_anchor(it, anchor) }
    fn with_anchor(it: text::Label, anchor: impl Into<glm::DVec2>) -> text::Label { text::Label::with_anchor(it, anchor) }
    fn color(it: &text::Label) -> Color { text::Label::color(it) }
    fn set_color(it: &mut text::Label, color: Color) { text::Label::set_color(it, color) }
    fn with_color(it: text::Label, color: Color) -> text::Label { text::Label::with_color(it, color) }
    fn outline(it: &text::Label) -> Option<Color> { text::Label::outline(it) }
    fn set_outline(it: &mut text::Label, outline: impl Into<Option<Color>>) { text::Label::set_outline(it, outline) }
    fn with_outline(it: text::Label, outline: impl Into<Option<Color>>) -> text::Label { text::Label::with_outline(it, outline) }
    fn outline_width(it: &text::Label) -> f64 { text::Label::outline_width(it) }
    fn set_outline_width(it: &mut text::Label, outline_width: f64) { text::Label::set_outline_width(it, outline_width) }
    fn with_outline_width(it: text::Label, outline_width: f64) -> text::Label { text::Label::with_outline_width(it, outline_width) }
    fn shadow(it: &text::Label) -> Option<Color> { text::Label::shadow(it) }
    fn set_shadow(it: &mut text::Label, shadow: impl Into<Option<Color>>) { text::Label::set_shadow(it, shadow) }
    fn with_shadow(it: text::Label, shadow: impl Into<Option<Color>>) -> text::Label { text::Label::with_shadow(it, shadow) }
    fn shadow_offset(it: &text::Label) -> glm::DVec2 { text::Label::shadow_offset(it) }
    fn set_shadow_offset(it: &mut text::Label, shadow_offset: impl Into<glm::DVec2>) { text::Label::set_shadow_offset(it, shadow_offset) }
    fn with_shadow_offset(it: text::Label, shadow_offset: impl Into<glm::DVec2>) -> text::Label { text::Label::with_shadow_offset(it, shadow_offset) }
    fn shown(it: &text::Label) -> Option<usize> { text::Label::shown(it) }
    fn set_shown(it: &mut text::Label, shown: impl Into<Option<usize>>) { text::Label::set_shown(it, shown) }
    fn with_shown(it: text::Label, shown: impl Into<Option<usize>>) -> text::Label { text::Label::with_shown(it, shown) }
    fn spans(it: &text::Label) -> &[(Range<usize>, Color)] { text::Label::spans(it) }
    fn set_spans(it: &mut text::Label, spans: impl IntoIterator<Item = (Range<usize>, Color)>) { text::Label::set_spans(it, spans) }
    fn with_spans(it: text::Label, spans: impl IntoIterator<Item = (Range<usize>, Color)>) -> text::Label { text::Label::with_spans(it, spans) }
    fn extent(it: &text::Label) -> glm::DVec2 { text::Label::extent(it) }
    fn bounds(it: &text::Label) -> Rect { text::Label::bounds(it) }
};

// text::Align
const _: () = {
    has!(text::Align => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash);
    const _: &[text::Align] = { use text::Align::*; &[Start, Left, Center, Right, Justify] };
};

// text::Style
const _: () = {
    has!(text::Style => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + Eq + Hash + BitOr);
    const _: text::Style = text::Style::NONE;
    const _: text::Style = text::Style::BOLD;
    const _: text::Style = text::Style::ITALIC;
    const _: text::Style = text::Style::UNDERLINE;
    const _: text::Style = text::Style::STRIKEOUT;
    fn contains(it: text::Style, other: text::Style) -> bool { text::Style::contains(it, other) }
};

// tiled::Map
const _: () = {
    has!(tiled::Map => Send + Sync + Unpin + Debug + loading::Placeable);
    fn field_scene(it: tiled::Map) -> Scene { it.scene }
    fn field_data(it: tiled::Map) -> tiled::MapData { it.data }
    fn class(it: &tiled::Map) -> &str { tiled::Map::class(it) }
    fn properties(it: &tiled::Map) -> &loading::Properties { tiled::Map::properties(it) }
    fn bounds(it: &tiled::Map) -> Rect { tiled::Map::bounds(it) }
    fn export_bounds(it: &tiled::Map) -> Rect { tiled::Map::export_bounds(it) }
    fn warnings(it: &tiled::Map) -> &[Error] { tiled::Map::warnings(it) }
    fn layers(it: &tiled::Map) -> &[tiled::MapLayer] { tiled::Map::layers(it) }
    fn layer<'s>(it: &'s tiled::Map, path: &str) -> Option<&'s tiled::MapLayer> { tiled::Map::layer(it, path) }
    fn objects(it: &tiled::Map) -> impl Iterator<Item = &tiled::Object> { tiled::Map::objects(it) }
    fn object<'s>(it: &'s tiled::Map, name: &str) -> Option<&'s tiled::Object> { tiled::Map::object(it, name) }
    fn tilesets(it: &tiled::Map) -> &[tiled::MapTileset] { tiled::Map::tilesets(it) }
    fn tile_data<'s>(it: &'s tiled::Map, tile: &Tile) -> Option<&'s tiled::TileData> { tiled::Map::tile_data(it, tile) }
    fn find<L: Layer>(it: &tiled::Map, path: &str) -> Option<LayerId<L>> { tiled::Map::find::<L>(it, path) }
    fn set_visible(it: &mut tiled::Map, path: &str, visible: bool) -> bool { tiled::Map::set_visible(it, path, visible) }
    fn set_opacity(it: &mut tiled::Map, path: &str, opacity: f64) -> bool { tiled::Map::set_opacity(it, path, opacity) }
    fn orders(it: &tiled::Map, path: &str) -> Option<RangeInclusive<i32>> { tiled::Map::orders(it, path) }
};

// tiled::MapData
const _: () = {
    has!(tiled::MapData => Send + Sync + Unpin + Debug);
    fn class(it: &tiled::MapData) -> &str { tiled::MapData::class(it) }
    fn properties(it: &tiled::MapData) -> &loading::Properties { tiled::MapData::properties(it) }
    fn bounds(it: &tiled::MapData) -> Rect { tiled::MapData::bounds(it) }
    fn export_bounds(it: &tiled::MapData) -> Rect { tiled::MapData::export_bounds(it) }
    fn warnings(it: &tiled::MapData) -> &[Error] { tiled::MapData::warnings(it) }
    fn layers(it: &tiled::MapData) -> &[tiled::MapLayer] { tiled::MapData::layers(it) }
    fn layer<'s>(it: &'s tiled::MapData, path: &str) -> Option<&'s tiled::MapLayer> { tiled::MapData::layer(it, path) }
    fn find<L: Layer>(it: &tiled::MapData, path: &str) -> Option<LayerId<L>> { tiled::MapData::find::<L>(it, path) }
    fn objects(it: &tiled::MapData) -> impl Iterator<Item = &tiled::Object> { tiled::MapData::objects(it) }
    fn object<'s>(it: &'s tiled::MapData, name: &str) -> Option<&'s tiled::Object> { tiled::MapData::object(it, name) }
    fn object_by_id(it: &tiled::MapData, id: u32) -> Option<&tiled::Object> { tiled::MapData::object_by_id(it, id) }
    fn layer_of(it: &tiled::MapData, id: u32) -> Option<&tiled::MapLayer> { tiled::MapData::layer_of(it, id) }
    fn project(it: &tiled::MapData) -> Option<&tiled::Project> { tiled::MapData::project(it) }
    fn tilesets(it: &tiled::MapData) -> &[tiled::MapTileset] { tiled::MapData::tilesets(it) }
    fn tile_data<'s>(it: &'s tiled::MapData, tile: &Tile) -> Option<&'s tiled::TileData> { tiled::MapData::tile_data(it, tile) }
    fn shapes_in_cell(it: &tiled::MapData, grid: &GridLayer, cell: impl Into<glm::IVec2>) -> impl Iterator<Item = tiled::Object> { tiled::MapData::shapes_in_cell(it, grid, cell) }
    fn shapes_of(it: &tiled::MapData, object: &tiled::Object) -> impl Iterator<Item = tiled::Object> { tiled::MapData::shapes_of(it, object) }
    fn walls(it: &tiled::MapData) -> lighting::Walls { tiled::MapData::walls(it) }
};

// tiled::MapLayer
const _: () = {
    has!(tiled::MapLayer => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &tiled::MapLayer) -> &str { tiled::MapLayer::name(it) }
    fn class(it: &tiled::MapLayer) -> &str { tiled::MapLayer::class(it) }
    fn properties(it: &tiled::MapLayer) -> &loading::Properties { tiled::MapLayer::properties(it) }
    fn group(it: &tiled::MapLayer) -> Option<usize> { tiled::MapLayer::group(it) }
    fn is_visible(it: &tiled::MapLayer) -> bool { tiled::MapLayer::is_visible(it) }
    fn opacity(it: &tiled::MapLayer) -> f64 { tiled::MapLayer::opacity(it) }
    fn handle(it: &tiled::MapLayer) -> Option<LayerId> { tiled::MapLayer::handle(it) }
    fn handles(it: &tiled::MapLayer) -> impl Iterator<Item = LayerId> + use<> { tiled::MapLayer::handles(it) }
    fn objects(it: &tiled::MapLayer) -> &[tiled::Object] { tiled::MapLayer::objects(it) }
};

// tiled::MapTileset
const _: () = {
    has!(tiled::MapTileset => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &tiled::MapTileset) -> &str { tiled::MapTileset::name(it) }
    fn class(it: &tiled::MapTileset) -> &str { tiled::MapTileset::class(it) }
    fn properties(it: &tiled::MapTileset) -> &loading::Properties { tiled::MapTileset::properties(it) }
    fn tile_data<'s>(it: &'s tiled::MapTileset, tile: &Tile) -> Option<&'s tiled::TileData> { tiled::MapTileset::tile_data(it, tile) }
    fn terrain_sets(it: &tiled::MapTileset) -> &[tiled::TerrainSet] { tiled::MapTileset::terrain_sets(it) }
    fn tileset(it: &tiled::MapTileset) -> &Tileset { tiled::MapTileset::tileset(it) }
};

// tiled::TileData
const _: () = {
    has!(tiled::TileData => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn class(it: &tiled::TileData) -> &str { tiled::TileData::class(it) }
    fn properties(it: &tiled::TileData) -> &loading::Properties { tiled::TileData::properties(it) }
    fn shapes(it: &tiled::TileData) -> &[tiled::Object] { tiled::TileData::shapes(it) }
};

// tiled::Object
const _: () = {
    has!(tiled::Object => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn id(it: &tiled::Object) -> u32 { tiled::Object::id(it) }
    fn name(it: &tiled::Object) -> &str { tiled::Object::name(it) }
    fn class(it: &tiled::Object) -> &str { tiled::Object::class(it) }
    fn shape(it: &tiled::Object) -> &tiled::Shape { tiled::Object::shape(it) }
    fn position(it: &tiled::Object) -> glm::DVec2 { tiled::Object::position(it) }
    fn size(it: &tiled::Object) -> glm::DVec2 { tiled::Object::size(it) }
    fn rotation(it: &tiled::Object) -> f64 { tiled::Object::rotation(it) }
    fn is_visible(it: &tiled::Object) -> bool { tiled::Object::is_visible(it) }
    fn properties(it: &tiled::Object) -> &loading::Properties { tiled::Object::properties(it) }
    fn character(it: &tiled::Object) -> Option<CharacterId> { tiled::Object::character(it) }
    fn label(it: &tiled::Object) -> Option<shapes::ItemId<text::Label>> { tiled::Object::label(it) }
    fn to_layer(it: &tiled::Object, point: impl Into<glm::DVec2>) -> glm::DVec2 { tiled::Object::to_layer(it, point) }
    fn bounds(it: &tiled::Object) -> Rect { tiled::Object::bounds(it) }
    fn outline(it: &tiled::Object) -> Vec<glm::DVec2> { tiled::Object::outline(it) }
    fn to_occluder(it: &tiled::Object) -> Option<lighting::Occluder> { tiled::Object::to_occluder(it) }
    fn contains(it: &tiled::Object, point: impl Into<glm::DVec2>) -> bool { tiled::Object::contains(it, point) }
};

// tiled::Shape
const _: () = {
    has!(tiled::Shape => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq);
    const _: fn(Arc<[glm::DVec2]>) -> tiled::Shape = tiled::Shape::Polygon;
    const _: fn(Arc<[glm::DVec2]>) -> tiled::Shape = tiled::Shape::Polyline;
    const _: fn(Arc<str>) -> tiled::Shape = tiled::Shape::Text;
    const _: fn(Tile) -> tiled::Shape = tiled::Shape::Tile;
    const _: &[tiled::Shape] = { use tiled::Shape::*; &[Rectangle, Ellipse, Capsule, Point] };
};

// tiled::open
const _: () = {
    fn open(path: impl AsRef<Path>) -> Result<tiled::Map> { multiplane::tiled::open(path) }
};

// tiled::Project
const _: () = {
    has!(tiled::Project => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Debug);
    fn class<'s>(it: &'s tiled::Project, name: &str) -> Option<&'s loading::Properties> { tiled::Project::class(it, name) }
    fn variants<'s>(it: &'s tiled::Project, name: &str) -> Option<&'s [String]> { tiled::Project::variants(it, name) }
    fn properties(it: &tiled::Project) -> &loading::Properties { tiled::Project::properties(it) }
};

// tiled::Terrain
const _: () = {
    has!(tiled::Terrain => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &tiled::Terrain) -> &str { tiled::Terrain::name(it) }
    fn class(it: &tiled::Terrain) -> &str { tiled::Terrain::class(it) }
    fn properties(it: &tiled::Terrain) -> &loading::Properties { tiled::Terrain::properties(it) }
    fn color(it: &tiled::Terrain) -> Option<Color> { tiled::Terrain::color(it) }
};

// tiled::TerrainSet
const _: () = {
    has!(tiled::TerrainSet => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &tiled::TerrainSet) -> &str { tiled::TerrainSet::name(it) }
    fn class(it: &tiled::TerrainSet) -> &str { tiled::TerrainSet::class(it) }
    fn properties(it: &tiled::TerrainSet) -> &loading::Properties { tiled::TerrainSet::properties(it) }
    fn kind(it: &tiled::TerrainSet) -> terrain::Kind { tiled::TerrainSet::kind(it) }
    fn terrains(it: &tiled::TerrainSet) -> &[tiled::Terrain] { tiled::TerrainSet::terrains(it) }
    fn number_of(it: &tiled::TerrainSet, name: &str) -> Option<u8> { tiled::TerrainSet::number_of(it, name) }
    fn wang_set(it: &tiled::TerrainSet) -> Result<terrain::WangSet> { tiled::TerrainSet::wang_set(it) }
};

// depth::Role
const _: () = {
    has!(depth::Role => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash + PartialOrd + Ord);
    const _: &[depth::Role] = { use depth::Role::*; &[Floor, Upright] };
};

// depth::Hit
const _: () = {
    has!(depth::Hit => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: fn(CharacterId) -> depth::Hit = depth::Hit::Character;
    const _: fn(LayerId<GridLayer>, glm::IVec2) -> depth::Hit = depth::Hit::Cell;
    const _: fn(LayerId<shapes::ShapesLayer>, shapes::ItemId) -> depth::Hit = depth::Hit::Item;
};

// effects::Bloom
const _: () = {
    has!(effects::Bloom => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq);
    fn field_radius(it: effects::Bloom) -> f64 { it.radius }
    fn field_threshold(it: effects::Bloom) -> f64 { it.threshold }
    fn field_strength(it: effects::Bloom) -> f64 { it.strength }
    fn new(radius: f64) -> effects::Bloom { effects::Bloom::new(radius) }
    fn with_threshold(it: effects::Bloom, threshold: f64) -> effects::Bloom { effects::Bloom::with_threshold(it, threshold) }
    fn with_strength(it: effects::Bloom, strength: f64) -> effects::Bloom { effects::Bloom::with_strength(it, strength) }
};

// effects::Effect
const _: () = {
    has!(effects::Effect => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    const _: fn(f64) -> effects::Effect = effects::Effect::Blur;
    const _: fn(effects::Bloom) -> effects::Effect = effects::Effect::Bloom;
    const _: fn(effects::Grade) -> effects::Effect = effects::Effect::Grade;
    const _: fn(effects::Shader) -> effects::Effect = effects::Effect::Shader;
    fn shader_mut(it: &mut effects::Effect) -> Option<&mut effects::Shader> { effects::Effect::shader_mut(it) }
};

// effects::Grade
const _: () = {
    has!(effects::Grade => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + Default);
    fn field_tint(it: effects::Grade) -> Color { it.tint }
    fn field_brightness(it: effects::Grade) -> f64 { it.brightness }
    fn field_contrast(it: effects::Grade) -> f64 { it.contrast }
    fn field_saturation(it: effects::Grade) -> f64 { it.saturation }
    fn new() -> effects::Grade { effects::Grade::new() }
    fn with_tint(it: effects::Grade, tint: Color) -> effects::Grade { effects::Grade::with_tint(it, tint) }
    fn with_brightness(it: effects::Grade, brightness: f64) -> effects::Grade { effects::Grade::with_brightness(it, brightness) }
    fn with_contrast(it: effects::Grade, contrast: f64) -> effects::Grade { effects::Grade::with_contrast(it, contrast) }
    fn with_saturation(it: effects::Grade, saturation: f64) -> effects::Grade { effects::Grade::with_saturation(it, saturation) }
    fn with_table(it: effects::Grade, table: Image) -> Result<effects::Grade> { effects::Grade::with_table(it, table) }
    fn table(it: &effects::Grade) -> Option<&Image> { effects::Grade::table(it) }
};

// effects::RenderTexture
const _: () = {
    has!(effects::RenderTexture => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn new(size: impl Into<glm::UVec2>) -> Result<effects::RenderTexture> { effects::RenderTexture::new(size) }
    fn size(it: &effects::RenderTexture) -> glm::UVec2 { effects::RenderTexture::size(it) }
};

// effects::Shader
const _: () = {
    has!(effects::Shader => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn new(source: &str) -> effects::Shader { effects::Shader::new(source) }
    fn open(path: impl AsRef<Path>) -> Result<effects::Shader> { effects::Shader::open(path) }
    fn set(it: &mut effects::Shader, name: &str, value: impl Into<effects::Uniform>) { effects::Shader::set(it, name, value) }
    fn with(it: effects::Shader, name: &str, value: impl Into<effects::Uniform>) -> effects::Shader { effects::Shader::with(it, name, value) }
};

// effects::Uniform
const _: () = {
    has!(effects::Uniform => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + From<f64> + From<f32> + From<i32> + From<u32> + From<bool> + From<Color> + From<&'static Image> + From<&'static effects::RenderTexture>);
};

// effects::Group
const _: () = {
    has!(effects::Group => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn field_orders(it: effects::Group) -> RangeInclusive<i32> { it.orders }
    fn field_opacity(it: effects::Group) -> f64 { it.opacity }
    fn field_blend(it: effects::Group) -> Blend { it.blend }
    fn field_clip(it: effects::Group) -> Option<Rect> { it.clip }
    fn field_effects(it: effects::Group) -> Vec<effects::Effect> { it.effects }
    fn field_margin(it: effects::Group) -> f64 { it.margin }
    fn field_space(it: effects::Group) -> Option<LayerId> { it.space }
    fn new(orders: impl RangeBounds<i32>) -> effects::Group { effects::Group::new(orders) }
    fn with_opacity(it: effects::Group, opacity: f64) -> effects::Group { effects::Group::with_opacity(it, opacity) }
    fn with_blend(it: effects::Group, blend: Blend) -> effects::Group { effects::Group::with_blend(it, blend) }
    fn with_clip(it: effects::Group, clip: impl Into<Option<Rect>>) -> effects::Group { effects::Group::with_clip(it, clip) }
    fn with_margin(it: effects::Group, margin: f64) -> effects::Group { effects::Group::with_margin(it, margin) }
    fn with_space(it: effects::Group, space: impl Into<Option<LayerId>>) -> effects::Group { effects::Group::with_space(it, space) }
    fn with_effect(it: effects::Group, effect: effects::Effect) -> effects::Group { effects::Group::with_effect(it, effect) }
};

// shapes::Item
const _: () = {
    has!(shapes::Item => Send + Sync + Unpin + Clone + Debug + shapes::ItemKind);
    const _: fn(text::Label) -> shapes::Item = shapes::Item::Label;
    const _: fn(shapes::Shape) -> shapes::Item = shapes::Item::Shape;
    const _: fn(shapes::Panel) -> shapes::Item = shapes::Item::Panel;
};

// shapes::ItemId
const _: () = {
    has!(shapes::ItemId => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Eq + Hash + Debug);
};

// shapes::Panel
const _: () = {
    has!(shapes::Panel => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + shapes::ItemKind + Clone + Debug);
    fn new(tile: Tile, borders: [u32; 4], rect: Rect) -> shapes::Panel { shapes::Panel::new(tile, borders, rect) }
    fn tile(it: &shapes::Panel) -> &Tile { shapes::Panel::tile(it) }
    fn set_tile(it: &mut shapes::Panel, tile: Tile) { shapes::Panel::set_tile(it, tile) }
    fn position(it: &shapes::Panel) -> glm::DVec2 { shapes::Panel::position(it) }
    fn set_position(it: &mut shapes::Panel, position: impl Into<glm::DVec2>) { shapes::Panel::set_position(it, position) }
    fn with_position(it: shapes::Panel, position: impl Into<glm::DVec2>) -> shapes::Panel { shapes::Panel::with_position(it, position) }
    fn rotation(it: &shapes::Panel) -> f64 { shapes::Panel::rotation(it) }
    fn set_rotation(it: &mut shapes::Panel, rotation: f64) { shapes::Panel::set_rotation(it, rotation) }
    fn with_rotation(it: shapes::Panel, rotation: f64) -> shapes::Panel { shapes::Panel::with_rotation(it, rotation) }
    fn opacity(it: &shapes::Panel) -> f64 { shapes::Panel::opacity(it) }
    fn set_opacity(it: &mut shapes::Panel, opacity: f64) { shapes::Panel::set_opacity(it, opacity) }
    fn with_opacity(it: shapes::Panel, opacity: f64) -> shapes::Panel { shapes::Panel::with_opacity(it, opacity) }
    fn z(it: &shapes::Panel) -> f64 { shapes::Panel::z(it) }
    fn set_z(it: &mut shapes::Panel, z: f64) { shapes::Panel::set_z(it, z) }
    fn with_z(it: shapes::Panel, z: f64) -> shapes::Panel { shapes::Panel::with_z(it, z) }
    fn is_visible(it: &shapes::Panel) -> bool { shapes::Panel::is_visible(it) }
    fn set_visible(it: &mut shapes::Panel, is_visible: bool) { shapes::Panel::set_visible(it, is_visible) }
    fn with_visible(it: shapes::Panel, is_visible: bool) -> shapes::Panel { shapes::Panel::with_visible(it, is_visible) }
    fn move_by(it: &mut shapes::Panel, step: impl Into<glm::DVec2>) { shapes::Panel::move_by(it, step) }
    fn borders(it: &shapes::Panel) -> [u32; 4] { shapes::Panel::borders(it) }
    fn set_borders(it: &mut shapes::Panel, borders: [u32; 4]) { shapes::Panel::set_borders(it, borders) }
    fn with_borders(it: shapes::Panel, borders: [u32; 4]) -> shapes::Panel { shapes::Panel::with_borders(it, borders) }
    fn rect(it: &shapes::Panel) -> Rect { shapes::Panel::rect(it) }
    fn set_rect(it: &mut shapes::Panel, rect: Rect) { shapes::Panel::set_rect(it, rect) }
    fn with_rect(it: shapes::Panel, rect: Rect) -> shapes::Panel { shapes::Panel::with_rect(it, rect) }
    fn repeats(it: &shapes::Panel) -> bool { shapes::Panel::repeats(it) }
    fn set_repeats(it: &mut shapes::Panel, repeats: bool) { shapes::Panel::set_repeats(it, repeats) }
    fn with_repeats(it: shapes::Panel, repeats: bool) -> shapes::Panel { shapes::Panel::with_repeats(it, repeats) }
    fn tint(it: &shapes::Panel) -> Color { shapes::Panel::tint(it) }
    fn set_tint(it: &mut shapes::Panel, tint: Color) { shapes::Panel::set_tint(it, tint) }
    fn with_tint(it: shapes::Panel, tint: Color) -> shapes::Panel { shapes::Panel::with_tint(it, tint) }
};

// shapes::Shape
const _: () = {
    has!(shapes::Shape => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + shapes::ItemKind + Clone + Debug);
    fn rect(rect: Rect) -> shapes::Shape { shapes::Shape::rect(rect) }
    fn rounded_rect(rect: Rect, radius: f64) -> shapes::Shape { shapes::Shape::rounded_rect(rect, radius) }
    fn ellipse(center: impl Into<glm::DVec2>, radii: impl Into<PerAxis>) -> shapes::Shape { shapes::Shape::ellipse(center, radii) }
    fn arc(center: impl Into<glm::DVec2>, radius: f64, angles: Range<f64>) -> shapes::Shape { shapes::Shape::arc(center, radius, angles) }
    fn line(from: impl Into<glm::DVec2>, to: impl Into<glm::DVec2>) -> shapes::Shape { shapes::Shape::line(from, to) }
    fn polyline(points: impl IntoIterator<Item = impl Into<glm::DVec2>>) -> shapes::Shape { shapes::Shape::polyline(points) }
    fn polygon(corners: impl IntoIterator<Item = impl Into<glm::DVec2>>) -> shapes::Shape { shapes::Shape::polygon(corners) }
    fn reshape(it: &mut shapes::Shape, like: shapes::Shape) { shapes::Shape::reshape(it, like) }
    fn position(it: &shapes::Shape) -> glm::DVec2 { shapes::Shape::position(it) }
    fn set_position(it: &mut shapes::Shape, position: impl Into<glm::DVec2>) { shapes::Shape::set_position(it, position) }
    fn with_position(it: shapes::Shape, position: impl Into<glm::DVec2>) -> shapes::Shape { shapes::Shape::with_position(it, position) }
    fn rotation(it: &shapes::Shape) -> f64 { shapes::Shape::rotation(it) }
    fn set_rotation(it: &mut shapes::Shape, rotation: f64) { shapes::Shape::set_rotation(it, rotation) }
    fn with_rotation(it: shapes::Shape, rotation: f64) -> shapes::Shape { shapes::Shape::with_rotation(it, rotation) }
    fn opacity(it: &shapes::Shape) -> f64 { shapes::Shape::opacity(it) }
    fn set_opacity(it: &mut shapes::Shape, opacity: f64) { shapes::Shape::set_opacity(it, opacity) }
    fn with_opacity(it: shapes::Shape, opacity: f64) -> shapes::Shape { shapes::Shape::with_opacity(it, opacity) }
    fn z(it: &shapes::Shape) -> f64 { shapes::Shape::z(it) }
    fn set_z(it: &mut shapes::Shape, z: f64) { shapes::Shape::set_z(it, z) }
    fn with_z(it: shapes::Shape, z: f64) -> shapes::Shape { shapes::Shape::with_z(it, z) }
    fn is_visible(it: &shapes::Shape) -> bool { shapes::Shape::is_visible(it) }
    fn set_visible(it: &mut shapes::Shape, is_visible: bool) { shapes::Shape::set_visible(it, is_visible) }
    fn with_visible(it: shapes::Shape, is_visible: bool) -> shapes::Shape { shapes::Shape::with_visible(it, is_visible) }
    fn move_by(it: &mut shapes::Shape, step: impl Into<glm::DVec2>) { shapes::Shape::move_by(it, step) }
    fn fill(it: &shapes::Shape) -> Color { shapes::Shape::fill(it) }
    fn set_fill(it: &mut shapes::Shape, fill: Color) { shapes::Shape::set_fill(it, fill) }
    fn with_fill(it: shapes::Shape, fill: Color) -> shapes::Shape { shapes::Shape::with_fill(it, fill) }
    fn stroke(it: &shapes::Shape) -> Color { shapes::Shape::stroke(it) }
    fn set_stroke(it: &mut shapes::Shape, stroke: Color) { shapes::Shape::set_stroke(it, stroke) }
    fn with_stroke(it: shapes::Shape, stroke: Color) -> shapes::Shape { shapes::Shape::with_stroke(it, stroke) }
    fn stroke_width(it: &shapes::Shape) -> shapes::Width { shapes::Shape::stroke_width(it) }
    fn set_stroke_width(it: &mut shapes::Shape, stroke_width: impl Into<shapes::Width>) { shapes::Shape::set_stroke_width(it, stroke_width) }
    fn with_stroke_width(it: shapes::Shape, stroke_width: impl Into<shapes::Width>) -> shapes::Shape { shapes::Shape::with_stroke_width(it, stroke_width) }
};

// shapes::Width
const _: () = {
    has!(shapes::Width => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + From<f64>);
    const _: fn(f64) -> shapes::Width = shapes::Width::Layer;
    const _: fn(f64) -> shapes::Width = shapes::Width::Screen;
};

// shapes::ShapesLayer
const _: () = {
    has!(shapes::ShapesLayer => Send + Sync + Unpin + Clone + Default + Layer + Debug);
    fn new() -> shapes::ShapesLayer { shapes::ShapesLayer::new() }
    fn len(it: &shapes::ShapesLayer) -> usize { shapes::ShapesLayer::len(it) }
    fn is_empty(it: &shapes::ShapesLayer) -> bool { shapes::ShapesLayer::is_empty(it) }
    fn add<T: shapes::ItemKind>(it: &mut shapes::ShapesLayer, item: T) -> shapes::ItemId<T> { shapes::ShapesLayer::add::<T>(it, item) }
    fn remove<T: shapes::ItemKind>(it: &mut shapes::ShapesLayer, id: shapes::ItemId<T>) -> Option<T> { shapes::ShapesLayer::remove::<T>(it, id) }
    fn clear(it: &mut shapes::ShapesLayer) { shapes::ShapesLayer::clear(it) }
    fn get<T: shapes::ItemKind>(it: &shapes::ShapesLayer, id: shapes::ItemId<T>) -> Option<&T> { shapes::ShapesLayer::get::<T>(it, id) }
    fn get_mut<T: shapes::ItemKind>(it: &mut shapes::ShapesLayer, id: shapes::ItemId<T>) -> Option<&mut T> { shapes::ShapesLayer::get_mut::<T>(it, id) }
    fn iter<T: shapes::ItemKind>(it: &shapes::ShapesLayer) -> impl DoubleEndedIterator<Item = &T> { shapes::ShapesLayer::iter::<T>(it) }
    fn iter_mut<T: shapes::ItemKind>(it: &mut shapes::ShapesLayer) -> impl DoubleEndedIterator<Item = &mut T> { shapes::ShapesLayer::iter_mut::<T>(it) }
    fn pick(it: &shapes::ShapesLayer, view: &LayerView, pointer: impl Into<glm::DVec2>) -> Option<shapes::ItemId> { shapes::ShapesLayer::pick(it, view, pointer) }
};

// swarm::Particle
const _: () = {
    has!(swarm::Particle => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + Default + PartialEq + swarm::Record);
    fn field_position(it: swarm::Particle) -> [f32; 2] { it.position }
    fn field_tile(it: swarm::Particle) -> u32 { it.tile }
    fn all_fields(swarm::Particle { position, tile }: swarm::Particle) {}
};

// swarm::StyledParticle
const _: () = {
    has!(swarm::StyledParticle => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + swarm::Record + From<swarm::Particle> + Default);
    fn field_position(it: swarm::StyledParticle) -> [f32; 2] { it.position }
    fn field_tile(it: swarm::StyledParticle) -> u32 { it.tile }
    fn field_color(it: swarm::StyledParticle) -> Color { it.color }
    fn field_scale(it: swarm::StyledParticle) -> f32 { it.scale }
    fn field_rotation(it: swarm::StyledParticle) -> f32 { it.rotation }
    fn all_fields(swarm::StyledParticle { position, tile, color, scale, rotation }: swarm::StyledParticle) {}
};

// swarm::SwarmLayer
const _: () = {
    has!(swarm::SwarmLayer => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Layer + Debug);
    fn new(tiles: impl IntoIterator<Item = Tile>) -> swarm::SwarmLayer { swarm::SwarmLayer::new(tiles) }
    fn styled(tiles: impl IntoIterator<Item = Tile>) -> swarm::SwarmLayer<swarm::StyledParticle> { swarm::SwarmLayer::styled(tiles) }
    fn tiles<P: swarm::Record>(it: &swarm::SwarmLayer<P>) -> &[Tile] { swarm::SwarmLayer::tiles(it) }
    fn set_tiles<P: swarm::Record>(it: &mut swarm::SwarmLayer<P>, tiles: impl IntoIterator<Item = Tile>) { swarm::SwarmLayer::set_tiles(it, tiles) }
    fn anchor<P: swarm::Record>(it: &swarm::SwarmLayer<P>) -> glm::DVec2 { swarm::SwarmLayer::anchor(it) }
    fn set_anchor<P: swarm::Record>(it: &mut swarm::SwarmLayer<P>, anchor: impl Into<glm::DVec2>) { swarm::SwarmLayer::set_anchor(it, anchor) }
    fn with_anchor<P: swarm::Record>(it: swarm::SwarmLayer<P>, anchor: impl Into<glm::DVec2>) -> swarm::SwarmLayer<P> { swarm::SwarmLayer::with_anchor(it, anchor) }
    fn particles<P: swarm::Record>(it: &swarm::SwarmLayer<P>) -> &[P] { swarm::SwarmLayer::particles(it) }
    fn particles_mut<P: swarm::Record>(it: &mut swarm::SwarmLayer<P>) -> &mut Vec<P> { swarm::SwarmLayer::particles_mut(it) }
    fn pick<P: swarm::Record>(it: &swarm::SwarmLayer<P>, view: &LayerView, pointer: impl Into<glm::DVec2>) -> Option<usize> { swarm::SwarmLayer::pick(it, view, pointer) }
};

// ldtk::Entity
const _: () = {
    has!(ldtk::Entity => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn class(it: &ldtk::Entity) -> &str { ldtk::Entity::class(it) }
    fn iid(it: &ldtk::Entity) -> &str { ldtk::Entity::iid(it) }
    fn tags(it: &ldtk::Entity) -> &[String] { ldtk::Entity::tags(it) }
    fn position(it: &ldtk::Entity) -> glm::DVec2 { ldtk::Entity::position(it) }
    fn bounds(it: &ldtk::Entity) -> Rect { ldtk::Entity::bounds(it) }
    fn properties(it: &ldtk::Entity) -> &loading::Properties { ldtk::Entity::properties(it) }
    fn tile(it: &ldtk::Entity) -> Option<&Tile> { ldtk::Entity::tile(it) }
    fn character(it: &ldtk::Entity) -> Option<CharacterId> { ldtk::Entity::character(it) }
};

// ldtk::Direction
const _: () = {
    has!(ldtk::Direction => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Copy + Debug + PartialEq + Eq + Hash);
    const _: &[ldtk::Direction] = { use ldtk::Direction::*; &[North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest, Above, Below, Overlapping] };
};

// ldtk::LevelInfo
const _: () = {
    has!(ldtk::LevelInfo => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &ldtk::LevelInfo) -> &str { ldtk::LevelInfo::name(it) }
    fn iid(it: &ldtk::LevelInfo) -> &str { ldtk::LevelInfo::iid(it) }
    fn world(it: &ldtk::LevelInfo) -> &str { ldtk::LevelInfo::world(it) }
    fn bounds(it: &ldtk::LevelInfo) -> Rect { ldtk::LevelInfo::bounds(it) }
    fn depth(it: &ldtk::LevelInfo) -> i32 { ldtk::LevelInfo::depth(it) }
    fn neighbours(it: &ldtk::LevelInfo) -> &[ldtk::Neighbour] { ldtk::LevelInfo::neighbours(it) }
};

// ldtk::Neighbour
const _: () = {
    has!(ldtk::Neighbour => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug + PartialEq + Eq);
    fn field_level(it: ldtk::Neighbour) -> String { it.level }
    fn field_direction(it: ldtk::Neighbour) -> ldtk::Direction { it.direction }
};

// ldtk::LevelLayer
const _: () = {
    has!(ldtk::LevelLayer => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &ldtk::LevelLayer) -> &str { ldtk::LevelLayer::name(it) }
    fn is_visible(it: &ldtk::LevelLayer) -> bool { ldtk::LevelLayer::is_visible(it) }
    fn handles(it: &ldtk::LevelLayer) -> impl Iterator<Item = LayerId> + use<> { ldtk::LevelLayer::handles(it) }
    fn cell_size(it: &ldtk::LevelLayer) -> glm::UVec2 { ldtk::LevelLayer::cell_size(it) }
    fn size(it: &ldtk::LevelLayer) -> glm::UVec2 { ldtk::LevelLayer::size(it) }
    fn offset(it: &ldtk::LevelLayer) -> glm::DVec2 { ldtk::LevelLayer::offset(it) }
    fn value(it: &ldtk::LevelLayer, cell: impl Into<glm::IVec2>) -> u32 { ldtk::LevelLayer::value(it, cell) }
    fn value_at(it: &ldtk::LevelLayer, point: impl Into<glm::DVec2>) -> u32 { ldtk::LevelLayer::value_at(it, point) }
    fn value_name(it: &ldtk::LevelLayer, value: u32) -> Option<&str> { ldtk::LevelLayer::value_name(it, value) }
    fn value_named(it: &ldtk::LevelLayer, name: &str) -> Option<u32> { ldtk::LevelLayer::value_named(it, name) }
    fn entities(it: &ldtk::LevelLayer) -> &[ldtk::Entity] { ldtk::LevelLayer::entities(it) }
};

// ldtk::Level
const _: () = {
    has!(ldtk::Level => Send + Sync + Unpin + Debug + loading::Placeable);
    fn field_scene(it: ldtk::Level) -> Scene { it.scene }
    fn field_data(it: ldtk::Level) -> ldtk::LevelData { it.data }
};

// ldtk::LevelData
const _: () = {
    has!(ldtk::LevelData => Send + Sync + Unpin + Debug);
    fn info(it: &ldtk::LevelData) -> &ldtk::LevelInfo { ldtk::LevelData::info(it) }
    fn bounds(it: &ldtk::LevelData) -> Rect { ldtk::LevelData::bounds(it) }
    fn properties(it: &ldtk::LevelData) -> &loading::Properties { ldtk::LevelData::properties(it) }
    fn warnings(it: &ldtk::LevelData) -> &[Error] { ldtk::LevelData::warnings(it) }
    fn layers(it: &ldtk::LevelData) -> &[ldtk::LevelLayer] { ldtk::LevelData::layers(it) }
    fn layer<'s>(it: &'s ldtk::LevelData, name: &str) -> Option<&'s ldtk::LevelLayer> { ldtk::LevelData::layer(it, name) }
    fn find<L: Layer>(it: &ldtk::LevelData, name: &str) -> Option<LayerId<L>> { ldtk::LevelData::find::<L>(it, name) }
    fn find_all<L: Layer>(it: &ldtk::LevelData, name: &str) -> impl Iterator<Item = LayerId<L>> + use<L> { ldtk::LevelData::find_all::<L>(it, name) }
    fn background_layer(it: &ldtk::LevelData) -> Option<LayerId<ImageLayer>> { ldtk::LevelData::background_layer(it) }
    fn exports_background(it: &ldtk::LevelData) -> bool { ldtk::LevelData::exports_background(it) }
    fn entities(it: &ldtk::LevelData) -> impl Iterator<Item = &ldtk::Entity> + Clone { ldtk::LevelData::entities(it) }
    fn entity<'s>(it: &'s ldtk::LevelData, class: &str) -> Option<&'s ldtk::Entity> { ldtk::LevelData::entity(it, class) }
    fn entity_by_iid<'s>(it: &'s ldtk::LevelData, iid: &str) -> Option<&'s ldtk::Entity> { ldtk::LevelData::entity_by_iid(it, iid) }
    fn layer_of<'s>(it: &'s ldtk::LevelData, iid: &str) -> Option<&'s ldtk::LevelLayer> { ldtk::LevelData::layer_of(it, iid) }
    fn tilesets(it: &ldtk::LevelData) -> &[ldtk::LevelTileset] { ldtk::LevelData::tilesets(it) }
    fn tile_data<'s>(it: &'s ldtk::LevelData, tile: &Tile) -> Option<&'s ldtk::TileData> { ldtk::LevelData::tile_data(it, tile) }
};

// ldtk::open
const _: () = {
    fn open(project: impl AsRef<Path>, level: &str) -> Result<ldtk::Level> { multiplane::formats::ldtk::open(project, level) }
};

// ldtk::LevelTileset
const _: () = {
    has!(ldtk::LevelTileset => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &ldtk::LevelTileset) -> &str { ldtk::LevelTileset::name(it) }
    fn tileset(it: &ldtk::LevelTileset) -> &Tileset { ldtk::LevelTileset::tileset(it) }
    fn tile_data<'s>(it: &'s ldtk::LevelTileset, tile: &Tile) -> Option<&'s ldtk::TileData> { ldtk::LevelTileset::tile_data(it, tile) }
};

// ldtk::TileData
const _: () = {
    has!(ldtk::TileData => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn tags(it: &ldtk::TileData) -> &[String] { ldtk::TileData::tags(it) }
    fn text(it: &ldtk::TileData) -> &str { ldtk::TileData::text(it) }
};

// sprites::Frame
const _: () = {
    has!(sprites::Frame => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn name(it: &sprites::Frame) -> &str { sprites::Frame::name(it) }
    fn tile(it: &sprites::Frame) -> &Tile { sprites::Frame::tile(it) }
    fn duration(it: &sprites::Frame) -> f64 { sprites::Frame::duration(it) }
    fn anchor(it: &sprites::Frame) -> Option<glm::DVec2> { sprites::Frame::anchor(it) }
};

// sprites::Slice
const _: () = {
    has!(sprites::Slice => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn bounds(it: &sprites::Slice) -> Rect { sprites::Slice::bounds(it) }
    fn pivot(it: &sprites::Slice) -> Option<glm::DVec2> { sprites::Slice::pivot(it) }
    fn tile(it: &sprites::Slice) -> Option<&Tile> { sprites::Slice::tile(it) }
    fn panel(it: &sprites::Slice, rect: Rect) -> Option<shapes::Panel> { sprites::Slice::panel(it, rect) }
};

// sprites::SpriteSheet
const _: () = {
    has!(sprites::SpriteSheet => Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + Clone + Debug);
    fn open(path: impl AsRef<Path>) -> Result<sprites::SpriteSheet> { sprites::SpriteSheet::open(path) }
    fn frames(it: &sprites::SpriteSheet) -> &[sprites::Frame] { sprites::SpriteSheet::frames(it) }
    fn frame<'s>(it: &'s sprites::SpriteSheet, name: &str) -> Option<&'s sprites::Frame> { sprites::SpriteSheet::frame(it, name) }
    fn frame_of<'s>(it: &'s sprites::SpriteSheet, tile: &Tile) -> Option<&'s sprites::Frame> { sprites::SpriteSheet::frame_of(it, tile) }
    fn clip<'s>(it: &'s sprites::SpriteSheet, name: &str) -> Option<&'s Clip> { sprites::SpriteSheet::clip(it, name) }
    fn clips(it: &sprites::SpriteSheet) -> impl Iterator<Item = (&str, &Clip)> { sprites::SpriteSheet::clips(it) }
    fn all_frames(it: &sprites::SpriteSheet) -> &Clip { sprites::SpriteSheet::all_frames(it) }
    fn slice<'s>(it: &'s sprites::SpriteSheet, name: &str, tile: &Tile) -> Option<&'s sprites::Slice> { sprites::SpriteSheet::slice(it, name, tile) }
    fn slices<'s>(it: &'s sprites::SpriteSheet, tile: &Tile) -> impl Iterator<Item = (&'s str, &'s sprites::Slice)> + use<'s> { sprites::SpriteSheet::slices(it, tile) }
    fn layers(it: &sprites::SpriteSheet) -> &[String] { sprites::SpriteSheet::layers(it) }
    fn warnings(it: &sprites::SpriteSheet) -> &[Error] { sprites::SpriteSheet::warnings(it) }
};
