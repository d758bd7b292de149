//! The Viterbi algorithm on the code's trellis, pruned by the dual of the linear relaxation.
//!
//! It suits wirings in which a button moves a few lights, however many solutions they have.
//!
//! | Step | Module | What it gives |
//! | --- | --- | --- |
//! | Split each button's cost among its lights | `ascent` | Shares, in floating point. Any are valid |
//! | Let each light reach its goal alone | `dual` | A lower bound, in integers |
//! | Take the buttons along the frontier | `viterbi`, `branches` | The cheapest plans within a beam, and a bound on all others |
//! | Choose among those | `paths` | The least of them, and their number |
//!
//! Each round improves the shares and widens the beam, until the bound passes the best plan. Lights
//! that no chain of buttons joins are searched apart, each as a `component`.

mod ascent;
mod branches;
mod component;
mod dual;
pub(crate) mod endings;
mod paths;
#[cfg(test)]
mod tests;
mod viterbi;

use component::Component;
pub(crate) use component::WIDENING;

use crate::algebra::modular::{Frontier, Ring};
use crate::bound::{Bound, Searched};
use crate::halt::{Halt, Poll};
use crate::search::tariff::Price;

/// The most links times colours. It also keeps every sum of shares within 64 bits.
const MOST_SHARES: usize = 1 << 24;
/// The ascent's and the dual's tables, for each link and colour.
const BYTES_PER_SHARE: usize = 24;
/// The states that the first round keeps. It is enough to prove most lightly scrambled levels.
const FIRST_BEAM: usize = 16;
/// The search may take so many bytes, however little memory is allowed.
const LEAST_MEMORY: usize = 1 << 20;

/// One component of a wiring.
#[derive(Clone, Copy)]
struct Problem<'a> {
    ring: Ring,
    frontier: &'a Frontier,
    /// By button.
    prices: &'a [Price],
}

impl Problem<'_> {
    fn colours(&self) -> usize {
        self.ring.modulus().into()
    }
}

/// The search for one way to end.
pub(crate) struct Trellis<'a> {
    components: Vec<Component<'a>>,
    buttons: usize,
    /// For the states of one pass.
    memory: usize,
}

impl<'a> Trellis<'a> {
    /// `changes` says how far each light must move, and is 0 where no frontier has the light. `None`
    /// if a frontier is too wide for a state, or the tables would not fit `memory`.
    pub(crate) fn new(
        ring: Ring,
        frontiers: &'a [Frontier],
        prices: &'a [Price],
        changes: &[u8],
        memory: usize,
    ) -> Option<Self> {
        let links: usize = frontiers.iter().map(|frontier| frontier.links.len()).sum();
        let shares = Some(links * usize::from(ring.modulus())).filter(|&all| all <= MOST_SHARES)?;
        let memory = memory.max(LEAST_MEMORY).checked_sub(shares * BYTES_PER_SHARE)?;
        let component = |frontier| Component::new(Problem { ring, frontier, prices }, changes);
        let components = frontiers.iter().map(component).collect::<Option<_>>()?;
        Some(Self { components, buttons: prices.len(), memory })
    }

    /// Takes up whatever is cheaper in a plan that another method found, as far as it keeps the limits.
    pub(crate) fn offer(&mut self, plan: &[u8]) {
        self.components.iter_mut().for_each(|component| component.offer(plan));
    }

    fn open(&self) -> impl Iterator<Item = &Component<'a>> {
        self.components.iter().filter(|component| !component.is_settled())
    }

    /// The nanoseconds that the next round is expected to take.
    pub(crate) fn next_work(&self) -> f64 {
        self.open().map(Component::next_work).sum()
    }

    /// The same for all the rounds until the beam holds every state. `None` if those would not fit.
    pub(crate) fn most_work(&self) -> Option<f64> {
        self.open().map(|component| component.most_work(self.memory)).sum()
    }

    /// Whether its own passes have matched every plan that was offered.
    pub(crate) fn leads(&self) -> bool {
        self.open().all(Component::leads)
    }

    /// Looks again, with a wider beam, for the plans that cost at most `ceiling`. Returns the
    /// nanoseconds that this is estimated to have taken, which are the same on every machine.
    pub(crate) fn round(&mut self, ceiling: u64, poll: Poll) -> Result<f64, Halt> {
        let mut least: u128 = self.components.iter().map(|own| u128::from(own.least_cost())).sum();
        let mut work = 0.0;
        for component in self.components.iter_mut().filter(|component| !component.is_settled()) {
            let others = least - u128::from(component.least_cost());
            let Some(ceiling) = u128::from(ceiling).checked_sub(others) else { break };
            work += component.round(ceiling as u64, self.memory, poll)?;
            least = others + u128::from(component.least_cost());
        }
        Ok(work)
    }

    /// The cheapest so far, once there is one.
    pub(crate) fn plan(&self) -> Option<Vec<u8>> {
        let mut plan = vec![0; self.buttons];
        self.components.iter().try_for_each(|component| component.put(&mut plan))?;
        Some(plan)
    }

    pub(crate) fn bound(&self) -> Bound {
        let searched: Option<Vec<Searched>> =
            self.components.iter().map(Component::searched).collect();
        match searched {
            Some(all) => Bound::of_parts(all.iter().map(|own| own.presses).sum(), &all),
            None => Bound(
                self.components.iter().map(Component::least_cost).fold(0, u64::saturating_add),
            ),
        }
    }

    /// How many plans are the cheapest. `None` if that is still open, or there are 2^64 or more.
    pub(crate) fn count(&self) -> Option<u64> {
        self.components.iter().try_fold(1u64, |count, own| count.checked_mul(own.count()?))
    }
}
