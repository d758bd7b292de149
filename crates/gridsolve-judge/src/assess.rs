//! What is wrong with a program's output.

use grid_core::text::quoted;
use gridsolve_kit::Puzzle;
use gridsolve_kit::judge::{Fault, Judge, Output, Solved, Words};

/// Checks a program's output. Space around its words and lines does not matter.
///
/// # Errors
/// If it is wrong, with the reason where the two outputs side by side would not show it.
pub fn assess<P: Puzzle>(
    judge: &Judge<P>,
    solved: &[Solved<P>],
    output: &str,
) -> Result<(), Option<String>> {
    let expected = judge.answer(solved);
    let why = if let Output::Replayed(_, replay) = judge.output {
        let mut words = Words::new(output);
        let replayed = solved.iter().try_for_each(|case| {
            replay(case, &mut words).map_err(|why| format!("case {}: {why}", case.number))
        });
        match (replayed, words.left()) {
            (Ok(()), None) => return Ok(()),
            (Ok(()), Some(word)) => {
                Some(format!("found {} after the last case, expected the end", quoted(word)))
            }
            (Err(why), _) => Some(why),
        }
    } else {
        let ours = lines(&expected);
        let theirs = lines(output);
        let differing =
            (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at));
        let Some(differing) = differing else { return Ok(()) };
        let place =
            (ours.len() > 1).then(|| format!("the outputs first differ on line {}", differing + 1));
        fault(judge, solved, output)
            .map(|fault| format!("{}: {}", fault.kind, fault.detail))
            .or(place)
    };
    let form = "the answer is there, but not in the judge's form; print only what is expected, and send anything else to standard error";
    Err(if holds_answer(&expected, output) { Some(form.into()) } else { why })
}

/// What is wrong with an output that is not right, where the judge can tell kinds of fault apart.
pub(crate) fn fault<P: Puzzle>(
    judge: &Judge<P>,
    solved: &[Solved<P>],
    output: &str,
) -> Option<Fault> {
    let [case] = solved else { return None };
    judge.form.explain(case, output)
}

fn lines(text: &str) -> Vec<Vec<&str>> {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty())
        .collect()
}

/// Whether it is certain that only the form is wrong: the output has the expected words in order, and
/// beside them no other number.
fn holds_answer(expected: &str, output: &str) -> bool {
    fn words(text: &str) -> Vec<&str> {
        let words = text.split(|c: char| !(c.is_alphanumeric() || matches!(c, '-' | '.' | '_')));
        words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty()).collect()
    }
    let is_same = |ours: &str, theirs: &str| {
        ours.eq_ignore_ascii_case(theirs)
            || ours.parse::<f64>().is_ok_and(|ours| theirs.parse() == Ok(ours))
    };
    let ours = words(expected);
    let mut theirs = words(output);
    let is_packed = ours.iter().all(|word| word.len() == 1) && ours.concat() == theirs.concat();
    let is_label =
        |word: &str| !word.contains(char::is_numeric) && !ours.iter().any(|own| is_same(own, word));
    theirs.retain(|word| !is_label(word));
    let is_labelled = ours.len() == theirs.len()
        && ours.iter().zip(&theirs).all(|(ours, theirs)| is_same(ours, theirs));
    !ours.is_empty() && (is_labelled || is_packed)
}
