//! New puzzles for the page's buttons.

use std::time::Duration;

use gridsolve_kit::{Ask, Error, Extent, Options, Puzzle, Reader, Recipe, Setup, Subject, Task};
use serde::Deserialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Fault;
use crate::opened::file;

const DRAWS: u64 = 8;
const FURTHER_ANSWERS: usize = 20;
const TIME_FOR_A_DRAW: Duration = Duration::from_millis(300);
const TIME_FOR_A_LEVEL: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
struct Order {
    family: String,
    seed: u64,
    size: Option<(usize, Option<usize>)>,
    /// The text of a puzzle whose shape and rules are to be kept.
    like: Option<String>,
    difficulty: Option<Difficulty>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// The text of a new puzzle.
#[wasm_bindgen]
pub fn make(puzzle: &str, order: &str) -> Result<String, Fault> {
    let order: Order = serde_json::from_str(order)?;
    Ok(String::from_utf8(Subject::named(puzzle)?.run(order)?)?)
}

impl Task for Order {
    type Output = Result<Vec<u8>, Error>;

    fn run<P: Puzzle>(self) -> Self::Output {
        let family = P::FAMILIES.iter().position(|name| *name == self.family);
        let family = family.ok_or_else(|| Error::new("there is no such family"))?;
        let mut recipe = Recipe::<P>::sized(self.size.map(|(rows, cols)| Extent(rows, cols)));
        if let Some(text) = self.like {
            recipe = recipe
                .like(Reader::new(text.as_bytes(), false)?.read(&Setup::default())?.into_value());
        }
        let Some(difficulty) = self.difficulty else {
            return file(&P::generate(&recipe, family, self.seed)?);
        };
        // Without costs, every answer below that of a real board is some board's answer too.
        let (hard, presses) = hardest(&recipe, family, self.seed)?;
        let wanted = match difficulty {
            Difficulty::Easy => (presses / 3).clamp(2, 4),
            Difficulty::Medium => (2 * presses / 3).clamp(3, 12),
            Difficulty::Hard => presses,
        };
        if wanted >= presses {
            return file(&hard);
        }
        recipe.presses = Some(wanted..=wanted);
        recipe.options = Options::new().time_limit(TIME_FOR_A_LEVEL);
        let mut made = P::generate(&recipe, family, self.seed);
        // With costs, an answer may have no board. Those just above it are as easy.
        for answer in (wanted + 1..presses).take(FURTHER_ANSWERS) {
            recipe.presses = Some(answer..=answer);
            made = made.or_else(|_| P::generate(&recipe, family, self.seed));
        }
        file(&made.unwrap_or(hard))
    }
}

/// Of a few random boards, the one that needs the most presses.
fn hardest<P: Puzzle>(recipe: &Recipe<P>, family: usize, seed: u64) -> Result<(P, u64), Error> {
    let options = Options::new().time_limit(TIME_FOR_A_DRAW);
    let mut drawn = Vec::new();
    for draw in 0..DRAWS {
        let puzzle = P::generate(recipe, family, seed * DRAWS + draw)?;
        let report = puzzle.solve(&options, Ask::Best).ok().filter(|report| report.is_optimal());
        // A board that takes a long proof is harder than any that a person would ask for.
        let Some(report) = report else { return Ok((puzzle, u32::MAX.into())) };
        drawn.push((puzzle, report.answer as u64));
    }
    Ok(drawn.into_iter().max_by_key(|drawn| drawn.1).expect("there are draws"))
}
