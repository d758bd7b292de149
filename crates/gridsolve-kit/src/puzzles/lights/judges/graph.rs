//! Lights on a graph, which begin dark and are to end lit.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use grid_core::text::Lines;
use grid_core::{ReadError, ReadErrorKind, Rng};
use gridsolve_lights::{Cells, Goal, Level, Wiring};

use crate::judge::{Form, read_numbers};
use crate::puzzles::lights::Lights;
use crate::{Error, Recipe};

const FAMILIES: &[&str] =
    &["random", "sparse", "dense", "complete", "tree", "ring", "cliques", "twins"];

#[derive(Debug)]
pub(super) struct Graph;

/// Each link has its lower end first.
fn level(count: usize, links: &BTreeSet<(usize, usize)>) -> Lights {
    let mut buttons: Vec<Vec<usize>> = (0..count).map(|own| vec![own]).collect();
    for &(lower, higher) in links {
        buttons[lower].push(higher);
        buttons[higher].push(lower);
    }
    buttons.iter_mut().for_each(|moved| moved.sort_unstable());
    let wiring = Wiring::Buttons(buttons);
    let goal = Goal::Target(Cells::list(vec![1; count]));
    Lights::Level(
        Level::new(Cells::list(vec![0; count]), 2, wiring, goal).expect("the judge's sizes fit"),
    )
}

impl Form<Lights> for Graph {
    fn read(&self, lines: &mut Lines, sizes: &RangeInclusive<usize>) -> Result<Lights, ReadError> {
        let [count, links] = read_numbers(
            lines,
            [("the number of lights", 1..=*sizes.end()), ("the number of links", 1..=595)],
        )?;
        let mut seen = BTreeSet::new();
        while seen.len() < links {
            let line = lines.peek(0)?.cloned();
            let [a, b] = read_numbers(
                lines,
                [("a link's first light", 1..=count), ("its second light", 1..=count)],
            )?;
            if let Some(line) =
                line.filter(|_| a == b || !seen.insert((a.min(b) - 1, a.max(b) - 1)))
            {
                let fault = if a == b {
                    "this link joins a light to itself"
                } else {
                    "this link is there already"
                };
                return Err(line.fault(ReadErrorKind::Limit, 1, fault));
            }
        }
        Ok(level(count, &seen))
    }

    /// Either end of a link may come first.
    fn write(&self, lights: &Lights) -> String {
        let Lights::Level(level) = lights else { return String::new() };
        let links = (0..level.buttons()).flat_map(|a| {
            level.moves(a).filter(move |moved| moved.0 > a).map(move |moved| (a + 1, moved.0 + 1))
        });
        let lines: Vec<String> = links
            .map(
                |(a, b)| if (a + b) % 3 == 1 { format!("{b} {a}\n") } else { format!("{a} {b}\n") },
            )
            .collect();
        format!("{} {}\n{}", level.buttons(), lines.len(), lines.concat())
    }

    fn size(&self, lights: &Lights) -> usize {
        super::count(lights)
    }

    fn families(&self) -> &'static [&'static str] {
        FAMILIES
    }

    fn make(&self, recipe: &Recipe<Lights>, family: usize, seed: u64) -> Result<Lights, Error> {
        let count = super::uncounted_side(recipe, 2..=35)?;
        let rng = &mut Rng::new(seed);
        let groups = rng.range(1..=count / 2);
        let (group, parent): (Vec<_>, Vec<_>) =
            (0..count).map(|at| (rng.below(groups), rng.below(at))).unzip();
        let joined: Vec<u64> = (0..groups).map(|_| rng.word()).collect();
        let is_link = |&(a, b): &(usize, usize)| match FAMILIES[family] {
            "sparse" => rng.chance(2, count),
            "dense" => rng.chance(19, 20),
            "complete" => true,
            "tree" => parent[b] == a,
            "ring" => b == a + 1 || b - a == count - 1,
            "cliques" => group[a] == group[b],
            // Lights with the same neighbours leave many presses free.
            "twins" => {
                group[a] == group[b]
                    || joined[group[a].min(group[b])] >> group[a].max(group[b]) & 1 == 1
            }
            _ => rng.chance(1, 2),
        };
        let mut links: BTreeSet<_> =
            (0..count).flat_map(|b| (0..b).map(move |a| (a, b))).filter(is_link).collect();
        links.extend(links.is_empty().then_some((0, 1)));
        Ok(level(count, &links))
    }
}
