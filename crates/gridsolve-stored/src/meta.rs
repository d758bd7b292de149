//! A user's own value in a saved puzzle.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use serde::ser::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

/// JSON as it was written. It keeps every digit, and is parsed only when its value is asked for.
#[derive(Clone, Debug)]
pub struct Meta(Arc<(Box<RawValue>, OnceLock<Option<Value>>)>);

impl Meta {
    /// The value, unless it is past what a [`Value`] can hold.
    pub fn value(&self) -> Option<&Value> {
        let (text, value) = &*self.0;
        value.get_or_init(|| serde_json::from_str(text.get()).ok()).as_ref()
    }

    fn text(&self) -> &RawValue {
        &self.0.0
    }
}

impl From<Value> for Meta {
    fn from(value: Value) -> Self {
        let text = to_raw_value(&value).expect("a value is JSON");
        Self(Arc::new((text, Some(value).into())))
    }
}

impl PartialEq for Meta {
    fn eq(&self, other: &Self) -> bool {
        self.text().get() == other.text().get()
            || self.value().is_some_and(|value| other.value() == Some(value))
    }
}

impl Eq for Meta {}

impl Serialize for Meta {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // Only JSON can take a text, so other formats get the value wherever that loses nothing.
        let is_exact =
            |value: &&Value| to_raw_value(value).is_ok_and(|own| own.get() == self.text().get());
        match self.0.1.get().and_then(Option::as_ref).filter(is_exact) {
            Some(value) => value.serialize(to),
            None => self.text().serialize(to),
        }
    }
}

impl<'de> Deserialize<'de> for Meta {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let value = OnceLock::new();
        let text = Box::<RawValue>::deserialize(AnyFormat { inner: from, value: &value })?;
        Ok(Self(Arc::new((text, value))))
    }
}

/// Only serde_json's own reader has a text to give. From any other, and within an untagged enum or
/// a flattened struct, this takes the value. It wraps first the reader and then the visitor.
struct AnyFormat<'a, T> {
    inner: T,
    value: &'a OnceLock<Option<Value>>,
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for AnyFormat<'_, D> {
    type Error = D::Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_newtype_struct(
            name,
            AnyFormat { inner: (name, visitor), value: self.value },
        )
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for AnyFormat<'_, (&'static str, V)> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.1.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, text: A) -> Result<V::Value, A::Error> {
        self.inner.1.visit_map(text)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, from: D) -> Result<V::Value, D::Error> {
        let (name, visitor) = self.inner;
        let value = Value::deserialize(from)?;
        self.value.get_or_init(|| Some(value.clone()));
        value.deserialize_newtype_struct(name, visitor).map_err(D::Error::custom)
    }
}
