//! An SVG with a panel for each table.

mod bars;
mod lines;

use std::fmt::Write;

use super::measurement::{Experiment, Measurement};
use crate::cli::text::for_xml;

/// The height of a line of text, in pixels.
const LINE: f64 = 20.0;
/// Okabe and Ito's colours, which are safe for colour-blind readers.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

pub fn draw(all: &[Measurement], machine: &str, runs: u16) -> String {
    let mut body = String::new();
    let mut top = 2.0 * LINE + 10.0;
    text(&mut body, (12.0, LINE), "", machine);
    let method =
        format!("Medians of {runs} runs. A thin line goes from the fastest run to the slowest.");
    text(&mut body, (12.0, 2.0 * LINE), r##"fill="#555""##, &method);
    for rows in all.chunk_by(|a, b| a.title() == b.title()) {
        writeln!(body, r#"<g transform="translate(0 {top})">"#).ok();
        top += match rows[0].experiment {
            Experiment::Files => bars::panel(&mut body, rows),
            _ => lines::panel(&mut body, rows),
        };
        body += "</g>\n";
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"820\" height=\"{top}\" \
         font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

fn text(svg: &mut String, (x, y): (f64, f64), style: &str, words: &str) {
    let words = for_xml(words);
    writeln!(svg, r#"<text x="{x:.1}" y="{y:.1}" dy=".35em" {style}>{words}</text>"#).ok();
}
