//! The machine that figures were measured on.

use std::env::consts::{ARCH, OS};
use std::path::Path;

use serde_json::{Value, json};

use crate::cli::{os, text};

/// This machine, as the JSON has it, with the file system of any `folder` that is measured.
pub fn this(folder: Option<&Path>) -> Value {
    let mut machine = json!({
        "cpu": os::processor_name().as_deref().unwrap_or("unknown processor").trim(),
        "cores": std::thread::available_parallelism().map_or(1, usize::from),
        "os": OS,
        "arch": ARCH,
        "kernel": os::kernel_release(),
        "load": os::load_average(),
    });
    if let Some(folder) = folder {
        machine["file_system"] = json!(os::file_system_of(folder));
    }
    machine
}

/// Its processor and its cores, if the JSON has those.
pub fn processor(machine: &Value) -> Option<String> {
    let (cpu, cores) = machine["cpu"].as_str().zip(machine["cores"].as_u64())?;
    Some(format!("{} with {cores} cores", text::printable(cpu)))
}

/// The line above the tables and the chart.
pub fn title(machine: &Value) -> String {
    let cpu = machine["cpu"].as_str().unwrap_or_default();
    let disk = machine["file_system"].as_str().map(|name| format!("{name}, ")).unwrap_or_default();
    let version = env!("CARGO_PKG_VERSION");
    format!("{cpu}, {} cores, {OS} {ARCH}, {disk}tromino {version}", machine["cores"])
}
