//! The way in: what is asked of an answer, and where it is read from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::check::Check;
use super::tiling::Tiling;
use super::{Checked, Fault, Stop, Verdict};
use crate::answers::read::{self, Array, Form, PassedOver, Reading, Sink, Sizes};
use crate::engine::board::{Cell, Problem, Size};
use crate::engine::format::{Dtype, Format, Layout, Style, TileMark};
use crate::support::error::{Error, Result, with_file};
use crate::support::input;
use crate::support::options::Options;

/// A rejected input of up to this size is tried again under other settings.
const MAX_RETRIED_BYTES: usize = 1 << 20;

/// How an answer is read, and what is asked of it beyond being a tiling.
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    pub(crate) reading: Reading,
    pub(super) hole: Option<Cell>,
}

impl Verifier {
    /// Detects the format, and takes any 2^k square with its hole anywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Insists on that size and hole, in the format and the tile marks of `style`.
    pub(crate) fn for_problem(problem: Problem, style: &Style) -> Self {
        let verifier = Self::new()
            .with_format(style.format)
            .with_size(problem.size)
            .with_tile_mark(style.layout.marks());
        Self { hole: problem.hole(), ..verifier }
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

    /// Takes the input, of up to 64 MiB, for all that a program printed, and checks the last block
    /// of lines that has the form of a grid.
    #[must_use]
    pub fn with_loose(mut self, is_loose: bool) -> Self {
        self.reading.is_loose = is_loose;
        self
    }

    /// Takes up all of a fault's [remedies](Fault::remedies).
    #[must_use]
    pub fn with_remedies(mut self, fault: &Fault) -> Self {
        self.reading = self.reading.changed(fault.remedies());
        if fault.alphabet().is_empty() { self } else { self.with_alphabet(fault.alphabet()) }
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
            verifier.verify_file(
                &mut head.as_slice().chain(file),
                Some(path).filter(|path| path.is_file()),
                options,
            )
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
        let check = || {
            let reading = self.reading.changed(&[crate::support::remedy::Remedy::AnySize]);
            let form = Form { size: Some(size), ..Form::new(Format::Raw, size.cols(), None) };
            let mut check = Check::new(form, &reading, self.hole, false)?;
            for row in cells.chunks(size.cols() as usize) {
                options.check_cancelled()?;
                let codes = row.iter().map(|&label| check.labels().code_of_integer(label.into()));
                let codes: Result<Vec<_>> = codes.collect();
                check.push(&codes?, None)?;
            }
            check.finish(false)?.expect_hole_at(self.hole, reading.base)
        };
        Verdict::new(check(), PassedOver::default(), self.reading.base)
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
        if may_be_npy && let Some(stack @ (_, header)) = Array::stack_in(&head) {
            return self.verify_stack(
                stack,
                &mut head[header as usize..].chain(rest),
                path,
                options,
            );
        }
        let mut passed_over = PassedOver::default();
        let outcome = self.check(&mut head.as_slice().chain(rest), len, &mut passed_over, options);
        let mut verdict = Verdict::new(outcome, passed_over, self.reading.base)?;
        if let Err(fault) = &mut verdict.outcome {
            self.add_hints(fault, &head, is_all, len, options);
        }
        Ok(verdict)
    }

    pub(super) fn check(
        &self,
        input: &mut (dyn Read + Send),
        len: Option<u64>,
        passed_over: &mut PassedOver,
        options: &Options,
    ) -> Checked<Tiling> {
        let start = |form| Check::new(form, &self.reading, self.hole, false);
        read::read(input, len, &self.reading, passed_over, options, start)?
            .expect_hole_at(self.hole, self.reading.base)
    }

    /// The fault of one of a batch's files, with no hints.
    pub(crate) fn fault_in_file(
        &self,
        mut file: File,
        options: &Options,
    ) -> Result<Option<Box<Fault>>> {
        let len = file.metadata()?.len();
        let start = |form| Check::new(form, &self.reading, self.hole, true);
        let tiling = read::read(
            &mut file,
            Some(len),
            &self.reading,
            &mut PassedOver::default(),
            options,
            start,
        );
        self.fault_of(tiling)
    }

    pub(super) fn fault_in_layer(
        &self,
        mut stack: Array,
        board: &mut dyn Read,
        options: &Options,
    ) -> Result<Option<Box<Fault>>> {
        stack.layers = None;
        self.fault_of(
            stack.read(board, options, |form| Check::new(form, &self.reading, self.hole, true)),
        )
    }

    fn fault_of(&self, tiling: Checked<Tiling>) -> Result<Option<Box<Fault>>> {
        let tiling = tiling.and_then(|tiling| tiling.expect_hole_at(self.hole, self.reading.base));
        tiling.err().map(Stop::into_fault).transpose()
    }
}

/// Reports progress in the input's own bytes, before any decoding.
struct Counted<'a, R> {
    input: R,
    options: &'a Options,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&len| self.options.count(len))
    }
}
