//! A value's JSON. Python's own encoder takes longer over a small board than its solve does.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::Serialize;

/// Below the reader's own limit. A list that holds itself ends here.
const DEEPEST: usize = 100;

pub(crate) fn to_json(value: &Bound<PyAny>) -> PyResult<String> {
    let mut writer = Writer { json: Vec::with_capacity(256), depth: 0 };
    writer.value(value)?;
    Ok(String::from_utf8(writer.json)?)
}

struct Writer {
    json: Vec<u8>,
    depth: usize,
}

impl Writer {
    fn value(&mut self, value: &Bound<PyAny>) -> PyResult<()> {
        if let Ok(flag) = value.cast::<PyBool>() {
            self.scalar(&flag.is_true())
        } else if value.is_instance_of::<PyInt>() {
            self.whole(value)
        } else if let Ok(text) = value.cast::<PyString>() {
            self.scalar(text.to_str()?)
        } else if value.is_none() {
            self.scalar(&())
        } else if let Ok(number) = value.cast::<PyFloat>() {
            self.fraction(number.value())
        } else if self.depth == DEEPEST {
            Err(PyValueError::new_err("the value holds itself, or is nested too deeply"))
        } else {
            self.depth += 1;
            self.container(value)?;
            self.depth -= 1;
            Ok(())
        }
    }

    fn container(&mut self, value: &Bound<PyAny>) -> PyResult<()> {
        if let Ok(list) = value.cast::<PyList>() {
            self.list(list.iter())
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            self.list(tuple.iter())
        } else if let Ok(dict) = value.cast_exact::<PyDict>() {
            // A copy, since a value's own code may change the dict meanwhile.
            self.object(&dict.copy()?)
        } else if let Some(converted) = converted(value)? {
            self.value(&converted)
        } else if value.get_type().name()? == "NAType" {
            // pandas' missing value is a hole.
            self.scalar(&())
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            self.object(&PyDict::from_sequence(mapping.items()?.as_any())?)
        } else {
            Err(unexpected(value, "text, numbers, lists or dicts"))
        }
    }

    fn scalar(&mut self, scalar: &(impl Serialize + ?Sized)) -> PyResult<()> {
        serde_json::to_writer(&mut self.json, scalar).expect("a vector takes all");
        Ok(())
    }

    fn whole(&mut self, number: &Bound<PyAny>) -> PyResult<()> {
        if let Ok(small) = number.extract::<i64>() {
            return self.scalar(&small);
        }
        let digits = number.py().get_type::<PyInt>().call_method1("__repr__", (number,))?;
        self.json.extend(digits.extract::<&str>()?.bytes());
        Ok(())
    }

    fn fraction(&mut self, number: f64) -> PyResult<()> {
        if !number.is_finite() {
            return Err(PyValueError::new_err(format!("found {number}, expected a number")));
        }
        let is_whole = number.fract() == 0.0 && number.abs() < 2f64.powi(53);
        if is_whole { self.scalar(&(number as i64)) } else { self.scalar(&number) }
    }

    fn list<'py>(&mut self, items: impl Iterator<Item = Bound<'py, PyAny>>) -> PyResult<()> {
        self.json.push(b'[');
        for (at, item) in items.enumerate() {
            self.json.extend((at > 0).then_some(b','));
            self.value(&item)?;
        }
        self.json.push(b']');
        Ok(())
    }

    fn object(&mut self, dict: &Bound<PyDict>) -> PyResult<()> {
        self.json.push(b'{');
        for (at, (key, value)) in dict.iter().enumerate() {
            self.json.extend((at > 0).then_some(b','));
            if !(key.is_instance_of::<PyString>() || key.is_instance_of::<PyInt>()) {
                return Err(unexpected(&key, "a string as a key"));
            }
            self.scalar(key.str()?.to_str()?)?;
            self.json.push(b':');
            self.value(&value)?;
        }
        self.json.push(b'}');
        Ok(())
    }
}

/// A numpy array as lists, or a sparse matrix or a data frame as an array.
fn converted<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = value.py();
    for name in [intern!(py, "tolist"), intern!(py, "toarray"), intern!(py, "to_numpy")] {
        if let Some(method) = value.getattr_opt(name)? {
            return method.call0().map(Some);
        }
    }
    Ok(None)
}

fn unexpected(found: &Bound<PyAny>, expected: &str) -> PyErr {
    let kind = found.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("found a {kind}, expected {expected}"))
}
