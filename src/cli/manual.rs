//! `tromino completions` and `tromino man`

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::console;

const COMPLETION_EXAMPLES: &str = "\
Examples:
  tromino completions bash > tromino.bash   # source it in ~/.bashrc
  tromino completions zsh > _tromino        # for a folder in $fpath";

const MAN_EXAMPLES: &str = "\
Examples:
  tromino man > tromino.1   # for ~/.local/share/man/man1";

#[derive(Args)]
#[command(after_long_help = COMPLETION_EXAMPLES)]
pub struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut command: Command) -> Result<()> {
        // Straight to standard output, the generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "tromino", &mut script);
        console::print(script)
    }
}

#[derive(Args)]
#[command(after_long_help = MAN_EXAMPLES)]
pub struct Manual;

impl Manual {
    /// One page with a section for each subcommand, where the default refers to a page for each.
    pub fn run(self, command: Command) -> Result<()> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        // clap_mangen drops an empty date, which puts the version in its place.
        let title = format!(".TH TROMINO 1 \"\" \"tromino {}\"\n", env!("CARGO_PKG_VERSION"));
        let man = Man::new(command.clone());
        let mut page = title.into_bytes();
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        let mut sections = Roff::new();
        let mut add = |title: &str, command: &mut Command| {
            let help = command.clone().term_width(72).render_long_help().to_string();
            sections.control("SH", [title]).control("nf", []).text([roman(help)]).control("fi", []);
        };
        add("DESCRIPTION", &mut command);
        for subcommand in command.get_subcommands_mut() {
            add(&format!("TROMINO {}", subcommand.get_name().to_uppercase()), subcommand);
        }
        sections.to_writer(&mut page)?;
        console::print(page)
    }
}
