//! The machine that figures were measured on.

use std::env::consts::{ARCH, OS};
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use super::statistics::median;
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

/// How quick this core is just now, in bytes a second of a fixed loop that is none of the library's.
///
/// A neighbour on the same physical core can nearly halve a virtual machine's speed for seconds, and
/// so for a whole benchmark. The loop keeps the core as busy as our kernels do, and slows as much.
pub fn speed() -> f64 {
    const PASSES: usize = 32;
    let mut words = [1_u32; 4096];
    let try_once = |_| {
        let start = Instant::now();
        for _ in 0..PASSES {
            for word in black_box(&mut words) {
                *word = word.wrapping_add(*word >> 3) ^ *word << 5;
            }
        }
        (PASSES * size_of_val(&words)) as f64 / start.elapsed().as_secs_f64().max(1e-9)
    };
    median((0..9).map(try_once).collect())
}
