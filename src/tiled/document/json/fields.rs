//! Parses JSON one level at a time, so that every value stays a slice of the file.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::Builder;
use crate::base::{Error, ErrorKind, Result};

/// The text of one value, known to be well formed.
#[derive(Clone, Copy)]
pub(super) struct Json<'a>(pub &'a str);

/// An object's members, leaving out those that are null.
#[derive(Default)]
pub(super) struct Fields<'a>(pub Vec<(Cow<'a, str>, Json<'a>)>);

/// Collects an object's keys and values, or an array's values.
struct Members;

impl<'a> Json<'a> {
    /// Checks the syntax of a whole file.
    pub fn parse(text: &'a str, builder: &mut Builder<'_>) -> Result<Self> {
        serde_json::from_str::<&RawValue>(text).map(|raw| Self(raw.get())).map_err(|cause| {
            let lines = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
            builder.seek(builder.offset_of(text).unwrap_or(0) + lines.map(str::len).sum::<usize>());
            invalid(builder, cause)
        })
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.0.starts_with('"')
    }

    /// A string, number or boolean, as an attribute would spell it.
    pub fn scalar(self) -> Option<Cow<'a, str>> {
        match self.0.as_bytes()[0] {
            b'{' | b'[' => None,
            b'"' if self.0.contains('\\') => {
                serde_json::from_str::<String>(self.0).ok().map(Cow::Owned)
            }
            b'"' => Some(self.0[1..self.0.len() - 1].into()),
            _ => Some(self.0.into()),
        }
    }

    /// Whether the value is `[]`. Exporters written in Lua or PHP also write that for an empty
    /// object.
    pub fn is_empty_array(self) -> bool {
        self.is_array() && self.0[1..].trim_start() == "]"
    }

    pub fn fields(self, builder: &mut Builder<'_>) -> Result<Fields<'a>> {
        self.fields_with(&[], builder)
    }

    /// Like [`fields`](Self::fields), but fails if a member that is named in `numbers` is null.
    pub fn fields_with(self, numbers: &[&str], builder: &mut Builder<'_>) -> Result<Fields<'a>> {
        let is_object = self.is_object() || self.is_empty_array();
        let members = self.members(builder, is_object, "an object")?;
        let nulls = members.as_chunks().0.iter().filter(|[_, value]| value.0 == "null");
        if let Some(key) =
            nulls.filter_map(|[key, _]| key.scalar()).find(|member| numbers.contains(&&**member))
        {
            return Err(invalid(builder, format_args!("`{key}` is null, and must be a number")));
        }
        let pairs = members.as_chunks().0.iter().filter(|[_, value]| value.0 != "null");
        Ok(Fields(pairs.filter_map(|[key, value]| Some((key.scalar()?, *value))).collect()))
    }

    pub fn items(self, builder: &mut Builder<'_>) -> Result<Vec<Self>> {
        // Exporters written in Lua or PHP may write an empty object for an empty array.
        let is_empty = self.is_object() && self.0[1..].trim_start() == "}";
        self.members(builder, self.is_array() || is_empty, "an array")
    }

    fn members(
        self,
        builder: &mut Builder<'_>,
        is_as_expected: bool,
        expected: &str,
    ) -> Result<Vec<Self>> {
        builder.seek(builder.offset_of(self.0).unwrap_or(0));
        if !is_as_expected {
            let found: String = self.0.chars().take(30).collect();
            return Err(invalid(builder, format_args!("expected {expected}, found {found}")));
        }
        Deserializer::from_str(self.0)
            .deserialize_any(Members)
            .map_err(|cause| invalid(builder, cause))
    }
}

impl<'a> Fields<'a> {
    pub fn value(&self, name: &str) -> Option<Json<'a>> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| *value)
    }

    /// A member that is not meant to be a boolean. `false` counts as absent, since some exporters
    /// write it for a missing value.
    pub fn get(&self, name: &str) -> Option<Json<'a>> {
        self.value(name).filter(|value| value.0 != "false")
    }

    pub fn scalar(&self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name)?.scalar()
    }

    /// The items of an array member. A missing member gives none.
    pub fn items(&self, name: &str, builder: &mut Builder<'_>) -> Result<Vec<Json<'a>>> {
        self.get(name).map_or(Ok(Vec::new()), |array| array.items(builder))
    }

    /// The objects in an array member. A member that is not an array gives none.
    pub fn objects(&self, name: &str, builder: &mut Builder<'_>) -> Result<Vec<Self>> {
        let items = self
            .get(name)
            .filter(|value| value.is_array())
            .map(|value| value.items(builder))
            .transpose()?;
        items
            .into_iter()
            .flatten()
            .filter(|item| item.is_object())
            .map(|item| item.fields(builder))
            .collect()
    }

    /// The members of an object member. A member that is not an object gives none.
    pub fn fields(&self, name: &str, builder: &mut Builder<'_>) -> Result<Self> {
        self.get(name)
            .filter(|value| value.is_object())
            .map_or(Ok(Self::default()), |object| object.fields(builder))
    }
}

impl Members {
    fn collect<'a, E: de::Error>(
        values: impl Iterator<Item = Result<&'a RawValue, E>>,
    ) -> Result<Vec<Json<'a>>, E> {
        let counted = |(at, value): (usize, Result<&'a RawValue, E>)| {
            if at < 1 << 21 {
                value.map(|raw| Json(raw.get()))
            } else {
                Err(E::custom("a list is longer than the limit of 2 M"))
            }
        };
        values.enumerate().map(counted).collect()
    }
}

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Json<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        Self::collect(std::iter::from_fn(|| array.next_element().transpose()))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let next = |at: usize| {
            if at.is_multiple_of(2) {
                object.next_key().transpose()
            } else {
                Some(object.next_value())
            }
        };
        Self::collect((0..).map_while(next))
    }
}

fn invalid(builder: &Builder<'_>, cause: impl fmt::Display) -> Error {
    builder.error(ErrorKind::Malformed, format_args!("invalid JSON: {cause}"))
}
