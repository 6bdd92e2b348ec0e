//! Checking an `npy` file: a large board by its bands, or each board of a three-dimensional array.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::readings::Answer;
use super::tiling::Tiling;
use super::{Excerpt, Fault, FaultKind, Tally, Verdict, Verifier, bands};
use crate::answers::fault::around;
use crate::answers::read::{Array, MAX_SIDE, PassedOver, Table};
use crate::engine::board::{Area, Cell, TileMark};
use crate::engine::parallel::jobs;
use crate::support::error::Result;
use crate::support::input;
use crate::support::options::Options;

/// A board of up to this size is held whole, and so can be read again to word its fault.
const JOB_BYTES: u64 = 1 << 20;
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
        let counted = &mut super::verifier::Counted { input: &file, options };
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
        Verdict::new(Ok(tiling), PassedOver::default(), base).map(Some)
    }

    /// `input` starts after the `header`. If it is the file at `path`, each thread opens that.
    pub(super) fn verify_layers(
        &self,
        (array, header): (Array, u64),
        input: &mut dyn Read,
        path: Option<&Path>,
        options: &Options,
    ) -> Result<Verdict> {
        let count = array.layers.unwrap_or(1);
        let len = array.board_len();
        let layers = Layers { verifier: self, array, tally: Mutex::default() };
        let file_len = |path: &Path| path.metadata().ok().map(|found| found.len());
        if let Some(path) = path.filter(|path| file_len(path) == array.file_len(header)) {
            let each = (JOB_BYTES / len).max(1);
            let job_count = count.div_ceil(each) as usize;
            let threads = options.threads_for(MAX_THREADS.min(job_count as u128));
            let open = |_| Ok((File::open(path)?, Vec::new()));
            let workers = (0..threads).map(open).collect::<Result<_>>()?;
            let alone = options.clone().with_threads(1);
            jobs::run_numbered(job_count, workers, |(file, bytes): &mut (File, Vec<u8>), job| {
                let boards = job as u64 * each..count.min((job as u64 + 1) * each);
                file.seek(SeekFrom::Start(header + boards.start * len))?;
                bytes.resize(((boards.end - boards.start) * len).min(JOB_BYTES) as usize, 0);
                file.read_exact(bytes)?;
                for (index, head) in boards.clone().zip(bytes.chunks(len.min(JOB_BYTES) as usize)) {
                    layers.check(index, head, file, &alone)?;
                }
                options.advance(((boards.end - boards.start) * len) as usize)
            })?;
        } else {
            let mut input = BufReader::new(input);
            let mut whole = 0;
            while whole < count {
                let head = input::read_head(&mut input, len.min(JOB_BYTES) as usize)?;
                if !layers.check(whole, &head, &mut input, options)? {
                    break;
                }
                whole += 1;
            }
            if whole == count && input::fill(&mut input, &mut [0])? > 0 {
                let detail = "which the header does not count, there are bytes";
                layers.tally().add_invalid(
                    count,
                    0,
                    Some(Fault::new(FaultKind::WrongSize, detail)),
                );
            }
        }
        Ok(layers.tally.into_inner().unwrap_or_else(PoisonError::into_inner).into_verdict())
    }
}

struct Layers<'a> {
    verifier: &'a Verifier,
    array: Array,
    tally: Mutex<Tally>,
}

impl Layers<'_> {
    fn tally(&self) -> std::sync::MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the board that starts with `head` and, if it is large, goes on in `rest`. Returns false
    /// if the data ends first.
    fn check(
        &self,
        index: u64,
        head: &[u8],
        rest: &mut dyn Read,
        options: &Options,
    ) -> Result<bool> {
        let Self { verifier, array, .. } = *self;
        let mut board = rest.take(array.board_len() - head.len() as u64);
        let is_kept = board.limit() == 0;
        let is_first = || self.tally().would_be_first(index);
        if is_kept && verifier.suits_bands(array) {
            if verifier.passes_by_bands(array, &mut &head[..], options)?.is_some() {
                self.tally().add_valid();
                return Ok(true);
            } else if !is_first() {
                self.tally().add_invalid(index, 1, None);
                return Ok(true);
            }
        }

        let mut fault = verifier.fault_in_layer(array, &mut head.chain(&mut board), options)?;
        io::copy(&mut board, &mut io::sink())?;
        if let Some(fault) = fault.as_mut().filter(|_| is_first()) {
            let mut table = Table::default();
            // Of a large board, the table keeps the rows that there are.
            array.layer().read(&mut &head[..], options, &mut table).ok();
            if is_kept {
                verifier.add_remedies(fault, Answer::Cells(&table), options);
            } else {
                verifier.add_likelier_mark(fault, &table);
            }
        }
        let is_whole = board.limit() == 0;
        let boards = if is_whole { 1 } else { array.layers.unwrap_or(1) - index };
        match fault {
            None => self.tally().add_valid(),
            fault => self.tally().add_invalid(index, boards, fault),
        }
        Ok(is_whole)
    }
}
