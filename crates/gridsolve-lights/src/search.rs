//! Which of a puzzle's solutions is the shortest.
//!
//! Start at `board` or `level`, which get the solutions from the algebra. For a level, `schedule`
//! chooses among the `methods`, `turns` runs them, and an `attempt` holds the best plan so far.

pub(crate) mod attempt;
pub(crate) mod board;
pub(crate) mod coset;
pub(crate) mod count;
pub(crate) mod level;
pub(crate) mod methods;
pub(crate) mod parts;
mod reduced;
pub(crate) mod schedule;
pub(crate) mod tally;
pub(crate) mod tariff;
pub(crate) mod time_split;
pub(crate) mod turns;
pub(crate) mod union_find;
