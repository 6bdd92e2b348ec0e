//! The way in: which reader an answer goes to, and what else would have made it valid.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::check::SizedGrid;
use super::fault::{Checked, Stop};
use super::find::PassedOver;
use super::labels::Labels;
use super::rules::{Rules, Sizes};
use super::tiling::Tiling;
use super::{Verdict, binary, misfit, text};
use crate::board::{Cell, Size};
use crate::error::{Error, Result};
use crate::format::{Dtype, Format, Layout, MAX_DIGITS, TileMark, npy};
use crate::input;
use crate::options::Options;
use crate::remedy::Remedy;

/// A rejected input of up to this size is tried again under other settings.
const MAX_RETRIED_BYTES: usize = 1 << 20;

/// How an answer is read, and what is asked of it beyond being a tiling.
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    rules: Rules,
    hole: Option<Cell>,
}

impl Verifier {
    /// Detects the format, and takes any 2^k square with its hole anywhere.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format. Only [`Format::Raw`] cannot be detected.
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        self.rules.format = Some(format);
        self
    }

    /// Insists on the hole's place.
    #[must_use]
    pub fn with_hole(self, hole: Cell) -> Self {
        Self { hole: Some(hole), ..self }
    }

    /// Insists on this size. A board whose cell count is a multiple of 3 has no hole.
    #[must_use]
    pub fn with_size(mut self, size: Size) -> Self {
        self.rules.sizes = Sizes::Only(size);
        self
    }

    /// Takes any rectangle.
    #[must_use]
    pub fn with_any_size(mut self) -> Self {
        self.rules.sizes = Sizes::Any;
        self
    }

    /// Reads text whose numbers touch as columns this many characters wide. 0 is no width.
    #[must_use]
    pub fn with_width(mut self, width: usize) -> Self {
        self.rules.width = Some(width).filter(|&width| width > 0);
        self
    }

    /// What the labels are. Colours and shapes may repeat, and a row of them that has no
    /// separators has one character a cell.
    #[must_use]
    pub fn with_tile_mark(mut self, mark: TileMark) -> Self {
        self.rules.mark = mark;
        self
    }

    /// The labels of the four shapes, in place of `1` to `4`; or the only colours that may be used.
    #[must_use]
    pub fn with_alphabet(mut self, letters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.rules.alphabet = Some(letters.into_iter().map(Into::into).collect());
        self
    }

    /// The integer type of a raw array, where its length does not show that.
    #[must_use]
    pub fn with_dtype(mut self, dtype: Dtype) -> Self {
        self.rules.dtype = Some(dtype);
        self
    }

    /// Takes the input, of up to 64 MiB, for all that a program printed, and checks the last block
    /// of lines that has the form of a grid.
    #[must_use]
    pub fn with_loose(mut self, is_loose: bool) -> Self {
        self.rules.is_loose = is_loose;
        self
    }

    /// Reads `input` as far as its first fault.
    ///
    /// A wrong, ragged or cut-off answer is a verdict. An error means that there is none: the
    /// input could not be read, is in no known format, or is wider than k = 18.
    pub fn verify(&self, input: impl Read + Send, options: &Options) -> Result<Verdict> {
        self.verify_sized(input, None, options)
    }

    /// As [`Verifier::verify`]. A `.bin` file that is not text is read as a raw array.
    pub fn verify_path(&self, path: impl AsRef<Path>, options: &Options) -> Result<Verdict> {
        let path = path.as_ref();
        let verify = || {
            let mut file = File::open(path)?;
            let len = file.metadata().ok().filter(|found| found.is_file()).map(|found| found.len());
            let head = input::read_head(&mut file, binary::TELLING_BYTES)?;
            let mut verifier = self.clone();
            if Format::from_path(path) == Format::Raw && binary::may_be_raw(&head) {
                verifier.rules.format.get_or_insert(Format::Raw);
            }
            verifier.verify_sized(head.as_slice().chain(file), len, options)
        };
        verify().map_err(|error| error.on_file("read", path))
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
        let mut rules = self.rules.clone();
        if rules.sizes == Sizes::PowerOfTwo {
            rules.sizes = Sizes::Any;
        }
        let check = || {
            let mut grid = SizedGrid::new(size.cols(), &rules, Labels::default(), None)?;
            let mut codes = Vec::new();
            for row in cells.chunks(size.cols() as usize) {
                options.check_cancelled()?;
                codes.clear();
                for &label in row {
                    codes.push(grid.labels().code_of_integer(label.into())?);
                }
                grid.push(&codes, None)?;
            }
            grid.finish()?.expect_hole_at(self.hole, 0)
        };
        Verdict::new(check(), PassedOver::default())
    }

    fn check_settings(&self) -> Result<()> {
        let Rules { mark, alphabet, format, .. } = &self.rules;
        Layout { tile_mark: Some(*mark), alphabet: alphabet.clone(), ..Layout::new() }.check()?;
        if *mark == TileMark::Shape && self.rules.letters().len() < 4 {
            return Err(Error::setting("there are 4 shapes, so the alphabet needs 4 entries"));
        }
        if *mark != TileMark::Id && *format == Some(Format::Tiles) {
            return Err(Error::setting("a list of tiles has no colours or shapes"));
        }
        Ok(())
    }

    fn verify_sized(
        &self,
        input: impl Read + Send,
        len: Option<u64>,
        options: &Options,
    ) -> Result<Verdict> {
        self.check_settings()?;
        let mut input = Counted { input, options };
        let head = input::read_head(&mut input, MAX_RETRIED_BYTES + 1)?;
        let is_small = head.len() <= MAX_RETRIED_BYTES;
        let mut passed_over = PassedOver::default();
        let mut outcome = match is_small {
            true => self.read(&mut head.as_slice(), len, &mut passed_over, options),
            false => self.read(&mut head.as_slice().chain(input), len, &mut passed_over, options),
        };
        if let Err(Stop::Fault(fault)) = &mut outcome {
            if is_small && let Some(remedies) = self.find_remedies(&head, options) {
                if let Some(Remedy::Width(_)) = remedies.first() {
                    *fault = misfit::run_together(fault.line().unwrap_or(1));
                }
                fault.remedies = remedies;
            } else if self.hole.is_some() {
                // A large grid was tried at any size, but not with its hole.
                fault.remedies.retain(|&remedy| remedy != Remedy::AnySize);
            }
        }
        Verdict::new(outcome, passed_over)
    }

    fn read(
        &self,
        mut input: &mut (dyn Read + Send),
        len: Option<u64>,
        passed_over: &mut PassedOver,
        options: &Options,
    ) -> Checked<Tiling> {
        let magic = input::read_head(&mut input, npy::MAGIC.len())?;
        let input = &mut magic.as_slice().chain(input);
        let tiling = match self.rules.format.or((magic == npy::MAGIC).then_some(Format::Npy)) {
            Some(Format::Npy) => binary::check_npy(input, &self.rules, options),
            Some(Format::Raw) => binary::check_raw(input, len, &self.rules, options),
            _ => text::check(input, &self.rules, passed_over, options),
        };
        tiling?.expect_hole_at(self.hole, 0)
    }

    /// The fewest changes of settings under which `input` is valid, each of which is tried.
    fn find_remedies(&self, input: &[u8], options: &Options) -> Option<Vec<Remedy>> {
        let Rules { sizes, mark, is_loose, .. } = self.rules;
        let mut readings = vec![None];
        readings.extend((2..=MAX_DIGITS).map(|width| Some(Remedy::Width(width))));
        for (other, remedy) in
            [(TileMark::Colour, Remedy::Colours), (TileMark::Shape, Remedy::Shapes)]
        {
            readings.extend((mark != other).then_some(Some(remedy)));
        }
        readings.push(Some(Remedy::Width(1)));
        let any_size = (sizes == Sizes::PowerOfTwo).then_some(Remedy::AnySize);
        let loose = (!is_loose).then_some(Remedy::Loose);
        let mut trials: Vec<Vec<Remedy>> = Vec::new();
        for (size, search) in [(None, None), (any_size, None), (None, loose), (any_size, loose)] {
            for &reading in &readings {
                let trial: Vec<_> = [reading, size, search].into_iter().flatten().collect();
                // Searching is slow, and there are many widths.
                let is_slow = search.is_some() && matches!(reading, Some(Remedy::Width(_)));
                if !trial.is_empty() && !is_slow && !trials.contains(&trial) {
                    trials.push(trial);
                }
            }
        }
        trials.sort_by_key(Vec::len);
        let alone = options.clone().with_threads(1);
        trials.into_iter().find(|trial| {
            let verifier = trial.iter().fold(self.clone(), Self::with_remedy);
            let mut ignored = PassedOver::default();
            verifier.check_settings().is_ok()
                && verifier.read(&mut &*input, None, &mut ignored, &alone).is_ok()
        })
    }

    fn with_remedy(self, remedy: &Remedy) -> Self {
        match *remedy {
            Remedy::Width(width) => self.with_width(width),
            Remedy::Colours => self.with_tile_mark(TileMark::Colour),
            Remedy::Shapes => self.with_tile_mark(TileMark::Shape),
            Remedy::AnySize => self.with_any_size(),
            Remedy::Loose => self.with_loose(true),
            _ => self,
        }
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
