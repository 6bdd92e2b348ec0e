//! The library's errors as exceptions, and its settings as keywords.

use std::io;

use pyo3::exceptions::{PyIndexError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tromino::{Error, Setting, SettingValue};

/// The same on Linux, macOS and Windows.
const ENOSPC: i32 = 28;

pub trait Raise<T> {
    fn raise(self) -> PyResult<T>;

    fn raise_index_error(self) -> PyResult<T>;
}

impl<T> Raise<T> for tromino::Result<T> {
    fn raise(self) -> PyResult<T> {
        self.map_err(|error| {
            Python::attach(|py| exception(py, error).unwrap_or_else(|other| other))
        })
    }

    fn raise_index_error(self) -> PyResult<T> {
        self.map_err(|error| PyIndexError::new_err(error.to_string()))
    }
}

fn exception(py: Python<'_>, error: Error) -> PyResult<PyErr> {
    let message = error.to_string();
    Ok(match &error {
        Error::NoSpace { .. } => PyOSError::new_err((ENOSPC, message)),
        Error::File { source, .. } | Error::Io(source) => match source.raw_os_error() {
            // From the number, Python picks a subclass such as `FileNotFoundError`.
            Some(number) if cfg!(unix) => PyOSError::new_err((number, message)),
            _ => io::Error::new(source.kind(), message).into(),
        },
        Error::OffBoard { .. } => PyValueError::new_err(format!("the hole {message}")),
        _ => PyValueError::new_err(message + &advice(py, &error.remedies().concat(), ", or ")?),
    })
}

/// Such as ` (try loose=True)`, or nothing.
pub fn advice(py: Python<'_>, settings: &[Setting], joint: &str) -> PyResult<String> {
    let spelt = |(keyword, value)| format!("{keyword}={value:?}");
    let words: Vec<_> = keywords(py, settings)?.into_iter().map(spelt).collect();
    Ok(if words.is_empty() { String::new() } else { format!(" (try {})", words.join(joint)) })
}

pub fn keywords<'py>(py: Python<'py>, settings: &[Setting]) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for setting in settings {
        let keyword = setting.name().replace("tile-mark", "mark").replace('-', "_");
        match (&*keyword, setting.value()) {
            ("no_hole", _) => keywords.set_item("hole", py.None()),
            // To NumPy, `u8` is eight bytes.
            ("dtype", SettingValue::Text(name)) => {
                keywords.set_item(keyword, name.replace('u', "uint"))
            }
            (_, SettingValue::On) => keywords.set_item(keyword, true),
            (_, SettingValue::Number(number)) => keywords.set_item(keyword, number),
            (_, SettingValue::Pair(first, second)) => keywords.set_item(keyword, (first, second)),
            (_, SettingValue::Text(text)) => keywords.set_item(keyword, text),
            (_, SettingValue::List(letters)) => keywords.set_item(keyword, letters),
            _ => Ok(()),
        }?;
    }
    Ok(keywords)
}
