//! `test` and `bench --against`, on programs that are right, wrong or badly behaved.

// Under QEMU a program cannot start itself.
#![cfg(all(feature = "cli", target_os = "linux", target_arch = "x86_64"))]

use crate::common::command::Scratch;
use serde_json::Value;

/// A folder in which `sh solver` runs `script` with the input in `$k`, `$r` and `$c`.
fn with_solver(script: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("solver", format!("read k; read r c\nright() {{ echo $k $r $c | tromino judge textbook \"$@\"; }}\n{script}"));
    std::fs::create_dir(scratch.path("tmp")).unwrap();
    scratch
}

fn test(scratch: &Scratch, flags: &str, status: i32) -> String {
    let said = scratch.shell(&format!("TMPDIR=$PWD/tmp tromino test {flags}")).exits(status).stdout;
    assert!(scratch.listing("tmp").is_empty());
    said
}

#[track_caller]
fn assert_all_dead(scratch: &Scratch) {
    let pids = scratch.read("pids");
    assert!(
        !pids.is_empty()
            && pids.lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists())
    );
}

#[test]
fn a_right_program_passes_in_every_dialect_on_stdin_or_in_files() {
    let scratch = with_solver("right --numbering postorder");
    assert_eq!(test(&scratch, "'sh solver'", 0), "sh solver: passed 126 of 126 cases\n");
    for dialect in tromino::judge::Dialect::all() {
        let (name, sizes) =
            (dialect.name(), if dialect.name() == "cses2423" { "-n 2-3x3" } else { "-k 1" });
        test(&scratch, &format!("--dialect {name} {sizes} --exact 'tromino judge {name}'"), 0);
        test(
            &scratch,
            &format!("--dialect {name} {sizes} --files 'tromino judge {name} --files'"),
            0,
        );
        let loose = format!("--dialect {name} {sizes} --loose 'tromino judge {name}'");
        test(&scratch, &loose, if name == "luogu-p1228" { 2 } else { 0 });
    }
    scratch.write("files", "tromino judge chessboard chessboard.in -o CHESSBOARD.out");
    test(&scratch, "--dialect chessboard --files -k 2 'sh files'", 0);
    assert!(
        test(&scratch, "--dialect chessboard --files true", 1).contains("no file Chessboard.out")
    );
}

#[test]
fn a_usual_mistake_gets_its_smallest_case_and_its_cause() {
    for (script, flags, words) in [
        (
            "t=$r; r=$c; c=$t; right",
            "",
            &["case 2 of", "it is at (2,1) and should be at (1,2)", "look swapped", "row 2 |[0]"][..],
        ),
        ("right --base 0", "", &["case 1 of", "counts from 0", r"printf '1\n1 1\n' | sh solver"]),
        ("echo 1 1; echo 1 1", "", &["no hole", "all one list"]),
        ("printf 'k? '; right", "", &["stray text", "k? 0 1", "or pass --loose"]),
        ("right | sed 's/^2 2/2 5/'", "", &["`2 1 1`", "row 2 |[2] 5", "keep a copy"]),
        (
            "[ $k -lt 4 ] || { seq 99 >&2; kill -SEGV $$; }; right",
            "",
            &["case 85 of", "SIGSEGV", "    99\n", "fixed size"],
        ),
        ("right --quadrants tl,bl,tr,br", "--exact", &["`2 1 1`", "numbered tl,bl,tr,br"]),
        (
            "echo hello; t=$r; r=$c; c=$t; right",
            "--loose",
            &["it is at (2,1) and should be at (1,2)"],
        ),
    ] {
        let said = test(&with_solver(script), &format!("{flags} 'sh solver'"), 1);
        assert!(words.iter().all(|words| said.contains(words)), "{said}");
    }
    test(&with_solver("printf 'k? '; right --hole-mark X"), "--loose -k 1-2 'sh solver'", 0);
    let said = test(
        &with_solver("right"),
        "--dialect baekjoon14601 'tromino judge chessboard --reads k'",
        1,
    );
    assert!(said.contains("as x=2 y=2"), "{said}");
}

#[test]
fn the_first_failure_in_order_is_reported_though_a_later_one_is_quicker_or_hangs() {
    let scratch =
        with_solver("case $k$r$c in 111) right;; 112) sleep 0.5;; 121) ;; *) sleep 999;; esac");
    assert!(test(&scratch, "-j 4 --timeout 200 'sh solver'", 1).contains("failed case 2 of"));
}

#[test]
fn a_program_that_hangs_floods_or_escapes_leaves_nothing_behind() {
    let escape = "setsid sh -c 'echo $$ >> pids; sleep 999 & echo $! >> pids; wait' &\n until [ -s pids ]; do :; done";
    for (script, words) in [
        ("echo $$ >> pids; exec <&-; sleep 999".to_owned(), "timed out"),
        ("echo $$ >> pids; exec yes".to_owned(), "far too much"),
        ("echo $$ >> pids; exec yes >&2".to_owned(), "far too much"),
        (format!("{escape}; wait"), "timed out"),
        (format!("{escape}; right"), "passed"),
    ] {
        let scratch = with_solver(&script);
        let said = test(&scratch, "-k 0 --timeout 1.5 'sh solver'", i32::from(words != "passed"));
        assert!(said.contains(words), "{said}");
        assert_all_dead(&scratch);
    }
}

#[test]
fn an_interrupt_leaves_no_process_and_no_scratch_folder() {
    let scratch = with_solver("setsid sleep 999 & echo $! >> $1/pids; wait");
    let script = "TMPDIR=$PWD/tmp env --default-signal tromino test --files \"sh solver $PWD\" &
        until [ -s pids ]; do kill -0 $!; done; kill -INT $!; wait $! || echo $?";
    assert_eq!(scratch.shell(script).ok(), "130\n");
    assert!(scratch.listing("tmp").is_empty());
    assert_all_dead(&scratch);
}

#[test]
fn several_programs_get_a_record_each_in_which_their_output_is_only_text() {
    let scratch = with_solver(r"printf '=1\033[2J\302\233' | tee /dev/stderr; exit 3");
    let programs = "-k 1 'tromino judge textbook' 'sh solver' =missing";
    let [lines, csv, json] =
        ["", "--csv", "--json"].map(|flag| test(&scratch, &format!("{flag} {programs}"), 2));
    assert_eq!(lines.lines().count(), 2);
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(
        rows[1..3],
        [
            "tromino judge textbook,true,4,4,,,accepted",
            "sh solver,false,0,4,crashed,1 1 1,\"crashed, with exit status: 3\""
        ]
    );
    assert!(rows[3].starts_with("'=missing,false,0,4,error"));
    let record: Value = json.lines().nth(1).unwrap().parse().unwrap();
    assert_eq!(record["failure"]["stderr"], r"=1\u{1b}[2J\u{9b}");
    assert!(!test(&scratch, "'sh solver'", 1).contains(['\u{1b}', '\u{9b}']));
}

#[test]
fn bench_gives_every_program_the_same_holes_and_finds_one_that_fails_in_the_last_row() {
    let scratch = with_solver("[ $r = $((1 << k)) ] || right");
    let bench = "tromino bench -k 3-4 --against 'sh solver' --against 'tromino judge textbook --hole-mark \"<&\"' --loose";
    let report: Value =
        scratch.shell(&format!("{bench} --json --chart c.svg")).exits(1).stdout.parse().unwrap();
    let [wrong, right, ours, ..] = &report["against"].as_array().unwrap()[..] else { panic!() };
    assert!(wrong["seconds"].is_null() && wrong["verdict"].as_str().unwrap().contains("`3 8 8`"));
    assert_eq!(
        [&wrong["command"], &right["program"], &ours["program"]],
        ["sh solver", "yours", "tromino"]
    );
    let seconds = |row: &Value| row["seconds"].as_f64().unwrap();
    assert!((right["over_ours"].as_f64().unwrap() - seconds(right) / seconds(ours)).abs() < 1e-9);
    let holes: std::collections::BTreeSet<_> =
        right["holes"].as_array().unwrap().iter().map(Value::to_string).collect();
    assert!(holes.len() == 5 && holes.contains("[7,7]") && right["holes"] == ours["holes"]);
    assert!(scratch.read("c.svg").contains("&lt;&amp;"));
    assert!(scratch.shell(bench).exits(1).stdout.contains("peak MiB  over ours\n"));
}
