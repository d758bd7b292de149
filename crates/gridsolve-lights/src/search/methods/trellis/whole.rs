//! All the components of a wiring, whose costs add up.

use std::sync::Arc;

use super::component::Component;
use super::{Graph, MOST_SHARES};
use crate::algebra::modular::{Frontier, Ring};
use crate::bound::{Bound, Searched};
use crate::halt::{Halt, Poll};
use crate::problem::tariff::Price;

/// The ascent's and the dual's tables, for each link and colour.
const BYTES_PER_SHARE: usize = 24;
/// The search may take so many bytes, however little memory is allowed.
const LEAST_MEMORY: usize = 1 << 20;

/// The search for one way to end.
pub(super) struct Trellis {
    pub(super) components: Vec<Component>,
    buttons: usize,
    /// For the states of one pass.
    memory: usize,
}

impl Trellis {
    /// `changes` says how far each light must move, and is 0 where no frontier has the light. `None`
    /// if the tables would not fit `memory`.
    pub(super) fn new(
        ring: Ring,
        frontiers: &[Arc<Frontier>],
        prices: Arc<[Price]>,
        changes: &[u8],
        memory: usize,
    ) -> Option<Self> {
        let links: usize = frontiers.iter().map(|frontier| frontier.links.len()).sum();
        let shares = Some(links * usize::from(ring.modulus())).filter(|&all| all <= MOST_SHARES)?;
        let memory = memory.max(LEAST_MEMORY).checked_sub(shares * BYTES_PER_SHARE)?;
        let component = |frontier: &Arc<Frontier>| {
            Component::new(
                Graph { ring, frontier: frontier.clone(), prices: prices.clone() },
                changes,
            )
        };
        let components = frontiers.iter().map(component).collect();
        Some(Self { components, buttons: prices.len(), memory })
    }

    /// Takes up whatever is cheaper in a plan that another method found, as far as it keeps the limits.
    pub(super) fn offer(&mut self, plan: &[u8]) {
        self.components.iter_mut().for_each(|component| component.offer(plan));
    }

    pub(super) fn open(&self) -> impl Iterator<Item = &Component> {
        self.components.iter().filter(|component| !component.is_settled())
    }

    /// The nanoseconds that the next round is expected to take.
    pub(super) fn next_work(&self) -> f64 {
        self.open().map(Component::next_work).sum()
    }

    /// The same for all the rounds until the beam holds every state. `None` if those would not fit.
    pub(super) fn most_work(&self) -> Option<f64> {
        self.open().map(|component| component.most_work(self.memory)).sum()
    }

    /// Whether its own passes have matched every plan that was offered.
    pub(super) fn leads(&self) -> bool {
        self.open().all(Component::leads)
    }

    /// Looks again, with a wider beam, for the plans that cost at most `ceiling`.
    pub(super) fn round(&mut self, ceiling: u64, poll: Poll) -> Result<(), Halt> {
        let mut least: u128 = self.components.iter().map(|own| u128::from(own.least_cost())).sum();

        for component in self.components.iter_mut().filter(|component| !component.is_settled()) {
            let others = least - u128::from(component.least_cost());
            let Some(ceiling) = u128::from(ceiling).checked_sub(others) else { break };
            component.round(ceiling as u64, self.memory, poll)?;
            least = others + u128::from(component.least_cost());
        }
        Ok(())
    }

    /// The cheapest so far, once there is one.
    pub(super) fn plan(&self) -> Option<Vec<u8>> {
        let mut plan = vec![0; self.buttons];
        self.components.iter().try_for_each(|component| component.put(&mut plan))?;
        Some(plan)
    }

    pub(super) fn bound(&self) -> Bound {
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
    pub(super) fn count(&self) -> Option<u64> {
        self.components.iter().try_fold(1u64, |count, own| count.checked_mul(own.count()?))
    }
}
