//! The checker as one C++ file, for judges that take no other program.

use std::fmt::Write;

use super::tokens::Spelling;
use super::{Outcome, Protocol};
use crate::answers::judge::{Dialect, Frame, Reads};
use crate::support::error::Result;

const TEMPLATE: &str = include_str!("template.cpp");
/// The template compiles as it stands, with one dialect's settings between these lines.
const START: &str = "// The dialect and the protocol.";
const END: &str = "// The rest is the same for all.";

impl Dialect {
    /// One C++11 file that needs only the standard library, and that judges as
    /// [`Statement::check`](crate::judge::Statement::check).
    pub fn cpp_checker(&self, protocol: Protocol) -> Result<String> {
        let rules = &self.rules;
        let spelling = Spelling::of(&self.style.layout)?;
        let letters: Vec<_> = spelling.letters.iter().map(|letter| literal(letter)).collect();
        let outcomes = [Outcome::Accepted, Outcome::Wrong, Outcome::Unreadable, Outcome::Failed];
        let statuses = outcomes.map(|outcome| protocol.status(outcome).to_string());
        // The template's enums have the names of ours.
        let answer = match rules.tile_line {
            Some(fields) => format!("{fields:?}"),
            None => format!("{:?}", spelling.mark),
        };
        let heading = if let Frame::Numbered(text) = rules.frame { text } else { "" };
        let settings = [
            format!("Protocol kProtocol = Protocol::{protocol:?}"),
            format!("int kExitStatus[] = {{{}}}", statuses.join(", ")),
            format!("Cases kCases = Cases::{:?}", rules.cases),
            format!("bool kCasesShareSize = {}", rules.shares_size),
            format!("bool kSizeIsExponent = {}", rules.reads == Reads::K),
            format!("Axes kAxes = Axes::{:?}", rules.axes),
            format!("int kBase = {}", rules.base),
            format!("int kOwnListBase = {}", self.style.line.base),
            format!("Answer kAnswer = Answer::{answer}"),
            format!("bool kSaysYesOrNo = {}", self.may_say_no()),
            format!("std::string kHeading = {}", literal(heading)),
            format!("std::string kSeparator = {}", literal(&spelling.separator)),
            format!("std::string kHoleMark = {}", literal(&spelling.hole_mark)),
            format!("std::vector<std::string> kLetters = {{{}}}", letters.join(", ")),
            format!("bool kNumbersMayTouch = {}", spelling.width.is_some()),
            format!("size_t kWidth = {}", spelling.width.unwrap_or(0)),
            format!("bool kWidthIsAutomatic = {}", spelling.is_width_automatic),
        ];
        let settings = settings.map(|setting| format!("const {setting};\n")).concat();
        let (before, rest) = TEMPLATE.split_once(START).expect("the template has its start");
        let (_, after) = rest.split_once(END).expect("the template has its end");
        Ok(format!(
            "{before}// The {} dialect, under the {protocol} protocol.\n{settings}{END}{after}",
            rules.name
        ))
    }
}

/// Anything but a letter, a digit or a harmless sign is an octal escape, which no text can break
/// out of. That includes `?`, which may start a trigraph.
fn literal(text: &str) -> String {
    let mut literal = String::new();
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() || b" -+*#@:.,".contains(&byte) {
            literal.push(byte.into());
        } else {
            write!(literal, "\\{byte:03o}").ok();
        }
    }
    if text.contains('\0') {
        format!("std::string(\"{literal}\", {})", text.len())
    } else {
        format!("\"{literal}\"")
    }
}
