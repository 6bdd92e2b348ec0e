//! The machine that figures were measured on.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::path::Path;

use serde_json::{Value, json};

use crate::cli::os;

pub struct Machine {
    pub cpu: String,
    pub cores: usize,
    /// The load average of the minute before the runs.
    load: Option<f64>,
    /// Set if a folder is measured, though its kind may not be known.
    file_system: Option<Option<String>>,
}

impl Machine {
    pub fn this(folder: Option<&Path>) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            cpu: os::processor_name().as_deref().unwrap_or("unknown processor").trim().to_owned(),
            cores,
            load: os::load_average(),
            file_system: folder.map(os::file_system_of),
        }
    }

    pub fn to_json(&self) -> Value {
        let mut object = json!({
            "cpu": self.cpu,
            "cores": self.cores,
            "os": OS,
            "arch": ARCH,
            "kernel": os::kernel_release(),
            "load": self.load,
        });
        if let Some(file_system) = &self.file_system {
            object["file_system"] = json!(file_system);
        }
        object
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} cores, {OS} {ARCH}, ", self.cpu, self.cores)?;
        self.file_system.iter().flatten().try_for_each(|name| write!(f, "{name}, "))?;
        write!(f, "tromino {}", env!("CARGO_PKG_VERSION"))
    }
}
