//! Timing each format: streamed and dropped, or written to a file.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, anyhow};
use tromino::{Format, Options, Output, Writer};

use super::measurement::{self, Experiment, Group, Measurement};
use super::timing::Lap;

/// The size of a plain write, as with `dd bs=256K`.
const PLAIN_WRITE: usize = 256 << 10;
const WRITERS: [Writer; 3] = [Writer::Auto, Writer::Buffered, Writer::Mmap];
/// A small file is written several times in each run, which steadies its time.
const BYTES_PER_RUN: u64 = 64 << 20;
const MOST_FILES_PER_RUN: u64 = 15;

/// Thread counts double from 1, and end with the most.
pub fn thread_counts(most: usize) -> impl Iterator<Item = usize> {
    (0..).map(|doublings| 1 << doublings).take_while(move |&threads| threads < most).chain([most])
}

/// One board in one format.
pub struct Subject {
    format: Format,
    output: Output,
    /// What all its rows have.
    row: Measurement,
}

impl Subject {
    pub fn new(k: u32, format: Format, variant: u64) -> Result<Self> {
        let output = Output::new(measurement::board(k)?.with_variant(variant)?, format);
        let (name, bytes) = (format.to_string(), output.byte_len()? as u64);
        Ok(Self {
            format,
            output,
            row: Measurement { k, name, variant, bytes, ..Measurement::default() },
        })
    }

    pub fn k(&self) -> u32 {
        self.row.k
    }

    pub fn add_stream<'a>(
        &'a self,
        group: &mut Group<'a>,
        experiment: Experiment,
        options: Options,
    ) {
        let row = Measurement { experiment, threads: Some(options.threads()), ..self.row.clone() };
        // The writer gets the sink as a `dyn Write`, and so cannot know that its bytes are unused.
        let stream = |options: &Options| {
            self.output.write_to(black_box(&mut io::sink() as &mut dyn Write), options)
        };
        group.add(row, Box::new(move || Lap::with_effort(&options, stream)));
    }

    /// How many files each run writes. That is fixed, so that the user can be told the total.
    fn files_per_run(&self) -> u64 {
        (BYTES_PER_RUN / self.row.bytes).clamp(1, MOST_FILES_PER_RUN)
    }

    /// What one round of [`Subject::files`] writes.
    pub fn bytes_per_round(&self) -> u64 {
        (WRITERS.len() as u64 + 1) * self.files_per_run() * self.row.bytes
    }

    /// Each writer, and plain writes. Each makes a new file at `path`, which is then removed.
    pub fn files<'a>(
        &'a self,
        path: &'a Path,
        sync: bool,
        options: &Options,
        cancel: &'a AtomicBool,
    ) -> Group<'a> {
        let removed = move |lap| Ok(fs::remove_file(path).map(|()| lap)?);
        let mut group = Group { repeats: Some(self.files_per_run() as usize), ..Group::default() };
        for writer in WRITERS {
            let row = Measurement {
                experiment: Experiment::Files,
                name: if sync { "disk" } else { "cache" }.to_owned(),
                format: Some(self.format),
                writer: Some(writer),
                threads: Some(options.threads()),
                ..self.row.clone()
            };
            let options = options.clone().with_sync(sync).with_writer(writer);
            let write = move |options: &Options| self.output.write_path(path, options);
            group.add(row, Box::new(move || removed(Lap::with_effort(&options, write)?)));
        }
        // Zeros that were stored are real pages, as `dd`'s are, and not one page mapped many times.
        let mut zeros = black_box(vec![1; PLAIN_WRITE]);
        zeros.fill(0);
        group.tasks.push(Box::new(move || {
            let lap = Lap::of(|| write_plainly(path, &zeros, self.row.bytes, sync, cancel));
            removed(lap.map_err(|error| anyhow!("cannot write {}: {error}", path.display()))?)
        }));
        group
    }
}

/// What `dd` does, but for reading its zeros.
fn write_plainly(
    path: &Path,
    zeros: &[u8],
    len: u64,
    sync: bool,
    cancel: &AtomicBool,
) -> io::Result<()> {
    let mut file = File::create(path)?;
    for start in (0..len).step_by(zeros.len()) {
        if cancel.load(Ordering::Relaxed) {
            return Err(io::ErrorKind::Interrupted.into());
        }
        file.write_all(&zeros[..(len - start).min(zeros.len() as u64) as usize])?;
    }
    if sync {
        file.sync_all()?;
        // The writers flush the file's name too, where the system can flush a folder.
        File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all()).ok();
    }
    Ok(())
}
