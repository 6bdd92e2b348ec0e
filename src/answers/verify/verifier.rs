//! The way in: what is asked of an answer, and where it is read from.

use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use super::check::{Check, Detail};
use super::readings::{Answer, MAX_RETRIED_BYTES};
use super::{Checked, Fault, FaultKind, Remedy, Verdict};
use crate::answers::read::{self, Array, Form, PassedOver, Reader, Reading, Sink, Sizes, Table};
use crate::engine::board::{Cell, Problem, Size};
use crate::engine::format::{Dtype, Format, Layout, Style, TileMark};
use crate::support::error::{Error, Result, with_file};
use crate::support::input;
use crate::support::options::Options;
use crate::support::quoting::counted;

/// How an answer is read, and what is asked of it beyond being a tiling.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Verifier {
    pub(in crate::answers) reading: Reading,
    pub(in crate::answers) hole: Option<Cell>,
}

impl Verifier {
    /// Detects the format, and takes any 2^k square with its hole anywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Insists on that size and hole, in the format and the tile marks of `style`.
    pub(crate) fn for_problem(problem: Problem, style: &Style) -> Self {
        let reading = Reading {
            format: Some(style.format),
            sizes: Sizes::Only(problem.size),
            mark: style.layout.marks(),
            dtype: Some(style.dtype(problem.size)),
            ..Reading::default()
        };
        Self { reading, hole: problem.hole() }
    }

    /// Reads this format. Only [`Format::Raw`] cannot be detected.
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        self.reading.format = Some(format);
        self
    }

    /// Insists on the hole's place.
    #[must_use]
    pub fn with_hole(self, hole: Cell) -> Self {
        Self { hole: Some(hole), ..self }
    }

    /// Counts the rows and columns of a list of tiles, and of messages, from `base`, which is 0 or
    /// 1. A [`Cell`] always counts from 0.
    pub fn with_base(mut self, base: u64) -> Result<Self> {
        self.reading.base = input::checked_base(base)?;
        Ok(self)
    }

    /// Insists on this size. A board whose cell count is a multiple of 3 has no hole.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        self.reading.sizes = Sizes::Only(size);
        self
    }

    /// Takes any rectangle.
    #[must_use]
    pub fn with_any_size(mut self) -> Self {
        self.reading.sizes = Sizes::Any;
        self
    }

    /// Reads text whose numbers touch as columns this many characters wide. 0 is no width.
    #[must_use]
    pub fn with_width(mut self, width: usize) -> Self {
        self.reading.width = Some(width).filter(|&width| width > 0);
        self
    }

    /// What the labels are. Colours and shapes may repeat, and a row of them that has no
    /// separators has one character a cell.
    #[must_use]
    pub fn with_tile_mark(mut self, mark: TileMark) -> Self {
        self.reading.mark = mark;
        self
    }

    /// The labels of the four shapes, in place of `1` to `4`; or the only colours that may be used.
    #[must_use]
    pub fn with_alphabet(mut self, letters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.reading.alphabet = Some(letters.into_iter().map(Into::into).collect());
        self
    }

    /// The integer type of a raw array, where its length does not show that.
    #[must_use]
    pub fn with_dtype(mut self, dtype: Dtype) -> Self {
        self.reading.dtype = Some(dtype);
        self
    }

    /// Takes the input, of up to 64 MiB, for all that a program printed, and checks the last board in
    /// it.
    #[must_use]
    pub fn with_loose(mut self, is_loose: bool) -> Self {
        self.reading.is_loose = is_loose;
        self
    }

    /// Takes up all of a fault's [settings](Fault::settings).
    #[must_use]
    pub fn with_remedies(self, fault: &Fault) -> Self {
        Self { reading: self.reading.changed(&fault.remedies), ..self }
    }

    /// Reads `input` as far as its first fault.
    ///
    /// A wrong, ragged or cut-off answer is a verdict. An error means that there is none: the
    /// input could not be read, is in no known format, or is wider than k = 18. Of a
    /// three-dimensional `npy`, every board is checked.
    pub fn verify(&self, mut input: impl Read + Send, options: &Options) -> Result<Verdict> {
        self.verify_file(&mut input, None, options)
    }

    /// As [`Verifier::verify`]. A `.bin` file that is not text is read as a raw array.
    pub fn verify_path(&self, path: impl AsRef<Path>, options: &Options) -> Result<Verdict> {
        let path = path.as_ref();
        with_file("read", path, || {
            let mut file = File::open(path)?;
            let head = input::read_head(&mut file, 1024)?;
            let mut verifier = self.clone();
            if Format::from_path(path) == Format::Raw && read::may_be_raw(&head) {
                verifier.reading.format.get_or_insert(Format::Raw);
            }
            let regular = Some(path).filter(|path| path.is_file());
            verifier.verify_file(&mut head.as_slice().chain(file), regular, options)
        })
    }

    /// Checks the labels of a board of `size`, in row-major order.
    ///
    /// ```
    /// use tromino::{Options, Size, verify::Verifier};
    ///
    /// let cells = [1, 1, 2, 1, 2, 2];
    /// let verdict = Verifier::new().verify_cells(&cells, Size::new(2, 3)?, &Options::new())?;
    /// assert_eq!(verdict.to_string(), "valid: 2x3, 2 tiles, no hole");
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn verify_cells<T: Copy + Into<i128>>(
        &self,
        cells: &[T],
        size: Size,
        options: &Options,
    ) -> Result<Verdict> {
        self.check_settings()?;
        if cells.len() as u128 != size.area().cell_count() {
            return Err(Error::setting(format!(
                "the slice has {} cells, which is not {size}",
                cells.len()
            )));
        }
        self.for_data().judge(Detail::Full, |check, _| {
            check.start(Form::of_data(size))?;
            for row in cells.chunks(size.cols() as usize) {
                options.check_cancelled()?;
                let codes = row.iter().map(|&label| check.labels().code_of_integer(label.into()));
                let codes: Result<Vec<_>> = codes.collect();
                check.push(&codes?, None)?;
            }
            check.finish(false).map(drop)
        })
    }

    /// Checks rows of labels that are not text to be read: each string is one label as it stands, even
    /// if it is empty or has spaces in it. As with [`Verifier::verify_cells`], any size passes unless
    /// one is asked for.
    ///
    /// ```
    /// use tromino::{Options, verify::Verifier};
    ///
    /// let rows = [["a b", "a b"], ["", "a b"]].map(|row| row.map(String::from).to_vec());
    /// assert!(Verifier::new().verify_rows(&rows, &Options::new())?.is_valid());
    /// # Ok::<(), tromino::Error>(())
    /// ```
    pub fn verify_rows(&self, rows: &[Vec<String>], options: &Options) -> Result<Verdict> {
        self.check_settings()?;
        let verifier = self.for_data();
        let table = match table_of(rows, options) {
            Ok(table) => table,
            Err(stop) => return stop.into_fault().map(|fault| Verdict::of(Err(fault))),
        };
        let mut verdict = verifier.judge(Detail::Full, |check, _| table.feed(check))?;
        if let Err(fault) = &mut verdict.outcome {
            verifier.add_remedies(fault, Answer::Cells(&table), options);
        }
        Ok(verdict)
    }

    /// Cells that come as data have a shape of their own, which need not be a 2^k square.
    fn for_data(&self) -> Self {
        Self { reading: self.reading.changed(&[Remedy::AnySize]), hole: self.hole }
    }

    pub(super) fn check_settings(&self) -> Result<()> {
        let Reading { mark, alphabet, format, .. } = &self.reading;
        Layout { tile_mark: Some(*mark), alphabet: alphabet.clone(), ..Layout::new() }.check()?;
        if *mark == TileMark::Shape && self.reading.letters().len() < 4 {
            return Err(Error::setting("there are 4 shapes, so the alphabet needs 4 entries"));
        }
        if *mark != TileMark::Id && *format == Some(Format::Tiles) {
            return Err(Error::setting("a list of tiles has no colours or shapes"));
        }
        Ok(())
    }

    /// `path` is that of the input, if it is a regular file.
    fn verify_file(
        &self,
        input: &mut (dyn Read + Send),
        path: Option<&Path>,
        options: &Options,
    ) -> Result<Verdict> {
        self.check_settings()?;
        let len = path.and_then(|path| path.metadata().ok()).map(|found| found.len());
        let mut input = Counted { input, options };
        let head = input::read_head(&mut input, MAX_RETRIED_BYTES + 1)?;
        let is_all = head.len() <= MAX_RETRIED_BYTES;
        // A terminal would wait for a second end of input.
        let rest = input.take(if is_all { 0 } else { u64::MAX });
        let may_be_npy = self.reading.format.is_none_or(|format| format == Format::Npy);
        if may_be_npy && let Some(stored @ (array, header)) = Array::starting(&head) {
            if array.layers.is_some() {
                let layers = &mut head[header as usize..].chain(rest);
                return self.verify_layers(stored, layers, path, options);
            }
            if let Some(path) = path.filter(|_| !is_all)
                && let Some(verdict) = self.valid_array(stored, path, options)?
            {
                return Ok(verdict);
            }
        }
        let mut verdict =
            self.check(&mut head.as_slice().chain(rest), len, Detail::Full, options)?;
        if let Err(fault) = &mut verdict.outcome {
            self.add_hints(fault, &head, len, options);
        }
        Ok(verdict)
    }

    /// The one way to a verdict. `feed` gives the check its rows, and finishes it.
    pub(super) fn judge(
        &self,
        detail: Detail,
        feed: impl FnOnce(&mut dyn Sink, &mut PassedOver) -> Checked,
    ) -> Result<Verdict> {
        let base = self.reading.base;
        let mut check = Check::new(&self.reading, self.hole, detail);
        let mut passed_over = PassedOver::default();
        let tiling = feed(&mut check, &mut passed_over).and_then(|()| {
            let tiling =
                check.tiling.expect("the answer was finished").expect_hole_at(self.hole, base)?;
            passed_over.check_has_no_row_of(tiling.hole_label.as_deref()).map(|()| tiling)
        });
        let outcome = match tiling {
            Ok(tiling) => Ok(Some(tiling)),
            Err(stop) => Err(stop.into_fault()?),
        };
        Ok(Verdict { passed_over, base, ..Verdict::of(outcome) })
    }

    /// The verdict on an input of `len` bytes, with no hints.
    pub(super) fn check(
        &self,
        input: &mut (dyn Read + Send),
        len: Option<u64>,
        detail: Detail,
        options: &Options,
    ) -> Result<Verdict> {
        let reading = &self.reading;
        self.judge(detail, |checker, passed_over| {
            Reader { reading, options, checker, keeper: None, passed_over }.read(input, len)
        })
    }

    pub(in crate::answers) fn check_table(&self, table: &Table) -> Result<Verdict> {
        self.judge(Detail::Brief, |check, _| table.feed(check))
    }

    /// Reads an answer into `table`, which after a failure has the rows that came before it.
    pub(in crate::answers) fn read_table(
        &self,
        mut bytes: &[u8],
        table: &mut Table,
        options: &Options,
    ) -> Checked {
        let (reading, len) = (&self.reading, Some(bytes.len() as u64));
        let checker = &mut Check::new(reading, None, Detail::Brief);
        let passed_over = &mut PassedOver::default();
        Reader { reading, options, checker, keeper: Some(table), passed_over }.read(&mut bytes, len)
    }

    /// The lines of each board that a search finds in `text`, and whether it is a tiling.
    pub(in crate::answers) fn boards_in(
        &self,
        text: &[u8],
        options: &Options,
    ) -> Checked<Vec<(RangeInclusive<u64>, bool)>> {
        let reading = &self.reading;
        let checker = &mut Check::new(reading, None, Detail::Brief);
        let passed_over = &mut PassedOver::default();
        Reader { reading, options, checker, keeper: None, passed_over }.boards_in(text)
    }

    /// The fault of one of a batch's boards, with no hints.
    pub(crate) fn fault_in(
        &self,
        board: &mut (dyn Read + Send),
        options: &Options,
    ) -> Result<Option<Box<Fault>>> {
        Ok(self.check(board, None, Detail::Brief, options)?.outcome.err())
    }
}

fn table_of(rows: &[Vec<String>], options: &Options) -> Checked<Table> {
    let cols = rows.first().map_or(0, Vec::len);
    if let Some(index) = rows.iter().position(|row| row.len() != cols) {
        let detail = format!(
            "row {index} has {}, where row 0 has {cols}",
            counted(rows[index].len(), "label")
        );
        return Err(Fault::new(FaultKind::Ragged, detail).into());
    }
    if cols == 0 {
        return Err(Fault::new(FaultKind::CutOff, "the input is empty").into());
    }
    let mut table = Table::default();
    table.start(Form::of_data(Size::new(rows.len() as u64, cols as u64)?))?;
    for row in rows {
        options.check_cancelled()?;
        for label in row {
            table.codes.push(table.form.labels.code_as_it_is(label)?);
        }
    }
    Ok(table)
}

/// Reports progress in the input's own bytes, before any decoding.
pub(super) struct Counted<'a, R> {
    pub(super) input: R,
    pub(super) options: &'a Options,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&len| self.options.count(len))
    }
}
