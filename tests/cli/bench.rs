//! `bench`: its tables, its limits and its comparison with a baseline.

#![cfg(feature = "cli")]

use crate::common::command::Scratch;
use serde_json::{Value, json};

#[test]
fn bench_reports_rates_and_leaves_no_files() {
    let scratch = Scratch::new();
    let report: Value = scratch.run("bench --json -k 6 --runs 1").ok().parse().unwrap();
    let results = report["results"].as_array().unwrap();
    let raw = results.iter().find(|result| result["format"] == "npy").unwrap();
    let rate = |name: &str| raw[name].as_f64().unwrap();
    let bytes_per_cell = rate("bytes_per_second") / rate("cells_per_second");
    assert!((bytes_per_cell - (4.0 + 128.0 / 4096.0)).abs() < 1e-3, "{raw}");
    assert!(report["machine"].is_object() && scratch.listing(".").is_empty());
}

#[test]
fn bench_measures_methods_and_files_and_draws_them() {
    let scratch = Scratch::new();
    let report: Value = scratch
        .run("bench --json -k 0,5 --runs 1 --methods --format csv --dir . --chart c.svg")
        .ok()
        .parse()
        .unwrap();
    let names = |key: &str, name: &str| {
        report[key]
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row[name].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        names("methods", "method"),
        ["recursion", "work stack", "templates", "threads"].repeat(2)
    );
    assert_eq!(names("files", "until"), [["cache"; 3], ["disk"; 3]].concat().repeat(2));
    assert_eq!(names("files", "writer"), ["auto", "buffered", "mmap"].repeat(4));
    for (key, ratio) in [("files", "over_plain_writes"), ("methods", "over_fill")] {
        let figure = |name: &str| report[key][0][name].as_f64().unwrap();
        assert!((figure(ratio) * figure("limit_seconds") / figure("seconds") - 1.0).abs() < 1e-9);
    }
    if cfg!(target_os = "linux") {
        let machine = &report["machine"];
        assert!(machine["kernel"].is_string() && machine["file_system"].is_string());
        assert!(machine["load"].is_number() && report["files"][0]["cpu_seconds"].is_f64());
    }
    assert_eq!(scratch.listing("."), ["c.svg"]);
    assert_eq!(scratch.read("c.svg").matches("<circle").count(), 2 * (5 + 8));
    assert_eq!(scratch.read("c.svg").matches("(limit)").count(), 3);
}

#[test]
fn bench_measures_scaling_and_compares_with_a_baseline() {
    let scratch = Scratch::new();
    let bench = |flags: &str| scratch.run(&format!("bench -k 5 -j 3 --scaling --runs 1 {flags}"));
    let mut report: Value = bench("--json --chart c.svg").ok().parse().unwrap();
    assert!(
        report["date"].as_str().unwrap().ends_with('Z') && scratch.read("c.svg").contains("ideal")
    );
    assert_eq!(
        report["command"],
        "tromino bench -k 5 -j 3 --scaling --runs 1 --json --chart c.svg"
    );
    let figure = |threads: usize, key: &str| report["scaling"][threads - 1][key].as_f64().unwrap();
    let speed_up = figure(1, "seconds") / figure(3, "seconds");
    assert!(
        (figure(3, "speed_up") - speed_up).abs() + (figure(3, "efficiency") - speed_up / 3.0).abs()
            < 1e-9
    );

    for (row, seconds) in [1e3, 1e-12].into_iter().enumerate() {
        report["scaling"][row]["seconds"] = seconds.into();
    }
    scratch.write("before.json", report.to_string());
    let table = bench("--baseline before.json").ok();
    let endings: Vec<_> =
        table.lines().filter_map(|line| Some(line.split_once("%, ")?.1)).collect();
    assert_eq!(endings[..2], ["faster", "slower"]);
    let csv = bench("--csv").ok();
    assert!(
        csv.starts_with("experiment,k,what,threads,median ms")
            && csv.contains("\nscaling,5,text,3,")
    );
    bench("--baseline c.svg").refused("is not what `bench --json` writes");
}

/// A baseline as version 1.3 wrote it, with one row of text at k=8 on one thread.
fn baseline(machine: &Value, run_seconds: [f64; 5]) -> String {
    let row = json!({
        "k": 8, "format": "text", "threads": 1, "seconds": run_seconds[0], "spread": 900.0,
        "run_seconds": run_seconds,
    });
    let file = json!({ "k": 8, "format": "text", "until": "cache", "threads": 1, "seconds": 1e3 });
    json!({ "machine": machine, "results": [row], "files": [file] }).to_string()
}

#[test]
fn a_build_fails_on_a_slower_row_even_if_the_baseline_had_a_stall() {
    let scratch = Scratch::new();
    let bench = |flags: &str| {
        scratch.run(&format!("bench -k 8 -j 1 --format text --runs 1 --baseline b.json {flags}"))
    };
    scratch.write("b.json", baseline(&Value::Null, [1e-9, 1e-9, 1e-9, 1e-9, 9e-7]));
    assert!(bench("").ok().contains("%, slower"));
    assert!(bench("--fail-if-slower 10").exits(1).stderr.contains("slower than the baseline"));
    bench("--fail-if-slower 1e12").ok();
    assert!(bench("--fail-if-slower 10 --variant 1").exits(2).stderr.contains("none of these"));
    bench("--fail-if-slower much").refused("a percentage");

    scratch.write("b.json", baseline(&json!({ "cpu": "Abacus", "cores": 999 }), [1e3; 5]));
    let outcome = bench("--fail-if-slower 0 --dir . --json").exits(0);
    assert!(outcome.stderr.contains("from Abacus with 999 cores, and this is"));
    let report: Value = outcome.stdout.parse().unwrap();
    let compared =
        report["files"].as_array().unwrap().iter().filter(|row| row["over_baseline"].is_f64());
    assert_eq!(Vec::from_iter(compared.map(|row| &row["writer"])), ["auto"]);
}

#[test]
fn the_chart_never_replaces_the_baseline() {
    let (scratch, before) = (Scratch::new(), baseline(&Value::Null, [1.0; 5]));
    scratch.write("x.svg", &before);
    scratch.run("bench -k 1 --baseline x.svg --chart ./x.svg").refused("its own input");
    assert_eq!(scratch.read("x.svg"), before);
}

#[test]
fn verbose_says_which_writer_ran_and_why() {
    let scratch = Scratch::new();
    for (flags, said) in [
        ("solve -k 3 -o b", "writer: buffered, on 1 thread: under 16 MiB"),
        ("solve -k 10 -j 2 -o b --writer mmap", "writer: mmap, on 2 threads: it was asked for"),
        ("solve -k 3", "takes only a stream"),
        ("batch -q -j 2 -k 2 --all-holes --out-dir d", "2 at a time\nwriter: buffered"),
    ] {
        let stderr = scratch.run(&format!("{flags} -v")).exits(0).stderr;
        assert!(stderr.contains(said) && stderr.matches("writer:").count() == 1, "{stderr}");
    }
}
