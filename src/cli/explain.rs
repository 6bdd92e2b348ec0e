//! `tromino explain`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Args;
use tromino::explain::Sample;

use super::{ANSWER_IS_NO, console};

const EXAMPLES: &str = "\
With one file, the exit status is 0 if the command is exact. With two, it is 0 if their bytes are
the same. Otherwise it is 1.

Examples:
  printf '  1 -1\\n  1  1\\n' > sample.out && tromino explain sample.out
  tromino solve -k 1 --hole 0,1 | tromino explain - sample.out || test $? = 1";

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Explain {
    /// An answer, or - for standard input
    file: PathBuf,
    /// The answer that the judge expects
    expected: Option<PathBuf>,
    /// Each input is all that a program printed; only the lines of its last grid count
    #[arg(long)]
    loose: bool,
}

impl Explain {
    pub fn run(self) -> Result<ExitCode> {
        if console::is_dash(&self.file) && self.expected.as_deref().is_some_and(console::is_dash) {
            bail!("standard input can be read only once: name - once");
        }
        let sample = self.read(&self.file)?;
        let is_exact = if let Some(expected) = &self.expected {
            let difference = sample.compare(&self.read(expected)?);
            let same = match sample.fault() {
                Some(fault) => format!("the same bytes, and no tiling: {fault}"),
                None => "the same bytes".to_owned(),
            };
            console::print(difference.as_ref().map_or(same, ToString::to_string) + "\n")?;
            difference.is_none()
        } else {
            if let Some(fault) = sample.fault() {
                console::print(format!("This is no tiling: {fault}\n"))?;
            }
            let explanation =
                sample.explain().map_err(|error| console::input_error(&self.file, error))?;
            console::print(format!("{explanation}\n"))?;
            explanation.is_exact()
        };
        Ok(if is_exact { ExitCode::SUCCESS } else { ANSWER_IS_NO.into() })
    }

    fn read(&self, path: &Path) -> Result<Sample> {
        console::read(path, |input| {
            if self.loose { Sample::read_loose(input) } else { Sample::read(input) }
        })
    }
}
