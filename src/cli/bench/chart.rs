//! Time against size, as an SVG with a line for each thing that was measured.

use std::fmt::Write;

use super::measurement::{Experiment, Measurement};

/// The plot's corner and size, in pixels. The legend is to its right.
const LEFT: f64 = 70.0;
const TOP: f64 = 40.0;
const WIDTH: f64 = 460.0;
const HEIGHT: f64 = 320.0;
const LEGEND_LINE: f64 = 20.0;
/// Okabe and Ito's, which are safe for colour-blind readers.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// A name, and the k and the logarithm of the milliseconds of each point.
type Series = (String, Vec<(u32, f64)>);

/// Every name is ours, so none needs escaping.
fn series_of(measurements: &[Measurement]) -> Vec<Series> {
    let mut all: Vec<Series> = Vec::new();
    for measurement in measurements {
        let Ok(timing) = &measurement.timing else { continue };
        let name = match (measurement.experiment, measurement.threads) {
            (Experiment::Formats, Some(1)) => format!("{}, 1 thread", measurement.name),
            (Experiment::Formats, Some(threads)) => {
                format!("{}, {threads} threads", measurement.name)
            }
            _ => measurement.label(),
        };
        let point = (measurement.k, (timing.seconds * 1e3).log10());
        match all.iter_mut().find(|(other, _)| *other == name) {
            Some((_, points)) => points.push(point),
            None => all.push((name, vec![point])),
        }
    }
    all.iter_mut().for_each(|(_, points)| points.sort_by_key(|&(k, _)| k));
    all
}

pub fn draw(measurements: &[Measurement]) -> String {
    let all = series_of(measurements);
    let points = || all.iter().flat_map(|(_, points)| points);
    let ks = || points().map(|&(k, _)| k);
    let (first_k, last_k) = (ks().min().unwrap_or(0), ks().max().unwrap_or(0));
    let lowest = points().map(|&(_, log)| log.floor() as i32).min().unwrap_or(0);
    let highest = points().map(|&(_, log)| log.floor() as i32 + 1).max().unwrap_or(1);
    let x =
        |k: u32| LEFT + WIDTH * (f64::from(k - first_k) + 0.5) / f64::from(last_k - first_k + 1);
    let y = |log: f64| TOP + HEIGHT * (f64::from(highest) - log) / f64::from(highest - lowest);

    let height = (TOP + HEIGHT + 50.0).max(TOP + LEGEND_LINE * (all.len() + 1) as f64);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"720\" height=\"{height}\" \
         font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
         <text x=\"{LEFT}\" y=\"22\" font-weight=\"bold\">Median milliseconds for a 2^k by 2^k \
         board</text>\n"
    );
    for power in lowest..=highest {
        let (y, left) = (y(power.into()), LEFT - 8.0);
        let number = format!("1e{power}").parse::<f64>().unwrap_or_default();
        writeln!(svg, "<path d=\"M{LEFT} {y:.1}h{WIDTH}\" stroke=\"#ddd\"/>").ok();
        writeln!(
            svg,
            "<text x=\"{left}\" y=\"{y:.1}\" dy=\".35em\" text-anchor=\"end\">{number}</text>"
        )
        .ok();
    }
    for k in first_k..=last_k {
        let (x, y) = (x(k), TOP + HEIGHT + 20.0);
        writeln!(svg, "<text x=\"{x:.1}\" y=\"{y}\" text-anchor=\"middle\">{k}</text>").ok();
    }
    writeln!(svg, "<text x=\"{}\" y=\"{}\">k</text>", LEFT + WIDTH / 2.0, TOP + HEIGHT + 40.0).ok();
    for (index, (name, points)) in all.iter().enumerate() {
        let (colour, dashes) = (COLOURS[index % COLOURS.len()], 3 * (index / COLOURS.len()));
        let stroke = format!(
            "fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\""
        );
        let path: Vec<_> =
            points.iter().map(|&(k, log)| format!("{:.1} {:.1}", x(k), y(log))).collect();
        let (left, line) = (LEFT + WIDTH + 16.0, TOP + LEGEND_LINE * index as f64);
        writeln!(svg, "<path d=\"M{} M{left} {line}h24\" {stroke}/>", path.join("L")).ok();
        writeln!(svg, "<text x=\"{}\" y=\"{line}\" dy=\".35em\">{name}</text>", left + 30.0).ok();
        for &(k, log) in points {
            writeln!(
                svg,
                "<circle cx=\"{:.1}\" cy=\"{:.1}\" r=\"3\" fill=\"{colour}\"/>",
                x(k),
                y(log)
            )
            .ok();
        }
    }
    svg + "</svg>\n"
}
