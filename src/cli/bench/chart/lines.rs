//! A panel of lines: time against size, or speed-up against threads.

use std::fmt::Write;

use super::{COLOURS, LINE, text};
use crate::cli::bench::measurement::{Experiment, Measurement};

/// A plot's corner within its panel, and its size, in pixels. The legend is to its right.
const LEFT: f64 = 80.0;
const TOP: f64 = 40.0;
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 280.0;
const LEGEND_CHARS: usize = 36;
/// Its line is dashed.
const REFERENCE: &str = "parallel fill (reference)";

/// A name, and its points: where each is across, and its least, median and greatest height.
type Series = (String, Vec<(u32, [f64; 3])>);

/// The height is a speed-up, or else the logarithm of the milliseconds.
fn series_of(rows: &[Measurement]) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    let mut add = |name: String, point| match all.iter_mut().find(|(other, _)| *other == name) {
        Some((_, points)) if points.contains(&point) => {}
        Some((_, points)) => points.push(point),
        None => all.push((name, vec![point])),
    };
    let height = |seconds: f64| libm::log10(seconds * 1e3);
    for row in rows {
        let (Some(timing), threads) = (row.timing(), row.threads.unwrap_or(1)) else { continue };
        let point = match (row.experiment, row.yardstick) {
            (Experiment::Scaling, Some(alone)) => {
                (threads as u32, timing.range().map(|seconds| alone / seconds))
            }
            _ => (row.k, timing.range().map(height)),
        };
        let name = match row.experiment {
            Experiment::Formats => {
                format!("{}, {threads} thread{}", row.name, if threads == 1 { "" } else { "s" })
            }
            _ => row.work(),
        };
        add(name, point);
        if let Some(reference) = &row.reference {
            add(REFERENCE.to_owned(), (row.k, reference.range().map(height)));
        }
    }
    for (_, points) in &mut all {
        points.sort_by_key(|&(across, _)| across);
    }
    all
}

/// Returns its height.
pub(super) fn panel(svg: &mut String, rows: &[Measurement]) -> f64 {
    let series = series_of(rows);
    plot(svg, rows[0].experiment, rows[0].k, &series);
    TOP + (HEIGHT + 3.0 * LINE).max(LINE * (series.len() + 1) as f64)
}

fn plot(svg: &mut String, experiment: Experiment, k: u32, series: &[Series]) {
    const CENTRED: &str = r#"text-anchor="middle""#;
    let is_scaling = experiment == Experiment::Scaling;
    let points = || series.iter().flat_map(|(_, points)| points);
    let [first, last] = [points().map(|point| point.0).min(), points().map(|point| point.0).max()]
        .map(|end| end.unwrap_or(0));
    let mut heights: Vec<_> = points().flat_map(|point| point.1).collect();
    if is_scaling {
        // The axis starts at 0, and has room for the ideal speed-up.
        heights.extend([0.0, last.into()]);
    }
    let lowest = heights.iter().map(|height| height.floor() as i32).min().unwrap_or(0);
    let highest = heights.iter().map(|height| height.ceil() as i32).fold(lowest + 1, i32::max);
    let x = |across: u32| {
        LEFT + WIDTH * (f64::from(across - first) + 0.5) / f64::from(last - first + 1)
    };
    let y =
        |height: f64| TOP + HEIGHT * (f64::from(highest) - height) / f64::from(highest - lowest);

    let title = experiment.names().title;
    let (title, across, up) = if is_scaling {
        (format!("{title} (k = {k})"), "threads", "speed-up over one thread")
    } else {
        (title.to_owned(), "k, for a board of 2^k by 2^k", "milliseconds")
    };
    text(svg, (LEFT, TOP - LINE), r#"font-weight="bold""#, &title);
    text(svg, (LEFT + WIDTH / 2.0, TOP + HEIGHT + 2.0 * LINE), CENTRED, across);
    text(svg, (-TOP - HEIGHT / 2.0, LINE), &format!(r#"{CENTRED} transform="rotate(-90)""#), up);
    for height in (lowest..=highest).step_by(1 + (highest - lowest) as usize / 12) {
        let number = if is_scaling {
            height.into()
        } else {
            format!("1e{height}").parse::<f64>().unwrap_or_default()
        };
        writeln!(svg, r##"<path d="M{LEFT} {:.1}h{WIDTH}" stroke="#ddd"/>"##, y(height.into()))
            .ok();
        text(svg, (LEFT - 8.0, y(height.into())), r#"text-anchor="end""#, &number.to_string());
    }
    for across in (first..=last).step_by(1 + (last - first) as usize / 20) {
        text(svg, (x(across), TOP + HEIGHT + LINE), CENTRED, &across.to_string());
    }
    let line =
        |svg: &mut String, index: usize, name: &str, path: &str, colour: &str, dashes: usize| {
            let (left, top) = (LEFT + WIDTH + 16.0, TOP + LINE * index as f64);
            let stroke = format!(
                r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#
            );
            writeln!(svg, r#"<path d="M{path}M{left} {top}h24" {stroke}/>"#).ok();
            // Commands tend to differ at their ends.
            let skipped = name.chars().count().saturating_sub(LEGEND_CHARS);
            let mut name: String = name.chars().skip(skipped).collect();
            if skipped > 0 {
                name.insert(0, '…');
            }
            text(svg, (left + 30.0, top), "", &name);
        };
    if is_scaling {
        let ideal =
            format!("{:.1} {:.1}L{:.1} {:.1}", x(first), y(first.into()), x(last), y(last.into()));
        line(svg, series.len(), "ideal", &ideal, "#888", 5);
    }
    for (index, (name, points)) in series.iter().enumerate() {
        let colour = COLOURS[index % COLOURS.len()];
        let path: Vec<_> = points
            .iter()
            .map(|&(across, [_, median, _])| format!("{:.1} {:.1}", x(across), y(median)))
            .collect();
        let dashes = if name == REFERENCE { 8 } else { 3 * (index / COLOURS.len()) };
        line(svg, index, name, &path.join("L"), colour, dashes);
        for &(across, heights) in points {
            let x = x(across);
            let [one_end, median, other_end] = heights.map(y);
            let bar = format!("M{:.1} {one_end:.1}h8m-4 0V{other_end:.1}m-4 0h8", x - 4.0);
            writeln!(svg, r#"<path d="{bar}" fill="none" stroke="{colour}"/>"#).ok();
            writeln!(svg, r#"<circle cx="{x:.1}" cy="{median:.1}" r="3" fill="{colour}"/>"#).ok();
        }
    }
}
