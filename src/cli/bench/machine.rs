//! The machine that figures were measured on.

use std::env::consts::{ARCH, OS};
use std::process::Command;
use std::{env, fmt, fs};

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
            cpu: processor_name().unwrap_or_else(|| "unknown processor".to_owned()),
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

/// Asks as Linux, Windows and macOS each answer, and takes the first reply.
fn processor_name() -> Option<String> {
    let from_proc = || {
        let info = fs::read_to_string("/proc/cpuinfo").ok()?;
        let line = info.lines().find(|line| line.starts_with("model name"))?;
        Some(line.split_once(':')?.1.to_owned())
    };
    let from_sysctl = || {
        let mut sysctl = Command::new("/usr/sbin/sysctl");
        String::from_utf8(sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?.stdout)
            .ok()
    };
    let name =
        from_proc().or_else(|| env::var("PROCESSOR_IDENTIFIER").ok()).or_else(from_sysctl)?;
    Some(name.trim().to_owned()).filter(|name| !name.is_empty())
}
