//! Someone's answer: its verdict and its cells.

use serde_json::{Value, json};
use tromino::render::Picture;
use tromino::verify::Verifier;
use tromino::{Error, Options, Setting, SettingValue};
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::{PAINTS, sides};

/// A checked answer.
#[wasm_bindgen(getter_with_clone)]
pub struct Checked {
    /// The verdict's JSON, with its remedy and the size of what is drawn; or else a `refusal`.
    pub report: String,
    /// Of each cell, in row-major order.
    pub paints: Vec<u8>,
    /// Of each cell likewise, a line each.
    pub labels: String,
}

#[wasm_bindgen]
impl Board {
    /// If `is_strict`, the answer must have this board's size and hole. If `takes_remedy`, it is
    /// read the way that its fault suggests.
    pub fn check(
        &self,
        answer: &[u8],
        tile_mark: &str,
        is_loose: bool,
        is_strict: bool,
        takes_remedy: bool,
    ) -> Result<Checked, JsError> {
        let wanted = is_strict.then(|| self.tiling()).transpose()?;
        let mut verifier = Verifier::new().with_loose(is_loose).with_tile_mark(tile_mark.parse()?);
        if let Some(board) = wanted {
            verifier = verifier.with_size(board.size());
        }
        if let Some(hole) = wanted.and_then(|board| board.hole()) {
            verifier = verifier.with_hole(hole);
        }
        Ok(check(answer, verifier, takes_remedy).unwrap_or_else(|error| {
            let refusal = if matches!(error, Error::Limit { .. }) { "limit" } else { "unreadable" };
            let report = json!({ "refusal": refusal }).to_string();
            Checked { report, paints: Vec::new(), labels: String::new() }
        }))
    }
}

fn check(answer: &[u8], given: Verifier, takes_remedy: bool) -> tromino::Result<Checked> {
    let options = Options::new().with_threads(1);
    let mut verifier = given;
    let mut remedy = Value::Null;
    if let Some((adapted, settings)) = verifier.adapted_to(answer, &options) {
        let changes: Value = settings.iter().map(describe).collect();
        remedy =
            json!({"changes": changes, "passes": adapted.verify(answer, &options)?.is_valid()});
        if takes_remedy {
            verifier = adapted;
        }
    }
    let verdict = verifier.verify(answer, &options)?;

    let mut paints = Vec::new();
    let mut labels = String::new();
    let picture = Picture::of_answer(answer, &verifier, &verdict);
    for (paint, label) in picture.iter().flat_map(Picture::cells) {
        paints.push(PAINTS.iter().position(|&known| known == paint).unwrap_or(0) as u8);
        labels.extend([&label, "\n"]);
    }
    let mut report = verdict.to_json("");
    report["size"] = json!(verdict.size().map(sides));
    report["remedy"] = remedy;
    report["drawn"] = json!(picture.as_ref().ok().map(|picture| sides(picture.size())));
    report["isTooLargeToDraw"] = json!(matches!(picture, Err(Error::Limit { .. })));
    Ok(Checked { report: report.to_string(), paints, labels })
}

fn describe(setting: &Setting) -> Value {
    let value = match setting.value() {
        SettingValue::Number(number) => number.to_string(),
        SettingValue::Text(text) => text.clone(),
        SettingValue::List(letters) => letters.join(" "),
        _ => String::new(),
    };
    json!({"name": setting.name(), "value": value})
}
