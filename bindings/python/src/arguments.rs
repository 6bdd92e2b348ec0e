//! Python's values as the library's. Each error names its keyword.

use std::str::FromStr;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tromino::{Cell, Options, Size};

use crate::errors::Raise;

pub type Object<'py> = Bound<'py, PyAny>;

pub fn whole(value: &Object<'_>, keyword: &str) -> PyResult<u64> {
    value.extract().map_err(|error: PyErr| {
        match error.is_instance_of::<PyOverflowError>(value.py()) {
            true => {
                PyValueError::new_err(format!("{keyword} cannot be negative, or over 2**64 - 1"))
            }
            false => PyTypeError::new_err(format!("{keyword} takes integers, not {value:?}")),
        }
    })
}

pub fn pair(value: &Object<'_>, keyword: &str) -> PyResult<[u64; 2]> {
    match value.extract::<[Object<'_>; 2]>() {
        Ok([first, second]) => Ok([whole(&first, keyword)?, whole(&second, keyword)?]),
        Err(_) => Err(PyTypeError::new_err(format!("{keyword} takes two integers, not {value:?}"))),
    }
}

pub fn cell(value: &Object<'_>, keyword: &str) -> PyResult<Cell> {
    pair(value, keyword).map(|[row, col]| Cell::new(row, col))
}

/// `None` if neither is given.
pub fn size(size: Option<Object<'_>>, k: Option<Object<'_>>) -> PyResult<Option<Size>> {
    let size = match (size, k) {
        (None, None) => return Ok(None),
        (Some(_), Some(_)) => return Err(PyTypeError::new_err("give size or k, not both")),
        (None, Some(k)) => Size::from_k(whole(&k, "k")?.try_into().unwrap_or(u32::MAX)),
        (Some(size), None)
            if size.is_instance_of::<pyo3::types::PyInt>() || size.len().is_err() =>
        {
            whole(&size, "size").map(|side| Size::new(side, side))?
        }
        (Some(size), None) => pair(&size, "size").map(|[rows, cols]| Size::new(rows, cols))?,
    };
    size.map(Some).raise()
}

pub fn options(threads: Option<Object<'_>>) -> PyResult<Options> {
    let threads = threads.map_or(Ok(0), |threads| whole(&threads, "threads"))?;
    Ok(Options::new().with_threads(threads.try_into().unwrap_or(usize::MAX)))
}

/// Keyword arguments, of which `None` means the default.
pub struct Keywords<'py>(pub Bound<'py, PyDict>);

impl<'py> Keywords<'py> {
    pub fn get(&self, keyword: &str) -> PyResult<Option<Object<'py>>> {
        Ok(self.0.get_item(keyword)?.filter(|value| !value.is_none()))
    }

    pub fn is_set(&self, keyword: &str) -> PyResult<bool> {
        self.get(keyword)?.map_or(Ok(false), |value| value.is_truthy())
    }

    pub fn whole(&self, keyword: &str) -> PyResult<Option<u64>> {
        self.get(keyword)?.map(|value| whole(&value, keyword)).transpose()
    }

    pub fn text(&self, keyword: &str) -> PyResult<Option<String>> {
        self.get(keyword)?.map(|value| Ok(value.str()?.to_string())).transpose()
    }

    pub fn parsed<T: FromStr<Err = tromino::Error>>(&self, keyword: &str) -> PyResult<Option<T>> {
        self.text(keyword)?.map(|text| parsed(&text, keyword)).transpose()
    }

    pub fn alphabet(&self) -> PyResult<Option<Vec<String>>> {
        let letters = |alphabet: Object<'py>| {
            alphabet.try_iter()?.map(|letter| Ok(letter?.str()?.to_string())).collect()
        };
        self.get("alphabet")?.map(letters).transpose()
    }
}

pub fn parsed<T: FromStr<Err = tromino::Error>>(text: &str, keyword: &str) -> PyResult<T> {
    text.parse().map_err(|error| PyValueError::new_err(format!("{keyword}={text:?}: {error}")))
}

/// Applies a builder's method, if there is a value for it.
pub fn with<T, V>(builder: T, value: Option<V>, method: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => method(builder, value),
        None => builder,
    }
}
