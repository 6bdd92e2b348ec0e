//! The text of `--input` or `--args`, with names in braces for a case's numbers.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use tromino::{Cell, Size};

use crate::cli::{os, text};

const HOLE_NAMES: [&str; 3] = ["{row}", "{col}", "{row-from-bottom}"];
const SIZE_NAMES: [&str; 4] = ["{k}", "{n}", "{rows}", "{cols}"];

/// Prints as it was typed.
#[derive(Clone)]
pub struct Template(String);

/// What the names stand for in one case.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub size: Size,
    pub hole: Option<Cell>,
    pub base: u64,
}

impl Template {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains(name)
    }

    pub fn names_the_hole(&self) -> bool {
        HOLE_NAMES.iter().any(|name| self.has(name))
    }

    /// As lines of input. `\n`, `\t` and `\\` are escapes.
    pub fn to_input(&self, numbers: Numbers) -> Result<String> {
        let unescape = |part: &str| part.replace(r"\n", "\n").replace(r"\t", "\t");
        let parts: Vec<_> = self.0.split(r"\\").map(unescape).collect();
        let mut input = numbers.fill(&parts.join(r"\"))?;
        if !input.ends_with('\n') {
            input.push('\n');
        }
        Ok(input)
    }

    /// As words of a command.
    pub fn to_arguments(&self, numbers: Numbers) -> Result<Vec<String>> {
        let words =
            os::split_command(&self.0).ok_or_else(|| anyhow!("--args has an open quote"))?;
        words.iter().map(|word| numbers.fill(word)).collect()
    }
}

impl Numbers {
    fn fill(self, text: &str) -> Result<String> {
        let mut filled = text.to_owned();
        for name in SIZE_NAMES.into_iter().chain(HOLE_NAMES) {
            if filled.contains(name) {
                filled = filled.replace(name, &self.value_of(name)?.to_string());
            }
        }
        Ok(filled)
    }

    fn value_of(self, name: &str) -> Result<u64> {
        let Self { size, hole, base } = self;
        let value = match name {
            "{k}" => size.k().map(u64::from),
            "{n}" => (size.rows() == size.cols()).then_some(size.rows()),
            "{rows}" => Some(size.rows()),
            "{cols}" => Some(size.cols()),
            "{row}" => hole.map(|hole| hole.row() + base),
            "{col}" => hole.map(|hole| hole.col() + base),
            _ => hole.map(|hole| size.rows() - 1 - hole.row() + base),
        };
        value.ok_or_else(|| anyhow!("a {size} board has no {name}: use {{rows}} and {{cols}}"))
    }
}

impl FromStr for Template {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> Result<Self> {
        let known = [&SIZE_NAMES[..], &HOLE_NAMES].concat();
        let words = typed.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        // Other braces, such as those of JSON, are the program's own.
        let is_name = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
        for word in words.filter(is_name) {
            let name = format!("{{{word}}}");
            if !known.contains(&name.as_str()) {
                bail!("{} is not one of the names {}", text::printable(&name), known.join(", "));
            }
        }
        Ok(Self(typed.to_owned()))
    }
}

impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace('\n', r"\n"))
    }
}
