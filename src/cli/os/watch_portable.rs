//! Only Linux tells which files have changed. Elsewhere there is no watch, and each file is asked.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;

pub enum Watch {}

impl Watch {
    pub fn new() -> Option<Self> {
        None
    }

    pub fn start<'a>(self, _: impl Iterator<Item = &'a Path>) -> Option<Self> {
        match self {}
    }

    pub fn changed_names(&self) -> Option<HashSet<OsString>> {
        match *self {}
    }
}
