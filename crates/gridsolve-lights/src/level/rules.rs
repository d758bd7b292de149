//! What all the levels of a pack share.
//!
//! Most work is many small levels, so nothing here is made twice or before it is needed. A level
//! with the rules of the one before it shares them. A level that came as masks spells out its wiring
//! only if somebody asks.

use std::cell::RefCell;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use grid_core::row::bits;

use super::lines::Lines;
use super::listing::Listing;
use super::{Cells, Goal, LevelError, Wiring};
use crate::modular::{Entry, Sparse};
use crate::words::{self, Shortest};

/// The most cells, and the most buttons, of rules that are kept for the next level.
const MOST_KEPT: usize = 1 << 10;

thread_local! {
    static LAST: RefCell<Option<Arc<LevelRules>>> = const { RefCell::new(None) };
}

pub(super) struct LevelRules {
    pub(super) colours: u8,
    pub(super) buttons: usize,
    pub(super) masks: Option<Masks>,
    /// Where presses take whole lines, and are too many to list without need.
    pub(super) lines: Option<Arc<Lines>>,
    spelt: OnceLock<Box<Spelt>>,
    moves: OnceLock<Arc<Sparse>>,
    was_solved: AtomicBool,
    listing: OnceLock<Option<Box<Listing>>>,
}

/// Two colours, with a bit for each light.
pub(super) struct Masks {
    pub(super) lights: usize,
    pub(super) buttons: Vec<u64>,
    /// `None` is all dark, or else all the same.
    pub(super) target: Option<u64>,
    pub(super) is_uniform: bool,
}

/// The rules as a caller gives them.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Spelt {
    /// The shape and the holes, with every light at 0.
    pub(super) blank: Cells,
    pub(super) wiring: Arc<Wiring>,
    pub(super) goal: Goal,
}

impl LevelRules {
    /// For lights of the shape of `cells`, and a goal that has been checked against it.
    pub(super) fn shared(
        cells: &Cells,
        colours: u8,
        wiring: Wiring,
        goal: Goal,
    ) -> Result<Arc<Self>, LevelError> {
        let is_same = |last: &&Arc<Self>| {
            let spelt = last.spelt();
            last.colours == colours
                && *spelt.wiring == wiring
                && spelt.goal == goal
                && spelt.blank.has_shape_of(cells)
        };
        if let Ok(Some(last)) =
            LAST.try_with(|last| last.borrow().as_ref().filter(is_same).cloned())
        {
            return Ok(last);
        }
        let blank = cells.with_values(std::iter::repeat(0));
        let rules = Arc::new(Self::new(colours, Spelt { blank, wiring: wiring.into(), goal })?);
        if cells.len().max(rules.buttons) <= MOST_KEPT {
            // It fails only while the thread ends.
            let _ = LAST.try_with(|last| last.replace(Some(rules.clone())));
        }
        Ok(rules)
    }

    fn new(colours: u8, spelt: Spelt) -> Result<Self, LevelError> {
        spelt.wiring.check_shape(&spelt.blank)?;
        let mut rules = Self::empty(colours, 0);
        if let Some(lines) = Lines::of(&spelt.wiring, &spelt.blank) {
            rules.buttons = lines.lights();
            rules.lines = Some(Arc::new(lines));
        } else {
            let moves = spelt.wiring.moves(&spelt.blank, colours)?;
            rules.buttons = moves.len();
            rules.masks = Masks::of(colours, &spelt, &moves);
            rules.moves = Arc::new(moves).into();
        }
        rules.spelt = Box::new(spelt).into();
        Ok(rules)
    }

    /// The same wiring with a `goal` that has been checked against it.
    pub(super) fn with_goal(&self, goal: Goal) -> Self {
        let Spelt { blank, wiring, .. } = self.spelt();
        let spelt = Spelt { blank: blank.clone(), wiring: wiring.clone(), goal };
        Self {
            masks: self.masks.as_ref().and_then(|_| Masks::of(self.colours, &spelt, self.moves())),
            lines: self.lines.clone(),
            moves: self.moves.clone(),
            spelt: Box::new(spelt).into(),
            ..Self::empty(self.colours, self.buttons)
        }
    }

    #[inline]
    pub(super) fn of_masks(masks: Masks) -> Self {
        let buttons = masks.buttons.len();
        Self { masks: Some(masks), ..Self::empty(2, buttons) }
    }

    #[inline]
    fn empty(colours: u8, buttons: usize) -> Self {
        Self {
            colours,
            buttons,
            masks: None,
            lines: None,
            spelt: OnceLock::new(),
            moves: OnceLock::new(),
            was_solved: AtomicBool::new(false),
            listing: OnceLock::new(),
        }
    }

    fn given_masks(&self) -> &Masks {
        self.masks.as_ref().expect("only masks leave this to be made later")
    }

    pub(super) fn spelt(&self) -> &Spelt {
        self.spelt.get_or_init(|| Box::new(self.given_masks().spelt()))
    }

    /// For each button, the lights that it moves and how far. Ask for [`Self::links`] first.
    pub(super) fn moves(&self) -> &Sparse {
        self.moves.get_or_init(|| {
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
    pub(super) fn links(&self) -> usize {
        match &self.lines {
            Some(lines) => lines.longest_reach().saturating_mul(self.buttons),
            None => self.moves().entries(),
        }
    }

    /// The most steps that one press moves the lights, in all.
    pub(super) fn longest_reach(&self) -> u64 {
        if let Some(lines) = &self.lines {
            return lines.longest_reach() as u64;
        }
        let reach = |row: &[Entry]| row.iter().map(|entry| u64::from(entry.value)).sum();
        self.moves().rows().map(reach).max().unwrap_or(0)
    }

    /// A listing pays only if it is used again, so the first level under these rules gets none.
    pub(super) fn listing(&self, make: impl FnOnce() -> Option<Listing>) -> Option<&Listing> {
        if !self.was_solved.load(Relaxed) {
            self.was_solved.store(true, Relaxed);
            return None;
        }
        self.listing.get_or_init(|| make().map(Box::new)).as_deref()
    }
}

impl Masks {
    /// `None` if there is no plan, or there are too many.
    #[inline]
    pub(super) fn shortest(&self, lit: u64) -> Option<Shortest> {
        let ending_on = |ending: u64| words::shortest(self.lights, &self.buttons, lit ^ ending);
        let first = ending_on(self.target.unwrap_or(0));
        if !self.is_uniform {
            return first;
        }
        let all_lit = u64::MAX.unbounded_shr((words::MOST - self.lights) as u32);
        let both = first.into_iter().chain(ending_on(all_lit));
        both.min_by_key(|found| (found.plan.count_ones(), found.plan.reverse_bits()))
    }
    fn of(colours: u8, spelt: &Spelt, moves: &Sparse) -> Option<Self> {
        let fits = colours == 2 && moves.len() <= words::MOST;
        let lights =
            fits.then(|| spelt.blank.values().count()).filter(|&lights| lights <= words::MOST)?;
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
pub(super) fn packed(values: impl Iterator<Item = u8>) -> u64 {
    values.zip(0..).fold(0, |mask, (value, at)| mask | u64::from(value) << at)
}

#[inline]
pub(super) fn unpacked(mask: u64, count: usize) -> Vec<u8> {
    (0..count).map(|at| (mask >> at & 1) as u8).collect()
}

impl PartialEq for LevelRules {
    fn eq(&self, other: &Self) -> bool {
        self.colours == other.colours && self.spelt() == other.spelt()
    }
}

impl Eq for LevelRules {}

impl fmt::Debug for LevelRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Rules").field(&self.colours).field(self.spelt()).finish()
    }
}
