//! Plausible wrong methods. An input on which one of them errs is worth a process start.

use grid_core::{Options, Pos};
use gridsolve_atelier as atelier;
use gridsolve_crosses::{self as crosses, Cross};
use gridsolve_lights as lights;

use crate::puzzle::Puzzle;

/// Whether the puzzle's decoy of this number, modulo how many it has, gets the answer wrong.
pub fn is_fooled(decoy: usize, puzzle: &Puzzle) -> bool {
    match puzzle {
        Puzzle::Atelier(workshop) => {
            let best = atelier::solve(workshop);
            match decoy % 2 {
                0 => greedy_atelier(workshop) != Some(best.answer()),
                _ => needs_a_sacrifice(workshop, best.plan()),
            }
        }
        Puzzle::Crosses(board) => naive_crosses(decoy, board) != crosses::solve(board).answer(),
        Puzzle::Lights(board) => {
            let first_found = lights::solve_any(board, &Options::new());
            first_found.is_ok_and(|found| found.answer() != lights::solve(board).answer())
        }
    }
}

/// Whether the score falls on the way, which misleads searches that prune by the score so far.
fn needs_a_sacrifice(workshop: &atelier::Workshop, plan: &[atelier::Placement]) -> bool {
    let score = |kiln: &atelier::Kiln| kiln.score(workshop.rules());
    workshop.kilns(plan).is_ok_and(|kilns| !kilns.iter().map(score).is_sorted())
}

/// Chooses among only the ingredients that score best alone.
fn greedy_atelier(workshop: &atelier::Workshop) -> Option<u64> {
    let best =
        |chosen, rules| Some(atelier::solve(&atelier::Workshop::new(chosen, rules).ok()?).answer());
    let (mut ingredients, alone) =
        (workshop.ingredients().to_vec(), workshop.rules().with_picks(1).ok()?);
    ingredients.sort_by_cached_key(|&one| std::cmp::Reverse(best(vec![one], alone)));
    ingredients.truncate(workshop.rules().picks());
    best(ingredients, *workshop.rules())
}

/// The ways in which two crosses can meet.
const IN_A_ROW: usize = 0;
const IN_A_COLUMN: usize = 1;
const FIRST_ARM_ACROSS: usize = 2;
const SECOND_ARM_ACROSS: usize = 3;

fn meetings(a: Cross, b: Cross) -> [bool; 4] {
    let (down, across) = (a.centre.row.abs_diff(b.centre.row), a.centre.col.abs_diff(b.centre.col));
    let mut ways = [false; 4];
    ways[IN_A_ROW] = down == 0 && across <= a.size + b.size;
    ways[IN_A_COLUMN] = across == 0 && down <= a.size + b.size;
    ways[FIRST_ARM_ACROSS] = down <= b.size && across <= a.size;
    ways[SECOND_ARM_ACROSS] = down <= a.size && across <= b.size;
    ways
}

fn naive_crosses(decoy: usize, board: &crosses::Board) -> u64 {
    let fits = |centre: Pos, far: isize| {
        let tips = [(far, 0), (-far, 0), (0, far), (0, -far)]
            .map(|(down, right)| board.size().step(centre, down, right));
        tips.iter().all(|tip| tip.is_some_and(|pos| board.open()[pos]))
    };
    let maximal = |centre| Cross::new(centre, (1..).take_while(|&far| fits(centre, far)).count());
    let all: Vec<Cross> = board.open().ones().map(maximal).collect();
    let largest = all.iter().map(|cross| cross.size).max().unwrap_or(0);

    // The best product over the pairs that `allows`, given them and the maximal ones at their centres.
    let best = |allows: &dyn Fn([Cross; 2], [Cross; 2]) -> bool| {
        let mut best = 0;
        for (at, &first) in all.iter().enumerate() {
            for &second in &all[at + 1..] {
                for a in (0..=first.size).rev().map(|size| Cross::new(first.centre, size)) {
                    let smaller =
                        (0..=second.size).rev().map(|size| Cross::new(second.centre, size));
                    let mut better = smaller.take_while(|b| a.area() * b.area() > best);
                    best = better
                        .find(|&b| allows([a, b], [first, second]))
                        .map_or(best, |b| a.area() * b.area());
                }
            }
        }
        best
    };
    let apart = |[a, b]: [Cross; 2]| !meetings(a, b).contains(&true);
    let squares_apart = |[a, b]: [Cross; 2]| {
        a.centre.row.abs_diff(b.centre.row).max(a.centre.col.abs_diff(b.centre.col))
            > a.size + b.size
    };
    let grown_in_turn = |full: [Cross; 2]| {
        let mut pair = full.map(|cross| Cross::new(cross.centre, 0));
        for turn in (0..2 * largest).map(|step| step % 2) {
            let mut grown = pair;
            grown[turn].size += 1;
            pair = if grown[turn].size <= full[turn].size && apart(grown) { grown } else { pair };
        }
        pair
    };
    match decoy % 12 {
        0 => best(&|pair, full| apart(pair) && pair == full),
        1 => best(&|pair, full| apart(pair) && (pair[0] == full[0] || pair[1] == full[1])),
        2 => best(&|pair, full| apart(pair) && pair[0] == full[0]),
        3 => best(&|pair, full| apart(pair) && pair[1] == full[1]),
        4 => best(&|pair, _| apart(pair) && pair.iter().any(|cross| cross.size == largest)),
        5 => best(&|pair, full| apart(pair) && grown_in_turn(full) == pair),
        6 => best(&|pair, _| squares_apart(pair)),
        7 => best(&|[a, b], _| {
            apart([a, b]) && a.centre.row != b.centre.row && a.centre.col != b.centre.col
        }),
        other => best(&|[a, b], _| (0..4).all(|way| way == other - 8 || !meetings(a, b)[way])),
    }
}
