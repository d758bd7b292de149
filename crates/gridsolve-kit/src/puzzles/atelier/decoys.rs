//! Plausible wrong methods.

use gridsolve_atelier::{Kiln, Workshop, solve};

use crate::Decoy;

pub(super) const ALL: &[Decoy<Workshop>] = &[
    Decoy {
        name: "not-the-best-alone",
        is_fooled: |workshop| among_best_alone(workshop) != Some(solve(workshop).answer()),
    },
    Decoy { name: "needs-a-sacrifice", is_fooled: needs_a_sacrifice },
    Decoy { name: "needs-a-copy", is_fooled: needs_a_copy },
];

/// Whether the score falls on the way, which misleads searches that prune by the score so far.
fn needs_a_sacrifice(workshop: &Workshop) -> bool {
    let score = |kiln: &Kiln| kiln.score(workshop.rules());
    workshop.kilns(solve(workshop).plan()).is_ok_and(|kilns| !kilns.iter().map(score).is_sorted())
}

/// Whether the best plan has the very same ingredient twice, which a set would have kept once.
fn needs_a_copy(workshop: &Workshop) -> bool {
    let used: Vec<usize> = solve(workshop).plan().iter().map(|step| step.ingredient).collect();
    used.iter().any(|&at| {
        used.contains(&(at + 1)) && workshop.ingredients()[at] == workshop.ingredients()[at + 1]
    })
}

/// Chooses among only the ingredients that score best alone.
fn among_best_alone(workshop: &Workshop) -> Option<u64> {
    let best = |chosen, rules| Some(solve(&Workshop::new(chosen, rules).ok()?).answer());
    let mut ingredients = workshop.ingredients().to_vec();
    let alone = workshop.rules().with_picks(1).ok()?;
    ingredients.sort_by_cached_key(|&one| std::cmp::Reverse(best(vec![one], alone)));
    ingredients.truncate(workshop.rules().picks());
    best(ingredients, *workshop.rules())
}
