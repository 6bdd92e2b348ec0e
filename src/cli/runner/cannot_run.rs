//! What is said of a command that cannot be run as it was typed.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::program::find_program;
use super::workplace::is_installed;
use crate::cli::text;

/// Refuses the words of one command that were given without quotes, as in `python3 mine.py`.
pub fn check_quoted(commands: &[String]) -> Result<()> {
    let [first, second, ..] = commands else { return Ok(()) };
    let (program, argument) = (Path::new(first), Path::new(second));
    let may_be_an_interpreter = find_program(program)
        .is_some_and(|found| program.components().count() == 1 || is_installed(&found));
    let second_program = second.split(' ').next().and_then(|word| find_program(word.as_ref()));
    let is_no_command = second_program.is_none() && find_program(argument).is_none()
        || argument.is_file() && way_to_run(argument).is_some();
    if may_be_an_interpreter && is_no_command || second.starts_with('-') {
        let words = commands.iter().map(|word| text::for_a_shell(word));
        let line = text::for_a_shell(&Vec::from_iter(words).join(" "));
        bail!("each argument is a command of its own: quote a command of several words, as {line}");
    }
    Ok(())
}

/// The error for a program that did not start. If `name` is a file, it says how to run that.
pub(super) fn error(name: &OsStr, error: &io::Error) -> anyhow::Error {
    let path = Path::new(name);
    let shown = text::printable(&name.to_string_lossy());
    if !path.is_file() {
        return anyhow!("cannot run {shown}: {error}");
    }
    let remedy = match way_to_run(path) {
        Some(way) => format!("it is source code, so {way}"),
        None if path.components().count() == 1 => {
            let local = text::for_a_shell(&format!("./{shown}"));
            format!("a program in this folder is named with its path, as {local}")
        }
        None if error.kind() == io::ErrorKind::PermissionDenied => {
            format!("{error}; `chmod +x {}` lets a program run", text::for_a_shell(&shown))
        }
        None => format!("{error}; the file is there, so it may be made for another system"),
    };
    anyhow!("cannot run {shown}: {remedy}")
}

/// `None` unless `path` is named like source code.
fn way_to_run(path: &Path) -> Option<String> {
    let file = text::for_a_shell(&path.to_string_lossy());
    let through =
        |interpreter| format!("name {}", text::for_a_shell(&format!("{interpreter} {file}")));
    let compiled =
        |compiler| format!("compile it with `{compiler} {file} -o a.out` and name ./a.out");
    Some(match path.extension()?.to_ascii_lowercase().to_str()? {
        "py" => through("python3"),
        "js" => through("node"),
        "java" => through("java"),
        "sh" => through("sh"),
        "c" => compiled("gcc"),
        "cpp" | "cc" | "cxx" => compiled("g++"),
        "rs" => compiled("rustc"),
        _ => return None,
    })
}
