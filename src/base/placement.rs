use nalgebra_glm::DVec2;

/// The fields that labels, shapes, panels and meshes have in common. [`placement_methods`]
/// documents each one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub position: DVec2,
    pub rotation: f64,
    pub opacity: f64,
    pub z: f64,
    pub visible: bool,
}

impl Placement {
    #[inline]
    pub fn is_shown(&self) -> bool {
        self.visible && self.opacity > 0.0
    }
}

impl Default for Placement {
    fn default() -> Self {
        Self { position: DVec2::zeros(), rotation: 0.0, opacity: 1.0, z: 0.0, visible: true }
    }
}

/// Declares a getter, a setter and a builder for each of some private fields. `=> method` is called
/// once the field has changed, and `| method` converts the argument.
macro_rules! properties {
    ($(
        $(#[$doc:meta])*
        $get:ident, $set:ident, $with:ident: $argument:ty $(| $convert:ident)? as $type:ty = $($field:ident).+ $(=> $then:ident)?;
    )*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $get(&self) -> $type {
            self.$($field).+
        }

        #[doc = concat!("Sets [`", stringify!($get), "`](Self::", stringify!($get), ").")]
        #[inline]
        pub fn $set(&mut self, $get: $argument) {
            let value: $type = $get$(.$convert())?.into();
            if std::mem::replace(&mut self.$($field).+, value) != value {
                $(self.$then();)?
            }
        }

        #[doc = concat!("Returns `self` with [`", stringify!($get), "`](Self::", stringify!($get), ") set.")]
        #[must_use]
        pub fn $with(mut self, $get: $argument) -> Self {
            self.$set($get);
            self
        }
    )*};
}

/// Declares the accessors of a type that has a field `placement`. The optional argument names a
/// method to call when the rotation, opacity or visibility changes.
macro_rules! placement_methods {
    ($($restyled:ident)?) => {
        $crate::base::properties! {
            /// The position, in the layer's pixels. Zero by default.
            position, set_position, with_position: impl $crate::base::Vec2Like | into_glm as DVec2 = placement.position;
            /// The clockwise rotation about the position, in radians. 0 by default.
            rotation, set_rotation, with_rotation: f64 as f64 = placement.rotation $(=> $restyled)?;
            /// The opacity, from 0 (transparent) to 1 (opaque). 1 by default.
            opacity, set_opacity, with_opacity: f64 as f64 = placement.opacity $(=> $restyled)?;
            /// A depth bias in pixels, which is added to the y that this item is sorted by, as when
            /// it is drawn [among characters](crate::Scene::link). It does not move the item. 0 by
            /// default.
            z, set_z, with_z: f64 as f64 = placement.z;
            /// Whether the item is drawn. True by default.
            is_visible, set_visible, with_visible: bool as bool = placement.visible $(=> $restyled)?;
        }

        /// Adds `step` to the position.
        #[inline]
        pub fn move_by(&mut self, step: impl $crate::base::Vec2Like) {
            self.placement.position += step.into_glm();
        }
    };
}

pub(crate) use {placement_methods, properties};
