//! Structs that tolerate the quirks of exporters' JSON.
//!
//! Any member may be missing, and any member but a number may be null. `[]` may stand for an absent
//! object, and a whole number may be written as `2.0`.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Declares lenient structs. Their members have camel-case names in the JSON.
macro_rules! lenient {
    ($($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Default, serde::Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name {$(
            $(#[$field_meta])*
            #[serde(deserialize_with = "crate::formats::lenient::Member::read")]
            pub $field: $type,
        )*}

        impl crate::formats::lenient::Member for $name {
            fn read_optional<'a, D: serde::Deserializer<'a>>(value: D) -> Result<Option<Self>, D::Error> {
                crate::formats::lenient::object_or_none(value)
            }
        }
    )*};
}

pub(super) use lenient;

/// A type that a member of a lenient struct can have.
pub(super) trait Member: DeserializeOwned + Default {
    fn read<'a, D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
        Option::deserialize(value).map(Option::unwrap_or_default)
    }

    fn read_optional<'a, D: Deserializer<'a>>(value: D) -> Result<Option<Self>, D::Error> {
        Ok(Option::<Read<Self>>::deserialize(value)?.map(|member| member.0))
    }
}

/// Deserializes as a [`Member`].
struct Read<T>(T);

impl<'a, T: Member> Deserialize<'a> for Read<T> {
    fn deserialize<D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
        T::read(value).map(Self)
    }
}

impl Member for bool {}
impl Member for String {}
impl Member for serde_json::Value {}

impl<const COUNT: usize> Member for [f64; COUNT]
where
    Self: DeserializeOwned + Default,
{
    fn read<'a, D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
        Self::deserialize(value)
    }
}

impl Member for f64 {
    fn read<'a, D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
        Self::deserialize(value)
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Member for $type {
            fn read<'a, D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
                let number = f64::deserialize(value)?;
                let whole = Some(number as Self).filter(|whole| *whole as f64 == number);
                let found = de::Unexpected::Float(number);
                whole.ok_or_else(|| de::Error::invalid_value(found, &stringify!($type)))
            }
        }
    )*};
}

whole_numbers!(u8, u32, usize, i32, i64);

impl<T: Member> Member for Option<T> {
    fn read<'a, D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
        T::read_optional(value)
    }
}

impl<T: Member> Member for Vec<T> {
    fn read<'a, D: Deserializer<'a>>(value: D) -> Result<Self, D::Error> {
        let items = Option::<Vec<Read<T>>>::deserialize(value)?;
        Ok(items.unwrap_or_default().into_iter().map(|item| item.0).collect())
    }
}

pub(super) fn object_or_none<'a, D: Deserializer<'a>, T: Deserialize<'a>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    value.deserialize_any(ObjectOrNone(PhantomData))
}

struct ObjectOrNone<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for ObjectOrNone<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Option<T>, A::Error> {
        match array.next_element::<IgnoredAny>()? {
            None => Ok(None),
            Some(_) => Err(de::Error::invalid_type(de::Unexpected::Seq, &self)),
        }
    }

    fn visit_map<A: MapAccess<'a>>(self, object: A) -> Result<Option<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(object)).map(Some)
    }
}
