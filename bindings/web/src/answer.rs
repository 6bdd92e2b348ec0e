//! Someone's answer: its verdict, its cells, and how it differs from the expected one.

use serde_json::json;
use tromino::Options;
use tromino::explain::{Aspect, Sample};
use tromino::render::Picture;
use tromino::verify::Verifier;
use wasm_bindgen::prelude::*;

use crate::board::Board;
use crate::{PAINTS, pair};

/// A checked answer.
#[wasm_bindgen(getter_with_clone)]
pub struct Checked {
    /// The verdict's JSON, with its text, its remedies, and the size of what is drawn.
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
        is_loose: bool,
        is_strict: bool,
        takes_remedy: bool,
    ) -> Result<Checked, JsError> {
        let wanted = is_strict.then(|| self.tiling()).transpose()?;
        let mut verifier = Verifier::new().with_loose(is_loose);
        if let Some(board) = wanted {
            verifier = verifier.with_size(board.size());
        }
        if let Some(hole) = wanted.and_then(|board| board.hole()) {
            verifier = verifier.with_hole(hole);
        }
        let options = Options::new().with_threads(1);
        let (adapted, settings) = verifier.adapted_to(answer, &options).unzip();
        let verifier = adapted.filter(|_| takes_remedy).unwrap_or(verifier);
        let verdict = verifier.verify(answer, &options)?;

        let mut paints = Vec::new();
        let mut labels = String::new();
        let picture = Picture::of_answer(answer, &verifier, &verdict);
        for (paint, label) in picture.iter().flat_map(Picture::cells) {
            paints.push(PAINTS.iter().position(|&known| known == paint).unwrap_or(0) as u8);
            labels.extend([&label, "\n"]);
        }
        let mut report = verdict.to_json("");
        report["text"] = json!(verdict.to_string());
        report["remedy"] = settings
            .iter()
            .flatten()
            .map(|setting| json!({"name": setting.name(), "flag": setting.to_string()}))
            .collect();
        report["drawn"] = json!(
            picture.as_ref().ok().map(|picture| [picture.size().rows(), picture.size().cols()])
        );
        report["undrawn"] = json!(picture.err().map(|error| error.to_string()));
        Ok(Checked { report: report.to_string(), paints, labels })
    }
}

/// The first way in which two answers differ, or `null`.
#[wasm_bindgen]
pub fn compare(answer: &[u8], expected: &[u8]) -> Result<String, JsError> {
    let read = |bytes| Sample::read(bytes).or_else(|_| Sample::read_loose(bytes));
    let difference = match read(answer)?.compare(&read(expected)?) {
        Some(found) => json!({
            "aspect": found.aspect().to_string(),
            "cell": found.cell().map(pair),
            "text": found.to_string(),
        }),
        // A loose reading has left out the other lines, which a judge would not.
        None if answer != expected => {
            json!({"aspect": Aspect::Spacing.to_string(), "cell": null, "text": ""})
        }
        None => json!(null),
    };
    Ok(difference.to_string())
}
