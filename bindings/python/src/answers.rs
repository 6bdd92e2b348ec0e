//! What `tromino.verify` and `tromino.explain` call.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;

use numpy::PyReadonlyArray1;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tromino::explain::Sample;
use tromino::render::Picture;
use tromino::verify::Verifier;
use tromino::{Cell, Setting};

use crate::arguments::{self, Keywords, with};
use crate::errors::{self, Raise};
use crate::{interrupt, tiling};

/// Checking this many bytes takes a few milliseconds at most.
const FEW_BYTES: usize = 1 << 16;

#[derive(FromPyObject)]
pub enum Answer<'py> {
    /// Some bytes, and then an array's, which are not copied.
    Bytes(Vec<u8>, PyReadonlyArray1<'py, u8>),
    File(PathBuf),
}

#[derive(FromPyObject)]
pub enum Checked<'py> {
    ToRead(Answer<'py>),
    Labels(Vec<Vec<String>>),
}

/// Returns the verdict as text and as JSON, the cells around its fault, and a picture of those.
#[pyfunction]
pub fn verify(
    answer: Checked<'_>,
    given: Bound<'_, PyDict>,
) -> PyResult<(String, String, Option<String>, Option<String>)> {
    let py = given.py();
    let given = Keywords(given);
    let verifier = verifier(&given)?;
    let options = arguments::options(given.get("threads")?)?;
    let verdict = match &answer {
        Checked::Labels(rows) => {
            let is_quick = rows.iter().map(Vec::len).sum::<usize>() <= FEW_BYTES;
            interrupt::run(py, is_quick, options, |options| verifier.verify_rows(rows, options))
        }
        Checked::ToRead(Answer::Bytes(head, rest)) => {
            let rest = rest.as_slice()?;
            interrupt::run(py, head.len() + rest.len() <= FEW_BYTES, options, |options| {
                verifier.verify(head.as_slice().chain(rest), options)
            })
        }
        Checked::ToRead(Answer::File(path)) => {
            interrupt::run(py, false, options, |options| match path.is_dir() {
                true => tromino::batch::verify(path, options),
                false => verifier.verify_path(path, options),
            })
        }
    }?;
    let fault = verdict.fault();
    let advice =
        errors::advice(py, &fault.map(|fault| fault.settings()).unwrap_or_default(), ", ")?;
    let picture = fault.and_then(|_| Picture::of_verdict(&verdict));
    Ok((
        format!("{verdict}{advice}"),
        verdict.to_json(&advice).to_string(),
        fault.and_then(|fault| fault.surroundings()),
        picture.map(|picture| tiling::svg(picture.with_labels(true))).transpose()?,
    ))
}

fn verifier(given: &Keywords<'_>) -> PyResult<Verifier> {
    let base = given.whole("base")?.unwrap_or(0);
    let mut verifier = Verifier::new().with_base(base).raise()?.with_loose(given.is_set("loose")?);
    if given.is_set("any_size")? {
        verifier = verifier.with_any_size();
    }
    if let Some(hole) = given.get("hole")? {
        let [Some(row), Some(col)] = arguments::pair(&hole, "hole")?.map(|at| at.checked_sub(base))
        else {
            return Err(PyValueError::new_err(
                "with base=1, the hole's row and column count from 1",
            ));
        };
        verifier = verifier.with_hole(Cell::new(row, col));
    }
    let width = match given.whole("width")? {
        Some(0) => return Err(PyValueError::new_err("width is at least 1")),
        width => width.map(|width| width.try_into().unwrap_or(usize::MAX)),
    };
    verifier = with(verifier, width, Verifier::with_width);
    verifier =
        with(verifier, arguments::size(given.get("size")?, given.get("k")?)?, Verifier::with_size);
    verifier = with(verifier, given.parsed("mark")?, Verifier::with_tile_mark);
    verifier = with(verifier, given.alphabet()?, Verifier::with_alphabet);
    verifier = with(verifier, given.parsed("format")?, Verifier::with_format);
    Ok(with(verifier, given.parsed("dtype")?, Verifier::with_dtype))
}

/// The text, the command, its keywords and the differences.
type Explained<'py> = (String, Option<String>, Bound<'py, PyDict>, Vec<String>);

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    answer: Answer<'_>,
    expected: Option<Answer<'_>>,
    loose: bool,
) -> PyResult<Explained<'py>> {
    let answer = open(answer)?;
    let expected = expected.map(open).transpose()?;
    let read = move |input| if loose { Sample::read_loose(input) } else { Sample::read(input) };
    let (text, command, settings, differences) = interrupt::run_or_abandon(py, move || {
        let sample = read(answer)?;
        if let Some(expected) = expected {
            let difference = sample.compare(&read(expected)?);
            let fault = sample.fault().map(|fault| format!(", and no tiling: {fault}"));
            let same = format!("the same bytes{}", fault.unwrap_or_default());
            let text = difference.as_ref().map_or(same, ToString::to_string);
            return Ok((text, None, Vec::<Setting>::new(), Vec::from_iter(difference)));
        }
        let found = sample.explain()?;
        let fault = sample.fault().map(|fault| format!("This is no tiling: {fault}\n"));
        let text = format!("{}{found}", fault.unwrap_or_default());
        let command = found.command().to_owned();
        Ok((text, Some(command), found.settings().to_vec(), found.differences().to_vec()))
    })?;
    let differences = differences.iter().map(ToString::to_string).collect();
    Ok((text, command, errors::keywords(py, &settings)?, differences))
}

fn open(answer: Answer<'_>) -> PyResult<Box<dyn Read + Send>> {
    Ok(match answer {
        Answer::Bytes(head, rest) => Box::new(Cursor::new([&head, rest.as_slice()?].concat())),
        Answer::File(path) => Box::new(File::open(path)?),
    })
}
