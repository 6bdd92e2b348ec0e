//! Running the binary in a scratch folder.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

/// `scripts/test-platforms` names a wrapper that runs the binary under an emulator.
pub const BINARY: &str = match option_env!("TROMINO_EMULATED") {
    Some(wrapper) => wrapper,
    None => env!("CARGO_BIN_EXE_tromino"),
};

pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn listing(&self, folder: &str) -> Vec<String> {
        super::listing(&self.path(folder))
    }

    /// The binary with these arguments, which are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.folder());
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        finish(self.command(arguments), input.as_ref())
    }

    /// Runs a bash script that finds the binary as `tromino`.
    pub fn shell(&self, script: &str) -> Outcome {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let first = Path::new(BINARY).parent().unwrap().to_owned();
        let path =
            std::env::join_paths([first].into_iter().chain(std::env::split_paths(&inherited)))
                .unwrap();
        let mut command = Command::new("bash");
        command.args(["-e", "-c", script]).current_dir(self.folder()).env("PATH", path);
        finish(command, b"")
    }
}

fn finish(command: Command, input: &[u8]) -> Outcome {
    let mut command = assert_cmd::Command::from_std(command);
    // Only so that a hang fails the test instead of stalling it.
    let output = command.write_stdin(input).timeout(Duration::from_secs(300)).output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

impl Outcome {
    /// The output of a run that succeeded with nothing else to say.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (Some(0), ""), "{}", self.stdout);
        self.stdout
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    /// Exit status 2, no output, and one error that holds `words`.
    #[track_caller]
    pub fn refused(self, words: &str) {
        assert_eq!((self.status, self.stdout.as_str()), (Some(2), ""), "{self:#?}");
        assert_eq!(self.stderr.matches("error:").count(), 1, "{self:#?}");
        assert!(self.stderr.contains(words), "no {words:?} in {self:#?}");
    }
}
