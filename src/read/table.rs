//! A whole answer in memory.

use std::convert::Infallible;

use super::{Form, Labels, Misfit, PassedOver, Reading, Sink, Stop};
use crate::error::Error;
use crate::format::Format;
use crate::options::Options;

pub(crate) struct Table {
    pub(crate) form: Form,
    /// Row after row. A tile that has no ID gets its number in the list.
    pub(crate) codes: Vec<u64>,
    /// The line of each row, from 1, if it is text.
    pub(crate) lines: Vec<u32>,
    pub(crate) passed_over: PassedOver,
}

impl Table {
    pub(crate) fn read(mut bytes: &[u8], reading: &Reading) -> Result<Self, Stop<Infallible>> {
        let (mut passed_over, len) = (PassedOver::default(), Some(bytes.len() as u64));
        let start = |form| {
            Ok(Self { form, codes: Vec::new(), lines: Vec::new(), passed_over: Default::default() })
        };
        let options = Options::new().with_threads(1);
        let table = super::read(&mut bytes, len, reading, &mut passed_over, &options, start)?;
        Ok(Self { passed_over, ..table })
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.codes.chunks(self.form.cols as usize)
    }
}

impl Sink for Table {
    type Output = Self;
    type Reason = Infallible;

    fn labels(&mut self) -> &mut Labels {
        &mut self.form.labels
    }

    fn push(&mut self, row: &[u64], line: Option<u64>) -> Result<(), Stop<Infallible>> {
        if self.form.cols == 1 && !self.codes.is_empty() {
            return Err(Error::setting("there is no grid here, but one column").into());
        }
        let room = self.codes.try_reserve(row.len() + 1).and(self.lines.try_reserve(1));
        room.map_err(|_| Error::limit("out of memory: a whole answer takes 8 bytes a cell"))?;
        self.lines.extend(line.map(|line| line as u32));
        if self.form.format == Format::Tiles && row.len() < self.form.cols as usize {
            self.codes.push(self.lines.len() as u64);
        }
        self.codes.extend(row);
        Ok(())
    }

    fn interrupt(&mut self, misfit: Misfit) -> Stop<Infallible> {
        misfit.into()
    }

    fn finish(mut self, _is_unended: bool) -> Result<Self, Stop<Infallible>> {
        if let Some(size) = self.form.size.filter(|_| self.form.is_transposed) {
            let stored = |row, col| self.codes[(col * size.rows() + row) as usize];
            self.codes = size.area().cells().map(|cell| stored(cell.row, cell.col)).collect();
            (self.form.cols, self.form.is_transposed) = (size.cols(), false);
        }
        Ok(self)
    }
}
