//! Checking an `npy` file: a large board by its bands, or each board of a three-dimensional array.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::check::Detail;
use super::readings::Answer;
use super::tiling::Tiling;
use super::verifier::Counted;
use super::{Excerpt, Fault, FaultKind, Verdict, Verifier, bands};
use crate::answers::fault::around;
use crate::answers::read::{Array, MAX_SIDE, Sink, Table};
use crate::engine::board::{Area, Cell, TileMark};
use crate::engine::parallel::jobs;
use crate::support::error::Result;
use crate::support::input;
use crate::support::options::Options;
use crate::support::quoting;

/// A board of up to this size is held whole, and so can be read again to word its fault.
const JOB_BYTES: u64 = 1 << 20;
/// Well under what a pipe holds, so that its writer refills it while the boards are checked.
const PIPED_JOB_BYTES: u64 = 16 << 10;
/// This bounds memory: each thread takes up to 5 MiB.
const MAX_THREADS: u128 = 8;
/// The rows and columns that a valid verdict keeps, for a picture.
const EXCERPT: [u64; 2] = [10, 20];

impl Verifier {
    /// Whether [`bands`] can tell if a board of this array passes.
    fn suits_bands(&self, array: Array) -> bool {
        let cols = array.size.cols();
        let sizes = self.reading.sizes;
        self.reading.mark == TileMark::Id
            && array.is_stored_plainly()
            && cols <= MAX_SIDE as u64 / 4
            && sizes.allows_width(cols as usize)
            && sizes.rows_for(cols as usize).is_none_or(|rows| rows == array.size.rows())
    }

    /// `None` unless the next board of `input` is a tiling around the right hole.
    fn passes_by_bands(
        &self,
        array: Array,
        input: &mut (dyn Read + Send),
        options: &Options,
    ) -> Result<Option<bands::Sound>> {
        let sound = bands::check(input, array.size, array.cell_bytes(), options)?;
        Ok(sound.filter(|sound| self.hole.is_none_or(|hole| sound.hole == Some(hole))))
    }

    /// The verdict on a large board in a file, if it is valid and that can be told quickly.
    pub(super) fn valid_array(
        &self,
        (array, header): (Array, u64),
        path: &Path,
        options: &Options,
    ) -> Result<Option<Verdict>> {
        let mut file = File::open(path)?;
        if !self.suits_bands(array) || Some(file.metadata()?.len()) != array.file_len(header) {
            return Ok(None);
        }
        file.seek(SeekFrom::Start(header))?;
        let counted = &mut Counted { input: &file, options };
        let Some(bands::Sound { hole }) = self.passes_by_bands(array, counted, options)? else {
            return Ok(None);
        };

        let size = array.size;
        let focus = hole.unwrap_or_default();
        let area = Area::new(
            around(focus.row, EXCERPT[0], &(0..size.rows())),
            around(focus.col, EXCERPT[1], &(0..size.cols())),
        );
        let mut label_at = |cell: Cell| {
            let before = (cell.row * size.cols() + cell.col) * array.cell_bytes() as u64;
            file.seek(SeekFrom::Start(header + before))?;
            array.read_label(&mut file)
        };
        let labels = area.cells().map(&mut label_at).collect::<io::Result<_>>()?;
        let base = self.reading.base;
        let excerpt = Some(Excerpt { hole, base, ..Excerpt::new(area, labels, focus) });
        let tiling = Tiling { size, hole, hole_label: hole.map(label_at).transpose()?, excerpt };
        Ok(Some(Verdict { base, ..Verdict::of(Ok(Some(tiling))) }))
    }

    /// `input` starts after the `header`. If it is the file at `path`, each thread opens that.
    pub(super) fn verify_layers(
        &self,
        (array, header): (Array, u64),
        input: &mut (dyn Read + Send),
        path: Option<&Path>,
        options: &Options,
    ) -> Result<Verdict> {
        let (count, len) = (array.layers.unwrap_or(1), array.board_len());
        let file_len = |path: &Path| path.metadata().ok().map(|found| found.len());
        let whole_file = path.filter(|path| file_len(path) == array.file_len(header));
        let each = (whole_file.map_or(PIPED_JOB_BYTES, |_| JOB_BYTES) / len).max(1);
        let boards_of = |job: u64| job * each..count.min((job + 1) * each);
        let job_count = count.div_ceil(each);
        let tally = Mutex::default();
        let layers =
            Layers { verifier: self, array, tally, options: options.clone().with_threads(1) };
        if let Some(path) = whole_file {
            let threads = options.threads_for(MAX_THREADS.min(job_count.into()));
            let open = |_| Ok((File::open(path)?, Vec::new()));
            let workers = (0..threads).map(open).collect::<Result<_>>()?;
            let work = |(file, bytes): &mut (File, _), job: usize| {
                let boards = boards_of(job as u64);
                file.seek(SeekFrom::Start(header + boards.start * len))?;
                layers.check_all(boards, &mut Counted { input: file, options }, bytes).map(drop)
            };
            jobs::run_numbered(job_count as usize, workers, work)?;
        } else {
            let (mut job, mut bytes) = (0, Vec::new());
            while job < job_count && layers.check_all(boards_of(job), input, &mut bytes)? {
                job += 1;
            }
            if job == job_count && input::fill(input, &mut [0])? > 0 {
                let detail = format!(
                    "the header counts {}, but more bytes follow the last",
                    quoting::counted(count, "board")
                );
                layers.blame(count, Fault::new(FaultKind::WrongSize, detail));
            }
        }
        let Tally { valid, first_fault } = std::mem::take(&mut *layers.tally());
        let outcome = first_fault.map_or(Ok(None), |(_, fault)| Err(fault));
        Ok(Verdict { boards: Some((valid, count)), ..Verdict::of(outcome) })
    }
}

/// The outcomes of an array's boards, which may come in any order.
#[derive(Default)]
struct Tally {
    valid: u64,
    first_fault: Option<(u64, Box<Fault>)>,
}

struct Layers<'a> {
    verifier: &'a Verifier,
    array: Array,
    tally: Mutex<Tally>,
    options: Options,
}

impl Layers<'_> {
    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn blame(&self, index: u64, fault: Box<Fault>) {
        let first = &mut self.tally().first_fault;
        *first = first.take().filter(|(first, _)| *first < index).or(Some((index, fault)));
    }

    /// Checks the next `boards` of `input`: several that fit in `bytes`, or one that only starts
    /// there. Returns false if the data ends first.
    fn check_all(
        &self,
        boards: Range<u64>,
        input: &mut dyn Read,
        bytes: &mut Vec<u8>,
    ) -> Result<bool> {
        let (len, kept) = (self.array.board_len(), self.array.board_len().min(JOB_BYTES));
        bytes.resize(((boards.end - boards.start) * kept) as usize, 0);
        let filled = input::fill(input, bytes)?;
        let mut heads = bytes[..filled].chunks(kept as usize);
        let mut valid = 0;
        let mut is_whole = true;
        for index in boards {
            let head = heads.next().unwrap_or_default();
            let mut rest = input.take(len - head.len() as u64);
            valid += u64::from(self.is_valid(index, head, &mut rest)?);
            io::copy(&mut rest, &mut io::sink())?;
            is_whole = rest.limit() == 0;
            if !is_whole {
                break;
            }
        }
        self.tally().valid += valid;
        Ok(is_whole)
    }

    /// Checks the board that starts with `head` and, if it is large, goes on in `rest`.
    fn is_valid(&self, index: u64, head: &[u8], rest: &mut dyn Read) -> Result<bool> {
        let Self { verifier, array, ref options, .. } = *self;
        let is_kept = head.len() as u64 == array.board_len();
        let read = |check: &mut dyn Sink, _: &mut _| {
            array.layer().read(&mut head.chain(rest), options, check)
        };
        // Only the first fault is shown, so no other need be worded.
        let is_first = || self.tally().first_fault.as_ref().is_none_or(|(first, _)| index < *first);
        if is_kept && verifier.suits_bands(array) {
            let passes = verifier.passes_by_bands(array, &mut &head[..], options)?.is_some();
            if passes || !is_first() {
                return Ok(passes);
            }
        }
        match verifier.judge(Detail::Brief, read)?.outcome {
            Ok(_) => return Ok(true),
            Err(mut fault) if is_first() => {
                let mut table = Table::default();
                // Of a large board, the table keeps the rows that there are.
                array.layer().read(&mut &head[..], options, &mut table).ok();
                if is_kept {
                    verifier.add_remedies(&mut fault, Answer::Cells(&table), options);
                } else {
                    verifier.add_likelier_mark(&mut fault, &table);
                }
                self.blame(index, fault.within(format_args!("the board of index {index}")));
            }
            Err(_) => {}
        }
        Ok(false)
    }
}
