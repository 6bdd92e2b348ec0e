//! What `--dry-run` prints, as lines or as JSON.

use std::fmt::Display;

use serde_json::Value;

/// Each key, with its value as text and as JSON. A size in bytes may be too large for a [`Value`].
#[derive(Default)]
pub struct Facts(Vec<(&'static str, String, String)>);

impl Facts {
    pub fn number(&mut self, key: &'static str, number: impl Into<u128>) {
        let digits = number.into().to_string();
        self.0.push((key, digits.clone(), digits));
    }

    pub fn add(&mut self, key: &'static str, text: impl Display, json: &Value) {
        self.0.push((key, text.to_string(), json.to_string()));
    }

    pub fn to_lines(&self) -> String {
        self.0.iter().map(|(key, text, _)| format!("{key}: {text}\n")).collect()
    }

    pub fn to_json(&self) -> String {
        let pairs: Vec<_> =
            self.0.iter().map(|(key, _, json)| format!("\"{key}\":{json}")).collect();
        format!("{{{}}}\n", pairs.join(","))
    }
}
