//! The flags that carry out what the library suggests in words.

use tromino::verify::Fault;
use tromino::{Error, Remedy};

/// The end of a verdict's line, such as ` (try --loose)`. It is empty if no flag would help.
pub fn flags_for(fault: &Fault) -> String {
    let settings = fault.settings().into_iter().map(|setting| setting.to_string());
    let flags: Vec<_> = settings.chain(fault.remedies().iter().filter_map(outline)).collect();
    if flags.is_empty() { String::new() } else { format!(" (try {})", flags.join(" ")) }
}

/// The error's message, and the flags for it. Unlike a verdict's, each is enough on its own.
pub fn describe(error: &Error) -> String {
    let flags_of = |remedy: &Remedy| {
        let flags: Vec<_> = remedy.settings().iter().map(ToString::to_string).collect();
        if flags.is_empty() { outline(remedy) } else { Some(flags.join(" ")) }
    };
    let flags: Vec<_> = error.remedies().iter().filter_map(flags_of).collect();
    if flags.is_empty() {
        error.to_string()
    } else {
        format!("{error} (try {})", flags.join(", or "))
    }
}

/// The words for a remedy that needs more than a flag with a known value.
fn outline(remedy: &Remedy) -> Option<String> {
    let words = match remedy {
        Remedy::SmallerCells => "--cell-size",
        Remedy::Png => "-o board.png",
        Remedy::SeveralCases => "--cases counted, or --cases until-eof",
        Remedy::Checker => "`tromino checker`",
        _ => return None,
    };
    Some(words.to_owned())
}
