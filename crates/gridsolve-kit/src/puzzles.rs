//! Each puzzle's options, JSON, picture and judges' forms.

mod advent;
mod atelier;
mod counters;
mod crosses;
pub(crate) mod lights;

use grid_core::{SolveError, Status};

use crate::{Error, IMPOSSIBLE};

const NO_EVIDENCE: &str = "there is neither a plan nor a certificate";

/// The score of a result that has neither, by what a search of the puzzle came to.
fn confirm_impossible(searched: Result<Status, SolveError>) -> Result<i64, Error> {
    match searched {
        Ok(Status::Impossible) => Ok(IMPOSSIBLE),
        Ok(_) => Err(Error::new("it has no plan, but there is one")),
        Err(_) => Err(Error::unproven(format_args!(
            "{NO_EVIDENCE}, and a search could not tell; a longer --effort may"
        ))),
    }
}
