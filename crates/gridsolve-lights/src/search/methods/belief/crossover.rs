//! The better of two plans, place by place.
//!
//! The buttons in which two solutions differ fall into groups that share no light. Each group moves its
//! lights alike in both, so either solution's presses may stand there.

use super::messages::Network;
use crate::problem::tariff::{Tariff, press_weight};
use crate::problem::union_find::UnionFind;

pub(super) fn improve(network: &Network, plan: &mut [u8], other: &[u8], tariff: Option<&Tariff>) {
    let differing: Vec<usize> =
        (0..plan.len()).filter(|&button| plan[button] != other[button]).collect();
    let mut groups = UnionFind::new(differing.len());
    let mut last_at_light = vec![u32::MAX; network.changes.len()];
    for (at, &button) in (0..).zip(&differing) {
        for link in network.by_button.row(button) {
            last_at_light[link.at()] = groups.join(at, last_at_light[link.at()].min(at));
        }
    }
    for group in groups.groups() {
        let buttons = || group.iter().map(|&at| differing[at]);
        let cost = |plan: &[u8]| {
            buttons().map(|button| press_weight(tariff, button, plan[button])).sum::<u64>()
        };
        if cost(other) < cost(plan) {
            buttons().for_each(|button| plan[button] = other[button]);
        }
    }
}
