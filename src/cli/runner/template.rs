//! The text of `--input` or `--args`, with names in braces for a case's numbers.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, anyhow, bail};
use tromino::{Cell, Size};

use crate::cli::{os, text};

type Name = (&'static str, fn(Numbers) -> Option<u64>);

/// Each name, and its value in a case that has one. The last three are the hole's.
const NAMES: [Name; 7] = [
    ("{k}", |case| case.size.k().map(u64::from)),
    ("{n}", |case| Some(case.size.rows()).filter(|&rows| rows == case.size.cols())),
    ("{rows}", |case| Some(case.size.rows())),
    ("{cols}", |case| Some(case.size.cols())),
    ("{row}", |case| Some(case.hole?.row() + case.base)),
    ("{col}", |case| Some(case.hole?.col() + case.base)),
    ("{row-from-bottom}", |case| Some(case.size.rows() - 1 - case.hole?.row() + case.base)),
];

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
        NAMES[4..].iter().any(|(name, _)| self.has(name))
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
        for (name, value_in) in NAMES.into_iter().filter(|(name, _)| text.contains(name)) {
            let Some(value) = value_in(self) else {
                bail!("a {} board has no {name}: use {{rows}} and {{cols}}", self.size);
            };
            filled = filled.replace(name, &value.to_string());
        }
        Ok(filled)
    }
}

impl FromStr for Template {
    type Err = anyhow::Error;

    fn from_str(typed: &str) -> Result<Self> {
        let known = NAMES.map(|(name, _)| name);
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
