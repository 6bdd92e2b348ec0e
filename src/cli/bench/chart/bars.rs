//! A panel of bars: each writer's time over that of the plain writes beside it.

use std::fmt::Write;

use super::{COLOURS, LINE, text};
use crate::cli::bench::measurement::Measurement;

/// Where the bars start, and the length of the longest, in pixels.
const LEFT: f64 = 250.0;
const WIDTH: f64 = 400.0;
const THICKNESS: f64 = 14.0;
const GREY: &str = "#999";

/// Returns its height.
pub(super) fn panel(svg: &mut String, rows: &[Measurement]) -> f64 {
    let scale = WIDTH / rows.iter().filter_map(Measurement::over_reference).fold(1.0, f64::max);
    let title = format!("{}: time over plain writes (shorter is quicker)", rows[0].title());
    text(svg, (12.0, LINE), r#"font-weight="bold""#, &title);
    let mut y = 2.5 * LINE;
    for writers in rows.chunk_by(Measurement::is_timed_beside) {
        let Some((plain, format)) = writers[0].plain_writes().zip(writers[0].format) else {
            continue;
        };
        text(svg, (12.0, y), "", &format!("k={}, {format}", plain.k));
        let top = y - LINE / 2.0;
        for (row, colour) in [(&plain, GREY)].into_iter().chain(writers.iter().zip(COLOURS)) {
            bar(svg, row, (y, scale), colour);
            y += LINE;
        }
        let (x, bottom) = (LEFT + scale, y - LINE / 2.0);
        writeln!(svg, r#"<path d="M{x:.1} {top}V{bottom}" stroke="{GREY}" stroke-dasharray="3"/>"#)
            .ok();
        y += LINE / 2.0;
    }
    y
}

fn bar(svg: &mut String, row: &Measurement, (y, scale): (f64, f64), colour: &str) {
    let Some(ratio) = row.over_reference() else { return };
    let [fastest, median, slowest] = row.runs.range();
    let (len, top) = (ratio * scale, y - THICKNESS / 2.0);
    // A stalled run must not push its line into the figures.
    let [from, to] = [fastest, slowest].map(|run| LEFT + (len * run / median).min(WIDTH + 20.0));
    text(svg, (LEFT - 8.0, y), r#"text-anchor="end""#, &row.writer_name());
    writeln!(
        svg,
        r#"<rect x="{LEFT}" y="{top}" width="{len:.1}" height="{THICKNESS}" fill="{colour}"/>"#
    )
    .ok();
    writeln!(svg, r#"<path d="M{from:.1} {y}H{to:.1}" stroke="black"/>"#).ok();
    text(svg, (LEFT + WIDTH + 30.0, y), "", &format!("{ratio:.2}, in {:.2} ms", median * 1e3));
}
