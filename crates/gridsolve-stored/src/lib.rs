//! What the saved forms of Lights Out and of counters share: whole numbers, bounded lists, a user's
//! `meta`, and the head of a result. A solver crate depends on it only under its feature `serde`.

mod meta;
mod whole;

use std::fmt;
use std::marker::PhantomData;

pub use meta::Meta;
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};
use serde::ser::{Serialize, Serializer};
pub use whole::{Steps, Whole, whole};

/// Up to here every reader of JSON keeps a whole number exactly.
pub const MOST_EXACT: u64 = 1 << 53;

/// Reads a list, and gives each item to `take` at once. So a list that is past a limit is refused
/// before it fills the memory.
///
/// # Errors
/// Those of `from` and of `take`.
pub fn each_item<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
    take: impl FnMut(T) -> Result<(), String>,
) -> Result<(), D::Error> {
    struct Items<T, Take>(Take, PhantomData<T>);

    impl<'de, T: Deserialize<'de>, Take: FnMut(T) -> Result<(), String>> Visitor<'de>
        for Items<T, Take>
    {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
            while let Some(item) = items.next_element()? {
                self.0(item).map_err(A::Error::custom)?;
            }
            Ok(())
        }
    }
    from.deserialize_seq(Items(take, PhantomData))
}

/// A list that is refused as soon as it has over `MOST` items.
#[derive(Debug)]
pub struct AtMost<T, const MOST: usize>(pub Vec<T>);

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for AtMost<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut items = Vec::new();
        each_item(from, |item| {
            if items.len() == MOST {
                return Err(format!("this list is longer than the limit of {MOST}"));
            }
            items.push(item);
            Ok(())
        })?;
        Ok(Self(items))
    }
}

impl<T, const MOST: usize> AtMost<T, MOST> {
    /// The items, each as `convert` makes it.
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Vec<U> {
        self.0.into_iter().map(convert).collect()
    }
}

/// Whether lists of lights could as well be the rows of a matrix: each has a number below `below` for
/// each of the `lights`, and one of them names a light twice.
pub fn could_be_matrix(buttons: &[impl AsRef<[usize]>], lights: usize, below: usize) -> bool {
    let mut rows = buttons.iter().map(AsRef::as_ref);
    let is_row =
        |row: &[usize]| row.len() == lights && row.iter().all(|&steps| steps < below.min(lights));
    let repeats = |row: &[usize]| {
        let mut is_named = vec![false; lights];
        row.iter().any(|&light| std::mem::replace(&mut is_named[light], true))
    };
    rows.clone().all(is_row) && rows.any(repeats)
}

/// Why such `buttons` are refused.
pub const COULD_BE_MATRIX: &str = "these rows could be lists or a matrix; write them as `matrix`, with a row for each button that says how far it moves each one";

/// The fields of a result that come before its plan. They are a promise: add to them, but never rename
/// or remove one.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "they are the fields of the JSON")]
pub struct ResultHead<'a> {
    pub puzzle: &'static str,
    pub name: Option<&'a str>,
    /// -1 where there is no plan, as is the bound.
    pub answer: i64,
    pub bound: i64,
    pub is_least: bool,
    /// Where the answer is a cost.
    pub presses: Option<u64>,
    pub nullity: Option<usize>,
    pub shortest_plans: Option<u64>,
}

/// The value of such a field.
#[derive(Clone, Copy, Debug)]
pub enum Scalar<'a> {
    /// A string.
    Text(&'a str),
    /// A whole number.
    Number(i64),
    /// True or false.
    Flag(bool),
}

impl Serialize for Scalar<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Text(text) => to.serialize_str(text),
            Self::Number(number) => to.serialize_i64(number),
            Self::Flag(flag) => to.serialize_bool(flag),
        }
    }
}

impl ResultHead<'_> {
    /// For an answer and a bound that are `None` where there is no plan.
    pub fn new(
        puzzle: &'static str,
        answer: Option<u64>,
        bound: Option<u64>,
        is_least: bool,
    ) -> Self {
        let is_least = is_least || answer.is_none();
        let [answer, bound] = [answer, bound].map(|value| value.map_or(-1, u64::cast_signed));
        Self {
            puzzle,
            name: None,
            answer,
            bound,
            is_least,
            presses: None,
            nullity: None,
            shortest_plans: None,
        }
    }

    /// Gives `add` each field in order.
    ///
    /// # Errors
    /// Those of `add`.
    #[inline]
    pub fn write<E>(
        &self,
        mut add: impl FnMut(&'static str, Scalar) -> Result<(), E>,
    ) -> Result<(), E> {
        let is_optimal = self.answer == self.bound;
        add("puzzle", Scalar::Text(self.puzzle))?;
        if let Some(name) = self.name {
            add("name", Scalar::Text(name))?;
        }
        add("answer", Scalar::Number(self.answer))?;
        add("optimal", Scalar::Flag(is_optimal))?;
        if is_optimal && !self.is_least {
            add("least", Scalar::Flag(false))?;
        }
        add("bound", Scalar::Number(self.bound))?;
        if let Some(presses) = self.presses {
            add("presses", Scalar::Number(presses.cast_signed()))?;
        }
        if let Some(nullity) = self.nullity {
            add("nullity", Scalar::Number(nullity as i64))?;
        }
        match self.shortest_plans {
            Some(count @ ..=MOST_EXACT) => {
                add("shortest_plans", Scalar::Number(count.cast_signed()))
            }
            Some(count) => add("shortest_plans", Scalar::Text(&count.to_string())),
            None => Ok(()),
        }
    }

    /// Writes the whole result.
    ///
    /// # Errors
    /// Those of `to`.
    pub fn save<S: Serializer>(
        &self,
        to: S,
        plan: Option<impl Serialize>,
        certificate: Option<impl Serialize>,
    ) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;

        let mut map = to.serialize_map(None)?;
        self.write(|name, value| map.serialize_entry(name, &value))?;
        map.serialize_entry("plan", &plan)?;
        certificate.map(|weights| map.serialize_entry("certificate", &weights)).transpose()?;
        map.end()
    }
}
