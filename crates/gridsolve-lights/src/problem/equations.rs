//! What has been worked out about a level's rules. It serves any lights and any goal.

use std::sync::{Arc, OnceLock};

use grid_core::{Run, Size, SolveError};

use super::Ask;
use super::tariff::{self, Tariff};
use crate::Level;
use crate::algebra::kernel::{Kernel, Listed};
use crate::algebra::level::{Algebra, usable};
use crate::algebra::modular::Ring;
use crate::algebra::usable::Usable;
use crate::halt::Halt;

pub(crate) struct Equations {
    pub(crate) ring: Ring,
    pub(crate) tariff: Option<Arc<Tariff>>,
    /// What a cost of 1 stands for.
    pub(crate) unit: u64,
    pub(crate) usable: Usable,
    algebra: OnceLock<Result<Algebra, SolveError>>,
    kernel: OnceLock<Arc<dyn Kernel>>,
}

impl Equations {
    pub(crate) fn new(level: &Level, ring: Ring, ask: Ask) -> Result<Self, SolveError> {
        let tariff = Tariff::of(level)?.map(Arc::new);
        // Buttons that do the same may differ in price, and they give different plans to count.
        let usable = usable(level, tariff.is_none() && ask != Ask::Count);
        let unit = tariff::unit(level).into();
        Ok(Self { ring, tariff, unit, usable, algebra: OnceLock::new(), kernel: OnceLock::new() })
    }

    /// `None` until [`Self::algebra`] has succeeded.
    pub(crate) fn eliminated(&self) -> Option<&Algebra> {
        self.algebra.get()?.as_ref().ok()
    }

    pub(crate) fn algebra(&self, level: &Level, run: &Run) -> Result<&Algebra, SolveError> {
        let made = match self.algebra.get() {
            Some(made) => made,
            None => match Algebra::over(level, &self.usable, self.ring, run) {
                Err(SolveError::Stopped) => return Err(SolveError::Stopped),
                made => self.algebra.get_or_init(|| made),
            },
        };
        made.as_ref().map_err(Clone::clone)
    }

    pub(crate) fn kernel(&self, level: &Level, run: &Run) -> Result<Arc<dyn Kernel>, Halt> {
        if let Some(kernel) = self.kernel.get() {
            return Ok(kernel.clone());
        }
        let basis = self.eliminated().ok_or(Halt::TooLarge)?.kernel(run)?;
        Ok(self.kernel.get_or_init(|| Arc::new(Listed { basis, size: layout(level) })).clone())
    }
}

/// Rows for the buttons. If they are really a board, the first one's lights reach one row down.
pub(super) fn layout(level: &Level) -> Size {
    const USUAL_COLS: usize = 128;
    let buttons = level.buttons().max(1);
    let first = (0..level.buttons()).take(1).flat_map(|button| level.moves(button));
    let widths =
        first.map(|(light, _)| light).filter(|&cols| cols > 1 && buttons.is_multiple_of(cols));
    let as_board = widths.filter_map(|cols| Size::new(buttons / cols, cols).ok()).next();
    as_board.unwrap_or_else(|| {
        Size::new(buttons.div_ceil(USUAL_COLS), buttons.min(USUAL_COLS)).expect("the buttons fit")
    })
}
