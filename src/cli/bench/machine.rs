//! The machine that figures were measured on.

use std::env::consts::{ARCH, OS};
use std::fmt;

use crate::cli::os;

pub struct Machine {
    pub cpu: String,
    pub cores: usize,
    pub os: &'static str,
    pub arch: &'static str,
}

impl Machine {
    pub fn this() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            cpu: os::processor_name().as_deref().unwrap_or("unknown processor").trim().to_owned(),
            cores,
            os: OS,
            arch: ARCH,
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cpu, cores, os, arch } = self;
        write!(f, "{cpu}, {cores} cores, {os} {arch}, tromino {}", env!("CARGO_PKG_VERSION"))
    }
}
