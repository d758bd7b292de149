//! `gridsolve check`.

use crate::args::CheckArgs;
use crate::failure::{Exit, Result};
use crate::output::print;
use crate::plan::{Claim, UNSOLVABLE};
use crate::puzzle::{Kind, Puzzle};
use crate::{input, json, picture};

pub fn run(args: &CheckArgs) -> Result<Exit> {
    input::at_most_one_stdin(
        args.rules.target.as_deref().into_iter().chain([&*args.file, &*args.plan]),
    )?;
    let puzzle = Puzzle::read(args.puzzle, &args.file, &args.rules)?;
    let claim =
        input::read(&args.plan, |text| json::read_claim(text, args.puzzle.name(), puzzle.cells()))?;
    let verdict = match puzzle.replay(&claim.plan) {
        Ok(score) => contradiction(args.puzzle, &claim, score).map_or(Ok(score), Err),
        Err(why) => Err(format!("illegal plan: {why}")),
    };
    match verdict {
        Ok(score) => {
            print(|out| writeln!(out, "{score}"))?;
            picture::present(&args.pictures, &puzzle, &claim.plan, false)?;
            Ok(Exit::Done)
        }
        Err(why) => print(|out| writeln!(out, "{why}")).map(|()| Exit::Fault),
    }
}

/// A claim that the replay disproves. Whether the plan is really the best takes `solve` to say.
fn contradiction(puzzle: Kind, claim: &Claim, score: i64) -> Option<String> {
    let wrong = |field, value| {
        Some(format!("wrong claim: the plan scores {score}, but its {field} says {value}"))
    };
    let beaten = |bound| if puzzle == Kind::Lights { score < bound } else { score > bound };
    let must_meet = claim.optimal == Some(true) || score == UNSOLVABLE;
    match (claim.answer, claim.bound) {
        (Some(answer), _) if answer != score => wrong("answer", answer),
        (_, Some(bound)) if beaten(bound) || (must_meet && bound != score) => wrong("bound", bound),
        _ => None,
    }
}
