//! The kit's calls for Python. Each takes and gives JSON; `python/gridsolve` makes that of values.

#![cfg(feature = "extension")]

mod values;
mod waiting;

use pyo3::pymodule;

#[pymodule]
mod _native {
    use gridsolve_kit::call::{self, Call, Reply};
    use pyo3::exceptions::PyValueError;
    use pyo3::prelude::*;
    use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
    use pyo3::types::{PyBytes, PyString};

    use crate::waiting::patiently;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The JSON of a result, and its notes.
    type Replied = PyResult<(String, Vec<String>)>;

    /// Owns what [`call::Input`] borrows, since a search may outlive its interrupted caller.
    enum Input {
        Text(PyBackedBytes),
        Value(PyBackedStr),
        Bits(usize, usize, PyBackedBytes),
    }

    impl Input {
        fn new(given: &Bound<PyAny>) -> PyResult<Self> {
            if given.is_instance_of::<PyString>() {
                return given.extract().map(Self::Value);
            } else if given.is_instance_of::<PyBytes>() {
                return Ok(Self::Text(given.extract()?));
            }
            let (rows, cols, bytes) = given.extract()?;
            Ok(Self::Bits(rows, cols, bytes))
        }

        fn borrowed(&self) -> call::Input<'_> {
            match self {
                Self::Text(bytes) => call::Input::Text(bytes),
                Self::Value(json) => call::Input::Value(json),
                &Self::Bits(rows, cols, ref bytes) => call::Input::Bits { rows, cols, bytes },
            }
        }
    }

    /// A `ValueError`, with `line` and `column` where the fault has a place in a text.
    fn raised(py: Python, error: &gridsolve_kit::Error) -> PyErr {
        let message = error.worded(|name| format!("`{}`", name.replace('-', "_")));
        let raised = PyValueError::new_err(message);
        let Some(read) = error.place() else { return raised };
        let value = raised.value(py);
        let placed = value.setattr("line", read.line()).and(value.setattr("column", read.column()));
        placed.err().unwrap_or(raised)
    }

    fn replied(py: Python, reply: Result<Reply, gridsolve_kit::Error>) -> Replied {
        reply.map(|reply| (reply.json, reply.notes)).map_err(|error| raised(py, &error))
    }

    fn call(py: Python, puzzle: &str, options: &str) -> PyResult<Call> {
        Call::new(puzzle, options).map_err(|error| raised(py, &error))
    }

    #[pyfunction]
    fn to_json(value: &Bound<PyAny>) -> PyResult<String> {
        crate::values::to_json(value)
    }

    #[pyfunction]
    fn solve(py: Python, puzzle: &str, options: &str, input: &Bound<PyAny>) -> Replied {
        let call = call(py, puzzle, options)?;
        let input = Input::new(input)?;
        let reply = match py.detach(|| call.solve_at_once(input.borrowed())) {
            Some(reply) => reply,
            None => patiently(py, move |stoppable| call.solve(input.borrowed(), stoppable))?,
        };
        replied(py, reply)
    }

    #[pyfunction]
    fn check(
        py: Python,
        puzzle: &str,
        options: &str,
        input: &Bound<PyAny>,
        result: String,
    ) -> Replied {
        let call = call(py, puzzle, options)?;
        let input = Input::new(input)?;
        replied(
            py,
            patiently(py, move |stoppable| call.check(input.borrowed(), &result, stoppable))?,
        )
    }

    #[pyfunction]
    fn draw(
        py: Python,
        puzzle: &str,
        options: &str,
        input: &Bound<PyAny>,
        result: String,
    ) -> PyResult<String> {
        /// A notebook keeps every picture in its file.
        const MOST_SIDE: usize = 50;
        let call = call(py, puzzle, options)?;
        let input = Input::new(input)?;
        let picture = patiently(py, move |_| call.draw(input.borrowed(), &result, MOST_SIDE))?;
        picture.map_err(|error| raised(py, &error))
    }

    #[pyfunction]
    fn generate(py: Python, puzzle: &str, options: &str) -> Replied {
        let call = call(py, puzzle, options)?;
        replied(py, patiently(py, move |stoppable| call.generate(stoppable))?)
    }

    #[pyfunction]
    fn survey(py: Python, puzzle: &str, options: &str) -> Replied {
        let call = call(py, puzzle, options)?;
        replied(py, patiently(py, move |stoppable| call.survey(stoppable))?)
    }
}
