//! HAR writers disagree on types: a number in quotes, null for a list, -1 or nothing for "absent". A field of the
//! wrong type counts as absent, so that it does not cost the user the whole file.

use burstscope_model::MOST_MESSAGES;
use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;
use std::marker::PhantomData;

/// Each method reads one JSON type. Those that are not overridden skip it.
pub trait Shape<'de>: Default {
    fn of_text(_: &str) -> Self {
        Self::default()
    }

    fn of_number(_: f64) -> Self {
        Self::default()
    }

    fn of_list<A: SeqAccess<'de>>(list: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_seq(list).map(|_| Self::default())
    }

    fn of_object<A: MapAccess<'de>>(object: A) -> Result<Self, A::Error> {
        IgnoredAny.visit_map(object).map(|_| Self::default())
    }
}

#[derive(Default)]
pub struct Lenient<T>(pub T);

struct AnyType<T>(PhantomData<T>);

impl<'de, T: Shape<'de>> Deserialize<'de> for Lenient<T> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_any(AnyType(PhantomData)).map(Lenient)
    }
}

impl<'de, T: Shape<'de>> Visitor<'de> for AnyType<T> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<T, E> {
        Ok(T::default())
    }

    fn visit_bool<E>(self, is_true: bool) -> Result<T, E> {
        Ok(if is_true { T::of_text("true") } else { T::default() })
    }

    fn visit_i64<E>(self, number: i64) -> Result<T, E> {
        Ok(T::of_number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<T, E> {
        Ok(T::of_number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<T, E> {
        Ok(T::of_number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<T, E> {
        Ok(T::of_text(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::of_list(list)
    }

    fn visit_map<A: MapAccess<'de>>(self, object: A) -> Result<T, A::Error> {
        T::of_object(object)
    }
}

pub type Text = Lenient<String>;
/// Never negative.
pub type Amount = Lenient<Option<f64>>;
pub type Object<T> = Lenient<Fields<T>>;

impl Shape<'_> for String {
    fn of_text(text: &str) -> String {
        text.into()
    }

    fn of_number(number: f64) -> String {
        number.to_string()
    }
}

impl Shape<'_> for Option<f64> {
    fn of_text(text: &str) -> Self {
        text.parse().ok().and_then(Self::of_number)
    }

    fn of_number(number: f64) -> Self {
        (number.is_finite() && number >= 0.0).then_some(number)
    }
}

pub type List<T> = Lenient<Items<T>>;

/// The first [`MOST_MESSAGES`] of a list. The rest are skipped unseen.
#[derive(Default)]
pub struct Items<T>(Vec<T>);

impl<'de, T: Deserialize<'de> + Default> Shape<'de> for Items<T> {
    fn of_list<A: SeqAccess<'de>>(mut list: A) -> Result<Self, A::Error> {
        let mut items = Vec::new();
        while items.len() < MOST_MESSAGES {
            let Some(item) = list.next_element()? else { return Ok(Items(items)) };
            items.push(item);
        }
        IgnoredAny.visit_seq(list).map(|_| Items(items))
    }
}

impl<T> std::ops::Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0.0
    }
}

#[derive(Default)]
pub struct Fields<T>(pub T);

impl<'de, T: Deserialize<'de> + Default> Shape<'de> for Fields<T> {
    fn of_object<A: MapAccess<'de>>(object: A) -> Result<Self, A::Error> {
        T::deserialize(serde::de::value::MapAccessDeserializer::new(object)).map(Fields)
    }
}

impl<T> std::ops::Deref for Object<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.0
    }
}

impl<T> std::ops::DerefMut for Object<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0.0
    }
}
