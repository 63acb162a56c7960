//! Sockets, which place one character relative to another.
//!
//! A *part* is a character in a socket, and its *root* is the first owner in its chain. The part
//! takes the root's position and lift, and keeps the offset from there to its own anchor in a
//! [`Mount`]. Snapping then rounds the two positions alike.
//!
//! For example, a hero stands at x = 10.4 and holds a sword 5.3 further on. Rounded on their own,
//! the two would be at 10 and 16, and after a step of 0.2 at 11 and 16. As a part, the sword is at
//! 10 + 5, and then at 11 + 5.

use std::cell::RefCell;

use nalgebra_glm::{DMat2, DVec2};

use super::Character;
use super::pose::Pose;
use crate::art::{Stance, Tile, TileKey};
use crate::base::math::{self, Affine};
use crate::base::{Rect, Vec2Like};
use crate::layer::texel_snap::is_whole;

/// An attachment point on a character, such as a hand, at one instant.
///
/// Get a socket from [`Character::socket`], and put another character in it with
/// [`Character::place_in`]. The character that the socket came from is its *owner*.
///
/// A socket is a snapshot, and holds no reference to its owner. Take a new socket whenever the
/// owner has changed.
///
/// ```
/// use multiplane::{Character, Flip};
///
/// # let tile = multiplane::Tileset::collection([multiplane::Image::from_rgba([1, 1], [0; 4])?]).tile(0)?;
/// # let (mut hero, mut sword) = (Character::new(tile.clone()), Character::new(tile));
/// hero.set_position([100.0, 50.0]);
/// hero.set_flip(Flip::HORIZONTAL);
/// let hand = hero.socket([6.0, -10.0], 0.0);
/// sword.place_in(hand);
/// assert_eq!(hand.point(), multiplane::glm::vec2(94.0, 40.0));
/// # Ok::<(), multiplane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Socket {
    position: DVec2,
    lift: f64,
    z: f32,
    snaps: bool,
    /// The mount's order is still the owner's. `order` is added when a character is placed.
    mount: Mount,
    order: i8,
}

/// A part's transform relative to its root. Points are in layer pixels, relative to the position
/// that the two share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Mount {
    /// The columns of the matrix that follows the part's own scale, skew and rotation.
    linear: [[f32; 2]; 2],
    /// The position of the part's anchor.
    offset: [f32; 2],
    /// The point by which the root snaps to texels: `rest` in `locate_whole` of
    /// `shaders/common/project.vert`.
    pub root_rest: [f32; 2],
    /// The middle of the bottom of the bounding box of the root's visible pixels. The part's shadow
    /// starts there, and the part is lit there.
    pub root_feet: [f32; 2],
    /// How far below the position the root's feet are for sorting.
    root_drop: f64,
    /// How many places in front of the root the part sorts.
    order: i16,
}

impl Socket {
    /// Returns the socket with its sort order set. A character in the socket sorts `order` places
    /// in front of the owner, or behind the owner if `order` is negative. 1 by default.
    ///
    /// Orders add up along a chain of sockets. They apply under [`Sort::Z`](crate::Sort::Z), and
    /// under [`Sort::Feet`](crate::Sort::Feet), where one place is 1/512 of a pixel. They have no
    /// effect under [`Sort::Insertion`](crate::Sort::Insertion).
    #[must_use]
    pub fn with_order(self, order: i8) -> Self {
        Self { order, ..self }
    }

    /// The socket's position in layer pixels, with the owner's lift applied. Use it to spawn a
    /// bullet at the muzzle of a gun, for example.
    pub fn point(&self) -> DVec2 {
        self.position + math::to_f64(self.mount.offset) - DVec2::new(0.0, self.lift)
    }
}

impl Character {
    /// Makes a [`Socket`] at a point on the character's picture, at a time on the scene's clock.
    ///
    /// `point` is an offset from the [anchor](Self::anchor), in pixels of the picture before any
    /// transform. The socket follows the character's flip, scale, skew and rotation.
    pub fn socket(&self, point: impl Vec2Like, now: f64) -> Socket {
        let pose = self.pose(now);
        let transform = pose.transform();
        let frame = pose.frame_at(point.into_glm()).then(&transform);
        let own = self.details().extras.mount.unwrap_or_else(|| Mount::of_root(&pose, &transform));
        Socket {
            position: self.position(),
            lift: self.lift(),
            z: self.details().z,
            snaps: self.snaps(),
            mount: Mount {
                linear: math::columns(frame.linear),
                offset: math::to_f32(frame.shift),
                ..own
            },
            order: 1,
        }
    }

    /// Places the character in another character's [socket](Self::socket), as a sword is placed in
    /// a hand.
    ///
    /// The character's anchor goes on the socket's point. Its own flip, scale, skew and rotation
    /// apply on top of the owner's. It is snapped, sorted and lit with the owner, and its shadow
    /// joins the owner's.
    ///
    /// This overwrites the character's [position](Self::position), [lift](Self::lift),
    /// [`z`](Self::z) and [snapping](Self::snaps) from the owner's. There is no lasting tie between
    /// the two, so call this again whenever the owner has changed.
    pub fn place_in(&mut self, socket: Socket) {
        // Under `Sort::Z` the smallest step of an `f32` is enough, and is the least likely to take
        // the part past a third character.
        let step = if socket.order > 0 { f32::next_up } else { f32::next_down };
        let z = (0..socket.order.unsigned_abs()).fold(socket.z, |z, _| step(z));
        let order = socket.mount.order.saturating_add(socket.order.into());
        self.set_position(socket.position);
        self.set_lift(socket.lift);
        self.set_z(z.into());
        self.set_snaps(socket.snaps);
        self.set_extra(|own| &mut own.mount, Some(Mount { order, ..socket.mount }));
    }

    /// Returns the character after [`place_in`](Self::place_in).
    #[must_use]
    pub fn placed_in(mut self, socket: Socket) -> Self {
        self.place_in(socket);
        self
    }

    /// Takes the character out of its socket, if it is in one. Its anchor stays where it is in the
    /// layer, and it loses the owner's flip, scale, skew and rotation.
    pub fn leave_socket(&mut self) {
        if let Some(mount) = self.details().extras.mount {
            self.move_by(math::to_f64(mount.offset));
            self.set_extra(|own| &mut own.mount, None);
        }
    }
}

impl Pose<'_> {
    /// The transform from offsets around `point`, in layer pixels, to the tile's box. `point` is
    /// relative to the anchor, in the unflipped picture.
    fn frame_at(&self, point: DVec2) -> Affine {
        let flip = self.appearance.flip().matrix();
        let linear = flip / f64::from(self.pixel_size);
        let pivot = self.unflipped.stance().pivot.unwrap_or(Stance::FEET);
        let anchor = math::to_f64(self.appearance.own_anchor().unwrap_or(pivot));
        let from_middle = anchor.add_scalar(-0.5).component_mul(&self.unflipped.size().cast());
        Affine { linear, shift: self.size / 2.0 + flip * from_middle + linear * point }
    }
}

impl Mount {
    /// The depth of one place of order. It is two steps of a [sort
    /// key](crate::layer::sprite::Order::depth_key), since one step might round to none.
    const ORDER_STEP: f64 = 1.0 / 512.0;

    /// The mount of a character that is in no socket. `transform` is its [`Pose::transform`].
    fn of_root(pose: &Pose<'_>, transform: &Affine) -> Self {
        let rest = transform.shift.map(|shift| shift.rem_euclid(1.0));
        // A blank picture can be the root of a rig. Its feet are then at the bottom of its box.
        let paint = Some(painted_bounds(&pose.tile())).filter(|paint| !paint.is_empty());
        let paint = paint.unwrap_or(Rect::new(DVec2::zeros(), pose.size)).through(transform);
        Self {
            linear: math::columns(DMat2::identity()),
            offset: [0.0; 2],
            root_rest: if is_whole(&transform.linear) { math::to_f32(rest) } else { [0.0; 2] },
            root_feet: math::to_f32(DVec2::new(paint.center().x, paint.max.y)),
            root_drop: pose.drop_to_feet(),
            order: 0,
        }
    }

    pub fn transform(&self) -> Affine {
        let [[a, b], [c, d]] = self.linear;
        Affine::from_columns([a, b, c, d, self.offset[0], self.offset[1]])
    }

    /// How far below the root's feet the part sorts, in layer pixels.
    pub fn depth_bias(&self) -> f64 {
        f64::from(self.order) * Self::ORDER_STEP
    }

    /// How far below the part's position it sorts, in layer pixels.
    pub fn drop_to_feet(&self) -> f64 {
        self.root_drop + self.depth_bias()
    }

    /// A part's reach from the shared position, given the reach that it would have on its own.
    pub fn reach(&self, own: f32) -> f32 {
        let [[a, b], [c, d]] = self.linear.map(|column| column.map(f32::abs));
        let length = |[x, y]: [f32; 2]| x.abs() + y.abs();
        own * (a + c).max(b + d) + length(self.offset) + length(self.root_feet)
    }
}

/// A cached [`Tile::painted_bounds`]. That method scans the transparent borders, which is too slow
/// to do for each socket on every frame.
fn painted_bounds(tile: &Tile) -> Rect {
    /// A tile, and the revision of its tileset.
    type Key = (TileKey, u64);
    const COUNT: usize = 1024;
    thread_local! {
        static RECENT: RefCell<Vec<Option<(Key, Rect)>>> = RefCell::new(vec![None; COUNT]);
    }
    let key = (tile.key(), tile.tileset().revision());
    RECENT.with_borrow_mut(|recent| {
        let known = &mut recent[tile.key().bucket(COUNT)];
        known.take_if(|(other, _)| *other != key);
        known.get_or_insert_with(|| (key, tile.painted_bounds())).1
    })
}
