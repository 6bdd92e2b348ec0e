//! `tromino verify`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::{Value, json};
use tromino::render::Picture;
use tromino::verify::{Fault, Verdict, Verifier};
use tromino::{Cell, Dtype, Format, Options, Shard, Size, TileMark, Width};

use super::args::{Global, IfGiven, letters};
use super::values::{self, named};
use super::{ANSWER_IS_NO, BAD_USAGE_OR_IO, console, progress, render, resume, text};

const EXAMPLES: &str = "\
Any tiling under any distinct labels passes. The exit status is 0 if all are valid, 1 if one is
not, and 2 if one could not be checked.

Examples:
  tromino solve -k 10 -o board.npy && tromino verify -k 10 board.npy
  tromino solve -k 3 --hole 1,2 | tromino verify -k 3 --hole 1,2 --picture checked.png
  tromino solve -k 5 --width 3 | tromino verify -k 5 --width 3 --json
  tromino solve -n 5x8 --tile-mark colour | tromino verify -n any --tile-mark colour
  printf 'Enter k: 1 1\\n1 0\\nDone\\n' | tromino verify -k 1 --loose
  tromino batch -k 1-6 --edge-holes --dialect chessboard --out-dir data && tromino verify data
  tromino solve -k 3 --hole 1,2 -o a.txt && tromino verify -k 3 --hole 2,3 --base 1 --csv a.txt";

/// `None` for any size.
#[derive(Clone)]
struct AnySize(Option<Size>);

fn parse_size(text: &str) -> tromino::Result<AnySize> {
    Ok(AnySize(if text.eq_ignore_ascii_case("any") { None } else { Some(text.parse()?) }))
}

#[derive(Args)]
#[command(after_long_help = EXAMPLES)]
pub struct Verify {
    /// What to check: answers, arrays of boards, batch folders, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// The board must be 2^K by 2^K [default: any K]
    #[arg(short, value_name = "K", allow_negative_numbers = true, value_parser = values::k)]
    k: Option<u32>,
    /// The board must be N by N, or R by C; or may be any rectangle
    #[arg(short = 'n', long, value_name = "N|RxC|any", conflicts_with = "k")]
    #[arg(value_parser = parse_size)]
    size: Option<AnySize>,
    /// The input is all that a program printed; its last grid is checked, or else its list of tiles
    #[arg(long)]
    loose: bool,
    /// What the labels are; colours and shapes may repeat [default: id]
    #[arg(long, value_name = "MARK", value_parser = named!(TileMark))]
    tile_mark: Option<TileMark>,
    /// The letters of the four shapes, or the only colours that are allowed [default: 1,2,3,4, or any]
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    alphabet: Option<String>,
    /// How the answer is written [default: detected, and raw for .bin]
    #[arg(long, value_parser = named!(Format))]
    format: Option<Format>,
    /// The integer type of a raw array [default: from its length]
    #[arg(long, value_name = "TYPE", value_parser = named!(Dtype))]
    dtype: Option<Dtype>,
    /// Where the hole must be: row and column
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    hole: Option<Cell>,
    /// The number of the first row and column, in --hole, lists of tiles and messages
    #[arg(long, value_name = "0|1", default_value = "0")]
    base: u64,
    /// Read numbers that touch as columns of W characters
    #[arg(long, value_name = "W")]
    width: Option<Width>,
    /// Check only part I of N of a folder's files
    #[arg(long, value_name = "I/N", hide_short_help = true)]
    shard: Option<Shard>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Print a header, and a row of CSV for each file
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Draw the grid around its fault, as .png or .svg, or - for the terminal
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl Verify {
    pub fn run(mut self, global: &Global) -> Result<ExitCode> {
        self.files = super::os::expand_wildcards(self.files);
        let verifier = self.verifier()?;
        self.check_usage(&verifier)?;
        let mut status = 0;
        let mut valid = 0;
        let mut table = vec![["file", "valid", "size", "fault", "verdict"].map(Into::into).into()];
        for file in &self.files {
            let finding = verify(&verifier, file, self.shard, global);
            self.report(file, &finding, global)?;
            table.extend(self.csv.then(|| to_fields(file, &finding).into()));
            let verdict = finding.map(|finding| finding.verdict);
            valid += usize::from(verdict.as_ref().is_ok_and(Verdict::is_valid));
            status = status.max(match &verdict {
                Ok(verdict) if verdict.is_valid() => 0,
                Ok(_) => ANSWER_IS_NO,
                Err(_) => BAD_USAGE_OR_IO,
            });
            if let (Some(path), Ok(verdict)) = (&self.picture, &verdict) {
                draw(verdict, path, global)?;
            }
        }
        if self.csv {
            console::print(text::csv_table(&table))?;
        }
        if self.files.len() > 1 && !global.quiet {
            console::note(format_args!("{valid} of {} valid", self.files.len()));
        }
        Ok(status.into())
    }

    fn check_usage(&self, verifier: &Verifier) -> Result<()> {
        if self.files.iter().filter(|file| console::is_dash(file)).count() > 1 {
            bail!("standard input can be read only once: name - once");
        }
        if self.width == Some(Width::Fixed(0)) {
            bail!("a column is at least 1 character wide");
        }
        if *verifier != Verifier::new() && self.files.iter().any(|file| file.is_dir()) {
            bail!(
                "a batch's folder is checked by its own settings: drop the flags, or name its files"
            );
        }
        if let Some(file) = self.files.iter().find(|file| self.shard.is_some() && !file.is_dir()) {
            bail!("--shard checks a share of a folder, and {} is none", console::input_name(file));
        }
        let Some(picture) = &self.picture else { return Ok(()) };
        if self.files.len() > 1 {
            bail!("--picture draws one grid: name one file");
        }
        console::check_not_input(&self.files[0], picture)?;
        if !console::is_dash(picture) {
            Picture::check_path(picture)?;
        }
        Ok(())
    }

    fn verifier(&self) -> Result<Verifier> {
        let mut verifier = Verifier::new()
            .with_base(self.base)?
            .with_loose(self.loose)
            .if_given(self.tile_mark, Verifier::with_tile_mark)
            .if_given(self.alphabet.as_deref().map(letters), Verifier::with_alphabet)
            .if_given(self.format, Verifier::with_format)
            .if_given(self.dtype, Verifier::with_dtype);
        verifier = match (self.k, &self.size) {
            (Some(k), _) => verifier.with_size(Size::from_k(k)?),
            (_, Some(AnySize(Some(size)))) => verifier.with_size(*size),
            (_, Some(AnySize(None))) => verifier.with_any_size(),
            _ => verifier,
        };
        if let Some(hole) = self.hole {
            let [Some(row), Some(col)] =
                [hole.row(), hole.col()].map(|at| at.checked_sub(self.base))
            else {
                bail!(
                    "the hole {hole} is off the board: with --base 1, rows and columns count from 1"
                );
            };
            verifier = verifier.with_hole(Cell::new(row, col));
        }
        if let Some(Width::Fixed(width)) = self.width {
            verifier = verifier.with_width(width);
        }
        Ok(verifier)
    }

    fn report(&self, file: &Path, finding: &Result<Finding>, global: &Global) -> Result<()> {
        if let Err(error) = finding {
            console::error(error);
        }
        if self.json {
            return console::print(text::json_line(&to_json(file, finding)));
        }
        let (Ok(Finding { verdict, advice }), false) = (finding, self.csv) else { return Ok(()) };
        console::print(format!("{}: {verdict}{advice}\n", console::input_name(file)))?;
        if !global.quiet
            && let Some(cells) = verdict.fault().and_then(Fault::surroundings)
        {
            console::note(cells);
        }
        Ok(())
    }
}

/// Checks a batch's folder by its own settings, and anything else by `verifier`.
fn verify(
    verifier: &Verifier,
    file: &Path,
    shard: Option<Shard>,
    global: &Global,
) -> Result<Finding> {
    let is_typed_live = console::is_dash(file) && io::stdin().is_terminal();
    if is_typed_live && !global.quiet {
        console::note("Paste the grid, then end it with Ctrl-D (on Windows, Ctrl-Z and Enter).");
    }
    let is_folder = !console::is_dash(file) && file.is_dir();
    let batch = is_folder.then(|| resume::batch_in(file, shard.unwrap_or_default())).transpose()?;
    let total = |options: &Options| match &batch {
        Some(batch) => batch.byte_len_with(options).ok(),
        None => Some(file.metadata().ok().filter(|found| found.is_file())?.len().into()),
    };
    let check = |options: &Options, _: &_| match &batch {
        Some(batch) => batch.verify(file, options),
        None if console::is_dash(file) => verifier.verify(io::stdin(), options),
        None => verifier.verify_path(file, options),
    };
    let verdict = progress::show(!global.quiet && !is_typed_live, global.options(), total, check)
        .map_err(|error| console::input_error(file, error))?;
    let advice = match (verdict.fault(), batch) {
        (None, _) => String::new(),
        (Some(fault), None) => console::advice(&[fault.settings()]),
        (_, Some(batch)) if batch.can_run() => {
            format!("; to mend it: {}", resume::command_for(file, shard))
        }
        _ => "; to mend it, run its own command with its table and --resume".to_owned(),
    };
    Ok(Finding { verdict, advice })
}

struct Finding {
    verdict: Verdict,
    /// The end of its line, which says what to do next.
    advice: String,
}

fn to_fields(file: &Path, finding: &Result<Finding>) -> [String; 5] {
    let file = file.to_string_lossy().into_owned();
    let Ok(Finding { verdict, advice }) = finding else {
        let error = finding.as_ref().err().map(ToString::to_string).unwrap_or_default();
        return [file, "false".to_owned(), String::new(), "error".to_owned(), error];
    };
    let size = verdict.size().map(|size| size.to_string()).unwrap_or_default();
    let kind = verdict.fault().map(|fault| fault.kind().to_string()).unwrap_or_default();
    [file, verdict.is_valid().to_string(), size, kind, format!("{verdict}{advice}")]
}

fn to_json(file: &Path, finding: &Result<Finding>) -> Value {
    let mut object = match finding {
        Ok(Finding { verdict, advice }) => verdict.to_json(advice),
        Err(_) => json!({ "valid": false, "k": null, "hole": null, "fault": null }),
    };
    object["file"] = json!(file.to_string_lossy());
    object["error"] = json!(finding.as_ref().err().map(ToString::to_string));
    object
}

fn draw(verdict: &Verdict, path: &Path, global: &Global) -> Result<()> {
    let Some(picture) = Picture::of_verdict(verdict) else {
        console::warning("no picture was drawn: that needs a grid whose rows can be read");
        return Ok(());
    };
    let picture = picture.with_labels(true);
    if !console::is_dash(path) {
        return render::save(&picture, path, global.options());
    }
    let too_large = |_| anyhow!("the grid is too large for the terminal: draw a .png or .svg");
    console::print_coloured(&render::as_text(picture).map_err(too_large)?)
}
