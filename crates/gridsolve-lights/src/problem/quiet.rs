//! A problem as its quiet patterns. Each form of them is made once, by the first method that needs it.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use grid_core::Size;

use super::coset::Coset;
use super::parts::Parts;
use super::plan::Plan;
use super::terms::Terms;
use super::{Origin, Problem};
use crate::algebra::kernel::{Kernel, Spread};
use crate::halt::{Halt, Poll};

/// A coset of more patterns, or more bytes, is never made.
const MOST_PATTERNS: usize = 1024;
const MOST_BYTES: usize = 1 << 27;
/// The nanoseconds to trace 64 patterns through one cell, and to look at its signature.
pub(crate) const WORK_PER_TRACED_CELL: f64 = 6.0;

/// A cell that holds `None` is for a form that proved too large.
#[derive(Default)]
pub(crate) struct Quiet {
    /// Known once the equations are eliminated.
    pub(crate) span: Cell<Option<Span>>,
    /// With a prime number of colours, from a method that needs no elimination.
    pub(crate) nullity: Cell<Option<usize>>,
    kernel: OnceCell<Option<Arc<dyn Kernel>>>,
    parts: OnceCell<Option<Parts>>,
    coset: OnceCell<Option<Coset>>,
    traced: OnceCell<Option<Traced>>,
}

/// The size of the quiet patterns, which is known without writing them out.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub(crate) patterns: usize,
    pub(crate) solutions: f64,
    /// At most so many are pressed by some pattern.
    pub(crate) buttons: usize,
}

/// Terms, with the plan that they were traced from.
pub(crate) struct Traced {
    pub(crate) terms: Terms,
    pub(crate) plan: Arc<Plan>,
}

impl Quiet {
    /// For patterns that press at most so many `buttons`, in so many `colours`.
    pub(crate) fn of(kernel: Arc<dyn Kernel>, colours: u8, buttons: usize) -> Self {
        let patterns = kernel.nullity();
        let span = Span { patterns, solutions: f64::from(colours).powi(patterns as i32), buttons };
        Self { span: Some(span).into(), kernel: Some(kernel).into(), ..Self::default() }
    }

    pub(super) fn layout(&self) -> Size {
        made(&self.kernel).expect("it was made of a kernel").size()
    }

    pub(crate) fn parts(&self) -> Option<&Parts> {
        made(&self.parts)
    }

    pub(crate) fn coset(&self) -> Option<&Coset> {
        made(&self.coset)
    }

    pub(crate) fn traced(&self) -> Option<&Traced> {
        made(&self.traced)
    }

    /// Whether each pattern is known to cross all the others.
    pub(crate) fn is_entangled(&self) -> bool {
        made(&self.kernel).is_some_and(|kernel| kernel.spread() == Spread::Entangled)
    }
}

fn made<T>(cell: &OnceCell<Option<T>>) -> Option<&T> {
    cell.get()?.as_ref()
}

fn make<T>(cell: &OnceCell<Option<T>>, new: impl FnOnce() -> Result<T, Halt>) -> Result<&T, Halt> {
    if cell.get().is_none() {
        _ = cell.set(match new() {
            Err(Halt::TooLarge) => None,
            new => Some(new?),
        });
    }
    made(cell).ok_or(Halt::TooLarge)
}

/// The work that is left to make a form, or `None` if it cannot be made.
fn left<T>(cell: &OnceCell<Option<T>>, work: impl FnOnce() -> Option<f64>) -> Option<f64> {
    cell.get().map_or_else(work, |made| made.as_ref().map(|_| 0.0))
}

impl<'a> Problem<'a> {
    /// `None` before the elimination, and once the patterns are known to fall into parts.
    pub(crate) fn span(&self) -> Option<Span> {
        let span =
            self.quiet.span.get().filter(|_| !self.quiet.parts().is_some_and(Parts::are_apart))?;
        let exact = |coset: &Coset| Span {
            patterns: coset.patterns.len(),
            solutions: coset.solutions(),
            buttons: coset.buttons(),
        };
        Some(self.quiet.coset().map_or(span, exact))
    }

    pub(crate) fn kernel(&self) -> Result<&'a Arc<dyn Kernel>, Halt> {
        make(&self.quiet.kernel, || match self.origin {
            Origin::Level { level, equations, .. } => equations.kernel(level, self.context.run),
            _ => Err(Halt::TooLarge),
        })
    }

    pub(crate) fn kernel_work(&self) -> Option<f64> {
        const WORK_PER_ENTRY: f64 = 2.0;
        let span = self.quiet.span.get()?;
        left(&self.quiet.kernel, || {
            Some(WORK_PER_ENTRY * span.patterns as f64 * span.buttons as f64)
        })
    }

    /// The work of tracing so many patterns through all cells.
    pub(crate) fn tracing_work(&self, patterns: usize) -> Option<f64> {
        let cells = patterns.div_ceil(64) as f64 * self.layout().cells() as f64;
        Some(self.kernel_work()? + WORK_PER_TRACED_CELL * cells)
    }

    pub(crate) fn parts(&self, poll: Poll) -> Result<&'a Parts, Halt> {
        make(&self.quiet.parts, || {
            Parts::find(&**self.kernel()?, self.colours(), self.context, poll)
        })
    }

    pub(crate) fn coset(&self, poll: Poll) -> Result<&'a Coset, Halt> {
        make(&self.quiet.coset, || Coset::new(self.ring, &**self.kernel()?, self.tariff, poll))
    }

    /// Each entry is written out, and then reduced by the other patterns, many at a time.
    pub(crate) fn coset_work(&self) -> Option<f64> {
        left(&self.quiet.coset, || {
            let Span { patterns, buttons, .. } = self.quiet.span.get()?;
            let entries = patterns.saturating_mul(buttons);
            let room = MOST_BYTES.min(self.context.run.memory() / 4).max(1 << 20);
            let work = entries as f64 * (4.0 + patterns as f64 / 64.0) + self.kernel_work()?;
            (patterns <= MOST_PATTERNS && entries <= room).then_some(work)
        })
    }

    /// In two colours and under 128 patterns. Any solution serves as the `plan`.
    pub(crate) fn traced(&self, plan: Arc<Plan>, poll: Poll) -> Result<&'a Traced, Halt> {
        make(&self.quiet.traced, || {
            let terms = Terms::of(&**self.kernel()?, plan.bits(), self.tariff, self.context, poll)?;
            Ok(Traced { terms, plan })
        })
    }

    pub(crate) fn terms_work(&self) -> Option<f64> {
        const WORK_PER_TERM: f64 = 100.0;
        left(&self.quiet.traced, || {
            let span =
                self.quiet.span.get().filter(|span| self.colours() == 2 && span.patterns < 128)?;
            // Cells with one signature merge, and too many terms are given up.
            let terms = (4.0 * span.solutions).min(span.buttons.min(1 << 20) as f64);
            Some(self.tracing_work(span.patterns)? + WORK_PER_TERM * terms)
        })
    }
}
