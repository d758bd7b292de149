//! Lights Out with any colours and any wiring.

mod boards;
mod cells;
pub(crate) mod lines;
pub(crate) mod prices;
mod replay;
pub(crate) mod rules;
pub(crate) mod solution;
#[cfg(feature = "serde")]
mod stored;
#[cfg(test)]
mod tests;
mod text;
mod wiring;

use std::sync::Arc;

pub use cells::Cells;
use fearless_simd::Level as Vectors;

pub use replay::LevelPlanError;
use rules::{LevelRules, Masks};
pub use solution::LevelSolution;
#[cfg(feature = "serde")]
pub use stored::SavedNumbers;
pub use wiring::Wiring;

use crate::algebra::modular::Ring;
use crate::short_cuts::words;

/// How the lights are to end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// All 0.
    #[default]
    Dark,
    /// As these, which have the lights' shape and holes.
    Target(Cells),
    /// All the same, in whichever colour is cheapest.
    Uniform,
}

/// Why values do not make a level. Its message counts rows and columns from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{field}`: {cause}")]
pub struct LevelError {
    field: &'static str,
    cause: String,
}

impl LevelError {
    fn new(field: &'static str, cause: impl ToString) -> Self {
        Self { field, cause: cause.to_string() }
    }

    /// The field at fault, by the name that it has in a saved level.
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// A puzzle together with its rules: 2 to 64 colours, on a rectangle, a hexagon or any wiring.
///
/// A press moves each light that it reaches on by one colour, and the last colour back to 0. Lights
/// count from 0 in reading order, without the holes. Buttons do too, where each cell is one. With
/// the feature `serde`, a level is saved as the JSON object that the command reads.
///
/// ```
/// use gridsolve_lights::{Cells, Goal, Level, Wiring};
///
/// // Three cubes that are to face the same way. Hitting one also turns those beside it.
/// let wiring = Wiring::Buttons(vec![vec![0, 1], vec![0, 1, 2], vec![1, 2]]);
/// let level = Level::new(Cells::list([3, 1, 2]), 4, wiring, Goal::Uniform)?;
/// let solution = level.solve()?;
/// assert_eq!(solution.plan(), Some(&[1, 0, 2][..]));
/// assert_eq!(level.replay(&[1u8, 0, 2])?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    pub(crate) lights: Vec<u8>,
    pub(crate) rules: Arc<LevelRules>,
    pub(crate) name: Option<String>,
    #[cfg(feature = "serde")]
    meta: Option<gridsolve_stored::Meta>,
}

impl Level {
    /// The most colours.
    pub const MAX_COLOURS: u8 = 64;
    /// The most cells, and the most buttons.
    pub const MAX_CELLS: usize = 1 << 22;

    /// A level with these lights and rules.
    ///
    /// # Errors
    /// If a light has no such colour, the shapes of the lights, the wiring and the goal disagree,
    /// or there are over [`Level::MAX_CELLS`] or over 2^25 links from a button to a light.
    /// [`Press::LINES`](crate::Press::LINES) has no limit on links.
    pub fn new(lights: Cells, colours: u8, wiring: Wiring, goal: Goal) -> Result<Self, LevelError> {
        Self::admit_colours(colours.into())?;
        lights.check(colours).map_err(|cause| LevelError::new("lights", cause))?;
        if let Goal::Target(target) = &goal {
            let checked = target.check(colours).and_then(|()| target.check_shape(&lights));
            checked.map_err(|cause| LevelError::new("target", cause))?;
        }

        Ok(Self::under(LevelRules::new(&lights, colours, wiring, goal)?.into(), lights.to_values()))
    }

    /// A level of up to 64 lights and 64 buttons in two colours, where bit `i` of a mask is light `i`.
    /// Without a `target` it ends all dark.
    ///
    /// It equals the level that [`Level::new`] makes of a list and [`Wiring::Buttons`], and is several
    /// times quicker to make.
    ///
    /// ```
    /// use gridsolve_lights::Level;
    ///
    /// let level = Level::from_masks(3, 0b101, vec![0b011, 0b110, 0b100], None)?;
    /// assert_eq!(level.solve()?.plan(), Some(&[1, 1, 0][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there are no lights, too many lights or buttons, or a mask has a bit past the last light.
    #[inline]
    pub fn from_masks(
        lights: usize,
        lit: u64,
        buttons: Vec<u64>,
        target: Option<u64>,
    ) -> Result<Self, LevelError> {
        if !(1..=words::MOST).contains(&lights) {
            return Err(LevelError::new("lights", "masks hold 1 to 64 of them"));
        } else if buttons.len() > words::MOST {
            return Err(LevelError::new("buttons", "masks hold up to 64 of them"));
        }
        let moved = buttons.iter().fold(0, |all, mask| all | mask);
        for (field, mask) in [("lights", lit), ("buttons", moved), ("target", target.unwrap_or(0))]
        {
            if mask.unbounded_shr(lights as u32) != 0 {
                return Err(LevelError::new(field, "a mask has a bit past the last light"));
            }
        }
        let rules = LevelRules::of_masks(Masks { lights, buttons, target, is_uniform: false });
        Ok(Self::under(Arc::new(rules), rules::unpacked(lit, lights)))
    }

    /// Another level on this one's wiring, costs and limits, which are shared and not made again.
    ///
    /// # Errors
    /// If a light has no such colour, or the lights or the goal are not of this level's shape.
    pub fn with_lights(&self, lights: &Cells, goal: Goal) -> Result<Self, LevelError> {
        let check = |field, cells: &Cells| {
            let checked =
                cells.check(self.colours()).and_then(|()| cells.check_shape(self.blank()));
            checked.map_err(|cause| LevelError::new(field, cause))
        };
        check("lights", lights)?;
        if let Goal::Target(target) = &goal {
            check("target", target)?;
        }
        Ok(Self::under(self.rules.with_goal(&goal), lights.to_values()))
    }

    fn admit_colours(colours: u64) -> Result<u8, LevelError> {
        let refusal = || {
            LevelError::new("colours", format_args!("{colours} is outside the limit of 2 to 64"))
        };
        u8::try_from(colours)
            .ok()
            .filter(|colours| (2..=Self::MAX_COLOURS).contains(colours))
            .ok_or_else(refusal)
    }

    pub(crate) fn under(rules: Arc<LevelRules>, lights: Vec<u8>) -> Self {
        Self {
            lights,
            rules,
            name: None,
            #[cfg(feature = "serde")]
            meta: None,
        }
    }

    /// The same level under a name.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// How many colours there are.
    pub fn colours(&self) -> u8 {
        self.rules.colours
    }

    /// Each light's colour.
    pub fn lights(&self) -> &[u8] {
        &self.lights
    }

    /// The lights in their rows, with the holes.
    pub fn cells(&self) -> Cells {
        self.arrange(&self.lights)
    }

    /// Lays out a value for each light as the lights are laid out. Missing ones are 0.
    pub fn arrange(&self, values: &[u8]) -> Cells {
        self.blank().with_values(values.iter().copied().chain(std::iter::repeat(0)))
    }

    /// Which lights each button moves.
    pub fn wiring(&self) -> &Wiring {
        &self.rules.spelt().wiring
    }

    /// How the lights are to end.
    pub fn goal(&self) -> &Goal {
        &self.rules.spelt().goal
    }

    /// The number of buttons.
    pub fn buttons(&self) -> usize {
        self.rules.buttons
    }

    /// The lights that `button` moves, each with how far.
    ///
    /// # Panics
    /// If there is no such button.
    pub fn moves(&self, button: usize) -> impl Iterator<Item = (usize, u8)> + '_ {
        let lines = self.rules.lines.as_ref();
        let listed = if lines.is_none() { self.rules.moves().row(button) } else { &[] };
        let in_lines = lines.map(|lines| lines.reach(button)).into_iter().flatten();
        listed.iter().map(|entry| (entry.at(), entry.value)).chain(in_lines.map(|light| (light, 1)))
    }

    pub(crate) fn blank(&self) -> &Cells {
        &self.rules.spelt().blank
    }

    pub(crate) fn ring(&self) -> Ring {
        Ring::new(self.colours(), Vectors::new())
    }

    /// Each way for the lights to end.
    pub(crate) fn endings(&self) -> impl Iterator<Item = Vec<u8>> + '_ {
        let colours = if *self.goal() == Goal::Uniform { self.colours() } else { 1 };
        (0..colours).map(|colour| match self.goal() {
            Goal::Target(target) => target.values().collect(),
            _ => vec![colour; self.lights.len()],
        })
    }

    /// For each way to end, how far each light must move.
    pub(crate) fn changes(&self, ring: Ring) -> impl Iterator<Item = Vec<u8>> + '_ {
        self.endings().map(move |mut ending| {
            for (change, &light) in ending.iter_mut().zip(&self.lights) {
                *change = ring.add(*change, ring.negative(light));
            }
            ending
        })
    }

    pub(crate) fn nullity(&self, dimensions: usize) -> Option<usize> {
        let colours = self.colours();
        (2..colours).all(|divisor| !colours.is_multiple_of(divisor)).then_some(dimensions)
    }
}
