//! How often each button is pressed.

use std::borrow::Cow;

use grid_core::{BitGrid, Pos, Size};

use super::tariff::{Tariff, weigh};

/// The plans of one problem are all of one kind, and are ordered as sequences.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Plan {
    /// In two colours: the buttons in rows, perhaps with some spare cells at the end.
    Bits(BitGrid),
    Times(Vec<u8>),
}

pub(crate) fn cell(button: usize, size: Size) -> Pos {
    Pos::new(button / size.cols(), button % size.cols())
}

#[inline(always)]
pub(crate) fn button(pos: Pos, size: Size) -> usize {
    pos.row * size.cols() + pos.col
}

impl Plan {
    /// # Panics
    /// In more than two colours.
    pub(crate) fn bits(&self) -> &BitGrid {
        let Self::Bits(bits) = self else { panic!("only plans in two colours are bits") };
        bits
    }

    pub(crate) fn times(&self, buttons: usize) -> Cow<'_, [u8]> {
        match self {
            Self::Times(times) => Cow::Borrowed(times),
            Self::Bits(bits) => {
                let mut times = vec![0; buttons];
                bits.ones().for_each(|pos| times[button(pos, bits.size())] = 1);
                Cow::Owned(times)
            }
        }
    }

    pub(crate) fn into_times(self, buttons: usize) -> Vec<u8> {
        if let Self::Times(times) = self { times } else { self.times(buttons).into_owned() }
    }

    pub(crate) fn get(&self, button: usize) -> u8 {
        match self {
            Self::Bits(bits) => bits[cell(button, bits.size())].into(),
            Self::Times(times) => times[button],
        }
    }

    pub(crate) fn set(&mut self, button: usize, presses: u8) {
        match self {
            Self::Bits(bits) => bits.set(cell(button, bits.size()), presses == 1),
            Self::Times(times) => times[button] = presses,
        }
    }

    /// Gives `visit` each button that is pressed, with how often.
    pub(crate) fn each_press(&self, mut visit: impl FnMut(usize, u8)) {
        match self {
            Self::Bits(bits) => bits.ones().for_each(|pos| visit(button(pos, bits.size()), 1)),
            Self::Times(times) => {
                let pressed = times.iter().enumerate().filter(|(_, presses)| **presses > 0);
                pressed.for_each(|(button, &presses)| visit(button, presses));
            }
        }
    }

    /// The same, with no presses but those of these buttons.
    pub(crate) fn only(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let mut only = self.clone();
        self.each_press(|button, _| {
            if !is_kept(button) {
                only.set(button, 0);
            }
        });
        only
    }

    pub(crate) fn cost(&self, tariff: Option<&Tariff>) -> u64 {
        match (self, tariff) {
            (Self::Times(times), _) => weigh(tariff, times),
            (Self::Bits(bits), None) => bits.count_ones(),
            (Self::Bits(bits), Some(tariff)) => {
                bits.ones().map(|pos| u64::from(tariff.prices[button(pos, bits.size())].cost)).sum()
            }
        }
    }
}
