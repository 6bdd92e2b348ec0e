//! The flags that carry out what the library suggests in words.

use tromino::verify::Fault;
use tromino::{Error, Remedy};

/// Such as ` (try --loose)`, or nothing.
pub fn flags_for(fault: &Fault) -> String {
    let with_letters = |remedy: &Remedy| match remedy {
        Remedy::Alphabet => {
            Some(format!("--alphabet {}", super::text::for_a_shell(&fault.alphabet().join(","))))
        }
        _ => flag(remedy),
    };
    let flags: Vec<_> = fault.remedies().iter().filter_map(with_letters).collect();
    if flags.is_empty() { String::new() } else { format!(" (try {})", flags.join(" ")) }
}

/// The error's message, and the flags for it. Unlike a verdict's, each is enough on its own.
pub fn describe(error: &Error) -> String {
    let flags: Vec<_> = error.remedies().iter().filter_map(flag).collect();
    if flags.is_empty() {
        error.to_string()
    } else {
        format!("{error} (try {})", flags.join(", or "))
    }
}

fn flag(remedy: &Remedy) -> Option<String> {
    let flag = match remedy {
        Remedy::NoHole => "--no-hole",
        Remedy::Exponent(k) => &format!("-k {k}"),
        Remedy::Window => "--rows 0..16 --cols 0..16",
        Remedy::SmallerCells => "--cell-size",
        Remedy::Png => "-o board.png",
        Remedy::ReadExponent => "--reads k",
        Remedy::ReadSide => "--reads n",
        Remedy::Base(base) => &format!("--base {base}"),
        Remedy::SeveralCases => "--cases counted, or --cases until-eof",
        Remedy::Raw => "--format raw",
        Remedy::Loose => "--loose",
        Remedy::AnySize => "-n any",
        Remedy::Width(width) => &format!("--width {width}"),
        Remedy::Colours => "--tile-mark colour",
        Remedy::Shapes => "--tile-mark shape",
        Remedy::Checker => "`tromino checker`",
        Remedy::Tiles => "--format tiles",
        Remedy::Dtype(dtype) => &format!("--dtype {dtype}"),
        _ => return None,
    };
    Some(flag.to_owned())
}
