//! A whole answer, kept to be drawn.

use super::{Verdict, Verifier};
use crate::answers::fault::{Excerpt, Stop};
use crate::answers::read::Table;
use crate::engine::board::{Area, Cell};
use crate::support::error::{Error, Result};
use crate::support::options::Options;

/// Drawing a whole answer takes about 100 bytes a cell.
const MAX_WHOLE_CELLS: usize = 1 << 22;

impl Verifier {
    /// All the rows of `answer` that can be read.
    pub(crate) fn whole(&self, answer: &[u8], verdict: &Verdict) -> Result<Excerpt> {
        // A fault that was found under a likelier reading is drawn under that one.
        if let (Some(fault), Some(excerpt)) = (verdict.fault(), verdict.excerpt())
            && excerpt.mark != self.reading.mark
            && let adapted = self.clone().with_remedies(fault)
            && adapted.reading.mark == excerpt.mark
        {
            return adapted.rows_of(answer, verdict);
        }
        self.rows_of(answer, verdict)
    }

    fn rows_of(&self, answer: &[u8], verdict: &Verdict) -> Result<Excerpt> {
        let no_grid = || Error::setting("there is no grid to draw");
        let mut table = Table::default();
        let is_cut_short =
            match self.read_table(answer, &mut table, &Options::new().with_threads(1)) {
                Err(Stop::Error(error)) => return Err(error),
                outcome => outcome.is_err(),
            };
        if table.codes.is_empty() {
            return Err(no_grid());
        }
        let base = self.reading.base;
        let size = table.make_grid(base)?;
        if table.codes.len() > MAX_WHOLE_CELLS {
            return Err(Error::limit(format!("an answer is drawn up to 2048x2048, not {size}")));
        }
        // Of a wrong answer, the check has seen only the rows down to the fault.
        let is_marked = |&code: &u64| table.form.labels.looks_like_a_hole(code);
        let marked = || {
            let mut cells =
                size.area().cells().zip(&table.codes).filter(|(_, code)| is_marked(code));
            match (cells.next(), cells.next()) {
                (Some((cell, _)), None) if !verdict.is_valid() => Some(cell),
                _ => None,
            }
        };
        let required = self.hole.filter(|&hole| {
            size.area().index_of(hole).is_some_and(|index| is_marked(&table.codes[index]))
        });
        let labels = table.codes.iter().map(|&code| table.form.labels.text(code)).collect();
        Ok(Excerpt {
            hole: verdict.hole().or(required).or_else(marked).or_else(|| verdict.excerpt()?.hole),
            mark: self.reading.mark,
            shapes: self.reading.letters(),
            // The tiles of the last row that was read may go on in the next.
            settled: Area::new(0..size.rows() - u64::from(is_cut_short), 0..size.cols()),
            base,
            ..Excerpt::new(size.area(), labels, Cell::default())
        })
    }
}
