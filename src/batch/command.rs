//! The command that makes a batch's files.

use super::Batch;
use super::files::Files;
use crate::answers::judge::Dialect;
use crate::engine::format::{Format, Layout};
use crate::support::setting::{Setting, SettingValue};

/// It has only the flags that differ from the defaults, or from the dialect's.
pub(super) fn of(batch: &Batch) -> Option<String> {
    let mut flags = batch.jobs.settings()?;
    let usual = match &batch.dialect {
        Some(dialect) => {
            let usual: Dialect = dialect.name().parse().ok()?;
            let (own, rules) = (&dialect.rules, &usual.rules);
            flags.push(Setting::text("dialect", dialect.name()));
            flags.extend(changed("reads", own.reads, rules.reads));
            flags.extend(changed("base", own.base, rules.base));
            flags.extend(changed("cases", own.cases, rules.cases));
            Batch::for_dialect(batch.jobs.clone(), usual)
        }
        None => Batch::new(batch.jobs.clone(), Format::default()),
    };
    flags.extend(changed("format", batch.style.format, usual.style.format));
    flags.extend(changed("quadrants", batch.quadrants, usual.quadrants));
    flags.extend(changed("numbering", batch.numbering, usual.numbering));
    flags.extend(of_layout(&batch.style.layout, &usual.style.layout)?);
    flags.extend(batch.is_numbered.then(|| Setting::on("numbered")));
    // The dot keeps an ending such as `-x` from being taken for a flag.
    flags.extend(
        batch.answer_extension.iter().map(|it| Setting::text("answer-ext", format!(".{it}"))),
    );
    match &batch.files {
        Files::Boards(groups) => flags.extend(changed("cases-per-file", groups.jobs_per_file, 1)),
        Files::Arrays(groups) => {
            flags.push(Setting::number("boards-per-file", groups.jobs_per_file))
        }
        Files::Parts { count, window } => {
            if let Some(area) = window.clone() {
                flags.push(Setting::new("rows", SettingValue::Range(area.rows)));
                flags.push(Setting::new("cols", SettingValue::Range(area.cols)));
            }
            flags.push(Setting::number("parts", *count));
        }
    }
    let command = if batch.files.are_parts() { "solve" } else { "batch" };
    Some(flags.iter().fold(format!("tromino {command}"), |line, flag| format!("{line} {flag}")))
}

fn changed<T: PartialEq + std::fmt::Display>(
    name: &'static str,
    own: T,
    usual: T,
) -> Option<Setting> {
    (own != usual).then(|| Setting::text(name, own))
}

/// `None` for what only the library can ask for, such as a letter with a comma in it.
fn of_layout(own: &Layout, usual: &Layout) -> Option<impl Iterator<Item = Setting> + use<>> {
    let is_typed_whole = |letter: &String| !letter.contains([',', '，']) && letter.trim() == letter;
    if !own.alphabet.iter().flatten().all(is_typed_whole)
        || own.separator.as_ref().is_some_and(|separator| separator.contains(r"\t"))
        || usual.has_trailing_separator() && !own.has_trailing_separator()
    {
        return None;
    }
    let text = |name, own: &Option<String>, usual| {
        own.as_ref().filter(|_| own != usual).map(|text| Setting::text(name, text))
    };
    let has_own_width = (own.width, own.least_width) != (usual.width, usual.least_width);
    let has_own_letters = (own.marks(), &own.alphabet) != (usual.marks(), &usual.alphabet);
    let letters = own.alphabet.clone().filter(|_| has_own_letters);
    let flags = [
        text("sep", &own.separator, &usual.separator),
        (own.has_trailing_separator() && !usual.has_trailing_separator())
            .then(|| Setting::on("trailing-sep")),
        own.width.filter(|_| has_own_width).map(|width| Setting::text("width", width)),
        changed("align", own.align.unwrap_or_default(), usual.align.unwrap_or_default()),
        text("hole-mark", &own.hole_mark, &usual.hole_mark),
        changed("tile-mark", own.marks(), usual.marks()),
        letters.map(|letters| Setting::new("alphabet", SettingValue::List(letters))),
        own.dtype.map(|dtype| Setting::text("dtype", dtype)),
    ];
    Some(flags.into_iter().flatten())
}
