#![doc = include_str!("../README.md")]

mod assess;
mod cases;
mod catalogue;
mod conditions;
mod diagnosis;
mod exam;
mod package;
pub mod paths;
mod problem;
mod program;
mod puzzles;
mod set;
mod shrink;
mod stress;
#[cfg(test)]
mod tests;
mod trial;

pub use assess::assess;
pub use cases::Cases;
pub use catalogue::{Catalogue, Mistake, WrongMethod};
pub use conditions::{Conditions, Console, Files};
pub use exam::{Exam, REPORT_ENDING, Results, Roster};
pub use package::Package;
pub use problem::{Problem, for_tests, test_name};
pub use program::{MEASURE, measure};
pub use stress::{Finding, Stress};
pub use trial::write_verdict;

type Result<T> = std::result::Result<T, gridsolve_kit::Error>;
