//! Each puzzle's catalogue.

mod atelier;
mod counters;
mod crosses;
mod lights;

use std::any::Any;

use crate::Catalogue;

const ALL: &[&dyn Any] =
    &[&atelier::CATALOGUE, &counters::CATALOGUE, &crosses::CATALOGUE, &lights::CATALOGUE];

pub(crate) fn catalogue_of<P>() -> Option<&'static Catalogue<P>> {
    ALL.iter().find_map(|catalogue| catalogue.downcast_ref())
}
