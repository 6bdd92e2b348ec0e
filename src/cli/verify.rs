//! `tromino verify`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::{Value, json};
use tromino::render::Picture;
use tromino::verify::{Fault, Verdict, Verifier};
use tromino::{Cell, Format, Width};

use super::args::Global;
use super::{ANSWER_IS_NO, BAD_USAGE_OR_IO, console, progress, render};

const EXAMPLES: &str = "\
Any tiling under any distinct labels passes. The exit status is 0 if all are valid, 1 if one is
not, and 2 if one could not be checked.

Examples:
  tromino solve -k 10 -o board.npy && tromino verify board.npy
  tromino solve -k 3 --hole 1,2 | tromino verify - --hole 1,2 --picture checked.png
  tromino solve -k 5 --width 3 | tromino verify - --width 3 --json";

/// Check that a grid or a list of tiles is a tiling
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// The answers to check, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// text, csv, raw, npy or tiles [default: detected, except for raw]
    #[arg(long)]
    format: Option<Format>,
    /// Where the hole must be: row and column, from 0
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    hole: Option<Cell>,
    /// Read numbers that touch as columns of W characters
    #[arg(long, value_name = "W")]
    width: Option<Width>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Draw the grid around its fault, as .png or .svg, or - for the terminal
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,
}

impl Verify {
    pub fn run(self, global: &Global) -> Result<ExitCode> {
        self.check_usage()?;
        let mut status = 0;
        for file in &self.files {
            let verdict = self.verify(file, global);
            self.report(file, &verdict, global)?;
            status = status.max(match &verdict {
                Ok(verdict) if verdict.is_valid() => 0,
                Ok(_) => ANSWER_IS_NO,
                Err(_) => BAD_USAGE_OR_IO,
            });
            if let (Some(path), Ok(verdict)) = (&self.picture, &verdict) {
                draw(verdict, path, global)?;
            }
        }
        Ok(status.into())
    }

    fn check_usage(&self) -> Result<()> {
        if self.files.iter().filter(|file| console::is_dash(file)).count() > 1 {
            bail!("standard input can be read only once: name - once");
        }
        if self.width == Some(Width::Fixed(0)) {
            bail!("a column is at least 1 character wide");
        }
        let Some(picture) = &self.picture else { return Ok(()) };
        if self.files.len() > 1 {
            bail!("--picture draws one grid: name one file");
        }
        console::check_not_input(&self.files[0], picture)?;
        Ok(if console::is_dash(picture) { Ok(()) } else { Picture::check_path(picture) }?)
    }

    fn verify(&self, file: &Path, global: &Global) -> Result<Verdict> {
        let verifier = self.format.into_iter().fold(Verifier::new(), Verifier::with_format);
        let mut verifier = self.hole.into_iter().fold(verifier, Verifier::with_hole);
        if let Some(Width::Fixed(width)) = self.width {
            verifier = verifier.with_width(width);
        }
        let is_typed_live = console::is_dash(file) && io::stdin().is_terminal();
        if is_typed_live && !global.quiet {
            console::note(
                "Paste the grid, then end it with Ctrl-D (on Windows, Ctrl-Z and Enter).",
            );
        }
        let size = || Some(file.metadata().ok().filter(|found| found.is_file())?.len().into());
        progress::show(!global.quiet && !is_typed_live, global.options(), size, |options, _| {
            console::read(file, |input| verifier.verify(input, &options))
        })
    }

    fn report(&self, file: &Path, verdict: &Result<Verdict>, global: &Global) -> Result<()> {
        if let Err(error) = verdict {
            console::error(error);
        }
        if self.json {
            return console::print(format!("{}\n", to_json(file, verdict)));
        }
        let Ok(verdict) = verdict else { return Ok(()) };
        console::print(format!("{}: {verdict}\n", console::input_name(file)))?;
        if let Some(cells) = verdict.fault().and_then(Fault::surroundings).filter(|_| !global.quiet)
        {
            console::note(cells);
        }
        Ok(())
    }
}

fn to_json(file: &Path, verdict: &Result<Verdict>) -> Value {
    let pair = |cell: Cell| [cell.row(), cell.col()];
    let (error, verdict) = (verdict.as_ref().err(), verdict.as_ref().ok());
    let fault = verdict.and_then(Verdict::fault).map(|fault| {
        json!({
            "kind": fault.kind().to_string(),
            "message": fault.to_string(),
            "label": fault.label(),
            "cells": fault.cells().iter().copied().map(pair).collect::<Vec<_>>(),
            "line": fault.line(),
        })
    });
    json!({
        "file": file.to_string_lossy(),
        "valid": verdict.is_some_and(Verdict::is_valid),
        "k": verdict.and_then(Verdict::k),
        "hole": verdict.and_then(Verdict::hole).map(pair),
        "fault": fault,
        "error": error.map(ToString::to_string),
    })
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
