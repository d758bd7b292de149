//! What all the levels of a pack share.
//!
//! Most work is many small levels, so nothing here is made before it is needed. A level that came as
//! masks spells out its wiring only if somebody asks.

use std::fmt;
use std::sync::{Arc, OnceLock};

use grid_core::row::bits;

use super::lines::LineWiring;
use super::prices::Prices;
use super::{Cells, Goal, LevelError, Wiring};
use crate::algebra::modular::{Entry, Sparse};
use crate::short_cuts::words;
use crate::short_cuts::words::Shortest;

pub(crate) struct LevelRules {
    pub(crate) colours: u8,
    pub(crate) buttons: usize,
    pub(crate) prices: Prices,
    masks: OnceLock<Option<Masks>>,
    /// Where presses take whole lines, and are too many to list without need.
    pub(crate) lines: Option<Arc<LineWiring>>,
    spelt: OnceLock<Box<Spelt>>,
    moves: OnceLock<Arc<Sparse>>,
}

/// Two colours, with a bit for each light.
pub(crate) struct Masks {
    pub(crate) lights: usize,
    pub(crate) buttons: Vec<u64>,
    /// `None` is all dark, or else all the same.
    pub(crate) target: Option<u64>,
    pub(crate) is_uniform: bool,
}

/// The rules as a caller gives them.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Spelt {
    /// The shape and the holes, with every light at 0.
    pub(crate) blank: Cells,
    pub(crate) wiring: Arc<Wiring>,
    pub(crate) goal: Goal,
}

impl LevelRules {
    /// For lights of the shape of `cells`, and a goal that has been checked against it.
    pub(crate) fn new(
        cells: &Cells,
        colours: u8,
        wiring: Wiring,
        goal: Goal,
    ) -> Result<Self, LevelError> {
        wiring.check_shape(cells)?;
        let lines = LineWiring::of(&wiring, cells).map(Arc::new);
        let buttons = lines
            .as_ref()
            .map_or_else(|| wiring.count_buttons(cells), |lines| Ok(lines.lights()))?;
        let blank = cells.blank();
        let spelt = Box::new(Spelt { blank, wiring: wiring.into(), goal }).into();
        Ok(Self { lines, spelt, ..Self::empty(colours, buttons) })
    }

    /// The same wiring with a `goal` that has been checked against it.
    pub(crate) fn with_goal(self: &Arc<Self>, goal: &Goal) -> Arc<Self> {
        if self.spelt().goal == *goal {
            return self.clone();
        } else if self.lines.is_none() {
            // They are made now, so that they are shared.
            self.moves();
        }
        self.with(goal, self.prices.clone())
    }

    pub(crate) fn with_prices(&self, prices: Prices) -> Arc<Self> {
        self.with(&self.spelt().goal, prices)
    }

    fn with(&self, goal: &Goal, prices: Prices) -> Arc<Self> {
        let Spelt { blank, wiring, .. } = self.spelt();
        let spelt = Spelt { blank: blank.clone(), wiring: wiring.clone(), goal: goal.clone() };
        Arc::new(Self {
            prices,
            lines: self.lines.clone(),
            moves: self.moves.clone(),
            spelt: Box::new(spelt).into(),
            ..Self::empty(self.colours, self.buttons)
        })
    }

    /// Whether they are the same but for the goal.
    pub(crate) fn has_wiring_of(&self, other: &Self) -> bool {
        let (own, others) = (self.spelt(), other.spelt());
        let is_alike = || {
            self.colours == other.colours
                && own.wiring == others.wiring
                && own.blank == others.blank
        };
        std::ptr::eq(self, other) || (is_alike() && self.prices == other.prices)
    }

    /// Whether it came as masks, and has not been spelt out since.
    pub(crate) fn is_only_masks(&self) -> bool {
        self.spelt.get().is_none()
    }

    /// `None` unless there are two colours, and the lights and the buttons each fit a word. It knows
    /// nothing of costs and limits.
    #[inline]
    pub(crate) fn masks(&self) -> Option<&Masks> {
        let fits = self.colours == 2 && self.buttons <= words::MOST;
        self.masks
            .get_or_init(|| fits.then(|| Masks::of(self.spelt(), self.moves())).flatten())
            .as_ref()
    }

    #[inline]
    pub(crate) fn of_masks(masks: Masks) -> Self {
        let buttons = masks.buttons.len();
        Self { masks: Some(masks).into(), ..Self::empty(2, buttons) }
    }

    #[inline]
    fn empty(colours: u8, buttons: usize) -> Self {
        Self {
            colours,
            buttons,
            prices: Prices::default(),
            masks: OnceLock::new(),
            lines: None,
            spelt: OnceLock::new(),
            moves: OnceLock::new(),
        }
    }

    fn given_masks(&self) -> &Masks {
        self.masks().expect("only masks leave this to be made later")
    }

    pub(crate) fn spelt(&self) -> &Spelt {
        self.spelt.get_or_init(|| Box::new(self.given_masks().spelt()))
    }

    /// For each button, the lights that it moves and how far. Ask for [`Self::links`] first.
    pub(crate) fn moves(&self) -> &Sparse {
        self.moves.get_or_init(|| {
            if let (None, Some(spelt)) = (&self.lines, self.spelt.get()) {
                return Arc::new(spelt.wiring.moves(&spelt.blank, self.colours));
            }
            let mut moves = Sparse::default();
            let once = |light| Entry::new(light, 1);
            for button in 0..self.buttons {
                match &self.lines {
                    Some(lines) => moves.push(lines.reach(button).map(once)),
                    None => moves.push(bits(self.given_masks().buttons[button]).map(once)),
                }
            }
            Arc::new(moves)
        })
    }

    /// At most so many pairs of a button and a light that it moves.
    pub(crate) fn links(&self) -> usize {
        match &self.lines {
            Some(lines) => lines.longest_reach().saturating_mul(self.buttons),
            None => self.moves().entries(),
        }
    }

    /// The most steps that one press moves the lights, in all.
    pub(crate) fn longest_reach(&self) -> u64 {
        if let Some(lines) = &self.lines {
            return lines.longest_reach() as u64;
        }
        let reach = |row: &[Entry]| row.iter().map(|entry| u64::from(entry.value)).sum();
        self.moves().rows().map(reach).max().unwrap_or(0)
    }
}

impl Masks {
    /// `None` if there is no plan, or there are too many.
    #[inline]
    pub(crate) fn shortest(&self, lit: u64) -> Option<Shortest> {
        let ending_on = |ending: u64| words::shortest(self.lights, &self.buttons, lit ^ ending);
        let first = ending_on(self.target.unwrap_or(0));
        if !self.is_uniform {
            return first;
        }
        let all_lit = u64::MAX.unbounded_shr((words::MOST - self.lights) as u32);
        let both = first.into_iter().chain(ending_on(all_lit));
        both.min_by_key(|found| (found.plan.count_ones(), found.plan.reverse_bits()))
    }

    fn of(spelt: &Spelt, moves: &Sparse) -> Option<Self> {
        let lights = Some(spelt.blank.values().count()).filter(|&lights| lights <= words::MOST)?;
        let mask = |row: &[Entry]| row.iter().fold(0, |mask, entry| mask | 1 << entry.index);
        Some(Self {
            lights,
            buttons: moves.rows().map(mask).collect(),
            target: match &spelt.goal {
                Goal::Target(target) => Some(packed(target.values())),
                _ => None,
            },
            is_uniform: spelt.goal == Goal::Uniform,
        })
    }

    fn spelt(&self) -> Spelt {
        let cells = |mask| Cells::list(unpacked(mask, self.lights));
        Spelt {
            blank: cells(0),
            wiring: Wiring::Buttons(
                self.buttons.iter().map(|&mask| bits(mask).collect()).collect(),
            )
            .into(),
            goal: self.target.map_or(Goal::Dark, |target| Goal::Target(cells(target))),
        }
    }
}

/// Up to 64 values of 0 or 1, from the lowest bit.
#[inline]
pub(crate) fn packed(values: impl Iterator<Item = u8>) -> u64 {
    values.zip(0..).fold(0, |mask, (value, at)| mask | u64::from(value) << at)
}

#[inline]
pub(crate) fn unpacked(mask: u64, count: usize) -> Vec<u8> {
    (0..count).map(|at| (mask >> at & 1) as u8).collect()
}

impl PartialEq for LevelRules {
    fn eq(&self, other: &Self) -> bool {
        self.colours == other.colours
            && self.spelt() == other.spelt()
            && self.prices == other.prices
    }
}

impl Eq for LevelRules {}

impl fmt::Debug for LevelRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.colours).field(self.spelt()).field(&self.prices).finish()
    }
}
