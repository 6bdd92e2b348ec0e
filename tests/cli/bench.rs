//! `bench`: its tables, its references and its comparison with a baseline.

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
        .run("bench -q --json -k 0,5 --runs 1 --methods --format csv --dir . --chart c.svg")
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
    let count = |text| scratch.read("c.svg").matches(text).count();
    assert_eq!(["<circle", "<rect x", ">plain writes<", "(reference)"].map(count), [10, 16, 4, 1]);
    let used = ["threads_used", "writer_used"].map(|key| report["files"][0][key].to_string());
    assert_eq!(used, ["1", r#""buffered""#]);
}

#[test]
fn the_report_on_files_can_be_quoted_and_says_first_what_it_will_write() {
    let run =
        Scratch::new().run("bench -k 3,5,3 --format text,text -j 2 --runs 2 --dir .").exits(0);
    // The boards have 164 and 3,771 bytes. Each of four ways writes each 15 times in three rounds, twice.
    assert!(run.stderr.starts_with("This writes about 1.42 MB in ."), "{}", run.stderr);
    let (_, files) = run.stdout.split_once("To a file, until it is in the cache\n").unwrap();
    let words = |line: &str| {
        Vec::from_iter(line.split("  ").map(str::trim).filter(|it| !it.is_empty())).join("|")
    };
    let lines: Vec<_> = files.lines().map(words).collect();
    assert_eq!(lines[0], "k|format|writer|threads|median ms|spread %|GB/s|time over plain writes");
    let starts = [
        "3|text|plain writes|1|",
        "3|text|auto: buffered|1|",
        "3|text|buffered|1|",
        "3|text|mmap|",
    ];
    assert!(lines[1..].iter().zip(starts).all(|(line, start)| line.starts_with(start)), "{files}");
    assert!(lines[5].starts_with("5|text|plain writes") && lines[9].is_empty(), "{files}");
    assert!(
        run.stdout.contains(" 1 of 2 ") && lines.last().unwrap().contains("for k=5 text ("),
        "{files}"
    );
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn an_interrupt_keeps_the_sizes_that_are_done() {
    for (flag, row) in
        [("", "\n 2  sh slow "), ("--csv", "\nagainst,2,sh slow,"), ("--json", "\"k\": 2,")]
    {
        let scratch = Scratch::new();
        let slow = "read k; [ $k = 2 ] || { kill -INT $PPID; sleep 99; }; (echo $k; cat) | tromino judge textbook";
        scratch.write("slow", slow);
        let line = format!(
            "env --default-signal tromino bench -k 2-3 --runs 1 --against 'sh slow' {flag} & wait $!"
        );
        let printed = scratch.shell(&line).exits(130).stdout;
        assert!(printed.contains(row), "{printed}");
    }
}

#[test]
fn bench_measures_scaling_and_compares_with_a_baseline() {
    let scratch = Scratch::new();
    let bench = |flags: &str| scratch.run(&format!("bench -k 5 -j 3 --scaling --runs 1 {flags}"));
    let report: Value = bench("--json --chart c.svg").ok().parse().unwrap();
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

    scratch.write("before.json", report.to_string());
    let table = bench("--baseline before.json").ok();
    let endings: Vec<_> =
        table.lines().filter_map(|line| Some(line.split_once("%, ")?.1)).collect();
    assert_eq!(endings, ["too few runs for a verdict"; 3]);
    assert!(bench("--baseline before.json --fail-if-slower 10").exits(2).stderr.contains("3 runs"));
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
    json!({ "machine": machine, "runs": 5, "results": [row], "files": [file] }).to_string()
}

#[test]
fn a_build_fails_on_a_slower_row_even_if_the_baseline_had_a_stall() {
    let scratch = Scratch::new();
    let bench = |flags: &str| {
        scratch.run(&format!("bench -k 8 -j 1 --format text --runs 3 --baseline b.json {flags}"))
    };
    scratch.write("b.json", baseline(&Value::Null, [1e-9, 1e-9, 1e-9, 1e-9, 9e-7]));
    let table = bench("-q").ok();
    assert!(
        table.contains("%, slower") && table.contains("not measured:\n    k=8 text cache"),
        "{table}"
    );
    assert!(bench("--fail-if-slower 10").exits(1).stderr.contains("slower than the baseline"));
    bench("--fail-if-slower 1e12 -q").ok();
    assert!(bench("--fail-if-slower 10 --variant 1").exits(2).stderr.contains("none of these"));
    bench("--fail-if-slower much").refused("a percentage");

    scratch.write("b.json", baseline(&json!({ "cpu": "Abacus", "cores": 999 }), [1e3; 5]));
    let outcome = bench("--fail-if-slower 0 --dir . --json").exits(0);
    assert!(outcome.stderr.contains("from Abacus with 999 cores, and this is"));
    let report: Value = outcome.stdout.parse().unwrap();
    let compared =
        report["files"].as_array().unwrap().iter().filter(|row| row["over_baseline"].is_f64());
    assert_eq!(Vec::from_iter(compared.map(|row| &row["writer"])), ["auto"]);
    assert_eq!(report["only_in_baseline"], json!([]));
    assert!(bench("-q").ok().contains("%, faster"));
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
