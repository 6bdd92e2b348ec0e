//! `test` and `bench --against`, on programs that are right, wrong or badly behaved.

// Under QEMU a program cannot start itself.
#![cfg(all(feature = "cli", target_os = "linux", target_arch = "x86_64"))]

use crate::common::command::Scratch;
use serde_json::Value;

/// A folder in which `sh solver` runs `script` with the input in `$k`, `$r` and `$c`.
pub fn with_solver(script: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("solver", format!("read k; read r c\nright() {{ echo $k $r $c | tromino judge textbook \"$@\"; }}\n{script}"));
    std::fs::create_dir(scratch.path("tmp")).unwrap();
    scratch
}

#[track_caller]
pub fn test(scratch: &Scratch, flags: &str, status: i32) -> String {
    let said = scratch
        .shell(&format!("PIDS=$PWD/pids TMPDIR=$PWD/tmp tromino test {flags}"))
        .exits(status)
        .stdout;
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
    assert_eq!(
        test(&scratch, "'sh solver'", 0),
        "sh solver: passed 126 of 126 cases, up to 32x32\n"
    );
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
            &["case 2 of", "should be at (1,2)", r"--input '{k}\n{col} {row}'", "row 2 |[0]"][..],
        ),
        (
            "right --base 0",
            "",
            &["case 1 of", "tromino test --base 0 'sh solver'\n", r"printf '1\n1 1\n' | sh solver"],
        ),
        ("echo 1 1; echo 1 1", "", &["no hole", "ignores its input"]),
        ("r=1; c=1; right", "", &["ignores the hole"]),
        ("printf 'k? '; right", "", &["tromino test --loose 'sh solver'\n", "k? 0 1"]),
        ("right | sed 's/^2 2/2 5/'", "", &["`2 1 1`", "row 2 |[2][5]", "2x2 square from (1,1)"]),
        ("right | sed 's/5/2/g'", "", &["two have the number 2"]),
        ("right --width 2", "", &["`3 1 1`", "numbers ran together"]),
        (
            "[ $k -lt 4 ] || { seq 99 >&2; kill -SEGV $$; }; right",
            "",
            &["case 85 of", "SIGSEGV", "    99\n", "each array is large enough"],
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
    let escape = "setsid sh -c 'echo $$ >> $PIDS; sleep 999 & echo $! >> $PIDS; wait' &\n until [ -s $PIDS ]; do :; done";
    // Only a program that never ends gets a short timeout, so a busy machine changes no verdict.
    for (script, timeout, words) in [
        ("echo $$ >> $PIDS; exec <&-; sleep 999".to_owned(), 1, "timed out"),
        ("echo $$ >> $PIDS; exec yes".to_owned(), 200, "far too much"),
        ("echo $$ >> $PIDS; exec yes >&2".to_owned(), 200, "far too much"),
        (format!("{escape}; wait"), 1, "timed out"),
        (format!("{escape}; right"), 200, "passed"),
    ] {
        let scratch = with_solver(&script);
        let flags = format!("-k 0 --timeout {timeout} 'sh solver'");
        let said = test(&scratch, &flags, i32::from(words != "passed"));
        assert!(said.contains(words), "{said}");
        assert_all_dead(&scratch);
    }
}

#[test]
fn an_interrupt_leaves_no_process_and_no_scratch_folder() {
    for (signal, status) in [("INT", "130\n"), ("QUIT", "131\n")] {
        let scratch = with_solver("setsid sleep 999 & echo $! >> $PIDS; wait");
        let script = format!(
            "ulimit -c 0; PIDS=$PWD/pids TMPDIR=$PWD/tmp env --default-signal tromino test --files 'sh solver' &
            until [ -s pids ]; do kill -0 $!; done; kill -{signal} $!; wait $! || echo $?"
        );
        assert_eq!(scratch.shell(&script).exits(0).stdout, status);
        assert!(scratch.listing("tmp").is_empty());
        assert_all_dead(&scratch);
    }
}

#[test]
fn several_programs_get_a_record_each_in_which_their_output_is_only_text() {
    let scratch = with_solver(r"printf '=1\033[2J\302\233' | tee /dev/stderr; exit 3");
    let programs = "-k 1 'tromino judge textbook' 'sh solver' =missing";
    let [lines, csv, json] =
        ["", "--csv", "--json"].map(|flag| test(&scratch, &format!("{flag} {programs}"), 2));
    assert_eq!(lines.lines().count(), 2);
    let rows: Vec<_> = csv.lines().collect();
    assert_eq!(rows[1], "tromino judge textbook,true,4,4,,,accepted,");
    let crash = "sh solver,false,0,4,crashed,1 1 1,\"crashed, with exit status: 3\",\"It ran in a";
    assert!(rows[2].starts_with(crash), "{csv}");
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
    assert!(scratch.shell(bench).exits(1).stdout.contains("peak MiB  time over ours\n"));
}

#[test]
fn detect_finds_every_dialect_and_its_flags_pass_alone() {
    let scratch = with_solver("");
    for dialect in tromino::judge::Dialect::all() {
        let sizes = if dialect.name() == "cses2423" { "-n 2-4x3" } else { "-k 1-2" };
        let program = format!("{sizes} 'tromino judge {}'", dialect.name());
        let record: Value =
            test(&scratch, &format!("--detect --json {program}"), 0).parse().unwrap();
        test(&scratch, &format!("{} {program}", record["flags"].as_str().unwrap()), 0);
    }
    let said = test(&scratch, "--detect -k 2 'tromino judge chessboard --files'", 0);
    assert!(said.contains("detected --dialect chessboard --files\n"), "{said}");
}

#[test]
fn detect_keeps_the_flags_that_are_given_and_says_when_nothing_fits() {
    let scratch = with_solver("right --base 0");
    scratch.write("menu", "read choice; [ $choice = go ] || { echo Type go; exit; }; sh solver");
    assert!(test(&scratch, "--detect -k 2 'sh solver'", 0).contains("detected --base 0\n"));
    assert!(test(&scratch, "--detect -k 2 --base 1 'sh solver'", 1).contains("as a guess"));
    let said = test(&scratch, "--detect -k 2 'sh menu'", 1);
    assert!(said.contains("    Type go\n") && said.contains("--input"), "{said}");
    let said = test(&scratch, r"--detect -k 2 --input 'go\n{k}\n{row} {col}' 'sh menu'", 0);
    assert!(said.contains(r"detected --input 'go\n{k}\n{row} {col}' --base 0"), "{said}");

    let csv = test(&scratch, "--detect -k 1 --csv 'sh solver' 'sh menu'", 1);
    let rows: Vec<_> = csv.lines().collect();
    assert!(rows[0].ends_with(",verdict,flags,advice") && rows[2].contains(",,"), "{csv}");
    assert_eq!(rows[1], "sh solver,true,4,4,,,accepted,'--base 0,");
}

#[test]
fn a_template_states_any_board_and_a_wrong_one_is_refused() {
    let scratch = with_solver("");
    scratch.write("any", "tromino solve -n $1x$2 --hole $3,$4");
    test(&scratch, "-n 5x8,7 --base 0 --args '{rows} {cols} {row} {col}' 'sh any'", 0);
    test(&scratch, "-n 5x8 --detect --args '{rows} {cols} {row} {col}' 'sh any'", 0);
    test(&scratch, "--args '-n {rows}x{cols} --no-hole' -n 6,9x2 'tromino solve'", 0);
    let said =
        test(&scratch, r"-k 1 --input '{k}%\t\\{row-from-bottom}' --args 'a\ b {col}' true", 1);
    assert!(said.contains("printf '1%%\t\\\\2\\n' | true 'a b' 1\n"), "{said}");
    for (flags, words) in [
        ("--input '{size}'", "{k}, {n}, {rows}, {cols}, {row}, {col}, {row-from-bottom}"),
        ("--input '{k} {row} {col}' -n 7", "has no {k}"),
        ("--input '{k}' --exact", "needs a hole"),
        ("--input '{k} {row} {col}' --reads n", "contradicts"),
    ] {
        let said = scratch.shell(&format!("tromino test {flags} true")).exits(2).stderr;
        assert!(said.contains(words), "{said}");
    }
    assert!(scratch.run("test --help").ok().contains("{k}, {n}, {rows}"));
}

#[test]
fn a_file_that_is_named_as_a_command_gets_the_way_to_run_it() {
    let scratch = with_solver("");
    for (name, words) in
        [("a.out", "./a.out"), ("mine.py", "'python3 mine.py'"), ("mine.cpp", "g++")]
    {
        scratch.write(name, "");
        let said = scratch.shell(&format!("tromino test {name}")).exits(2).stderr;
        assert!(said.contains(words), "{said}");
    }
    scratch.write("O'Neil 2.out", "#!/bin/sh\nexec tromino judge textbook");
    scratch.shell("chmod +x O*.out; tromino test -k 1 ./O*.out").ok();
}

#[test]
fn children_from_before_the_first_run_are_left_alone() {
    let scratch = with_solver("right");
    let script = "bash -c 'sleep 20 >/dev/null 2>&1 & echo $! > pid; exec tromino test -k 1 \"sh solver\" > >(cat)'
        kill $(cat pid)";
    assert_eq!(scratch.shell(script).ok(), "sh solver: passed 4 of 4 cases, up to 2x2\n");
}

#[test]
fn an_ignored_sigchld_hides_no_status() {
    let scratch = with_solver("right; exit 3");
    let run = scratch.shell("env --ignore-signal=CHLD tromino test -k 1 'sh solver'").exits(1);
    assert!(run.stdout.contains("exit status: 3"), "{}", run.stdout);
}

#[test]
fn bench_gives_each_program_its_own_convention_and_its_own_memory() {
    let scratch = with_solver("right --base 0");
    scratch.write("large", "dd if=/dev/zero of=/dev/null bs=60M count=1; tromino judge chessboard");
    let bench = "tromino bench -k 2,11 --runs 1 --methods --detect --against 'sh solver' --against 'sh large'";
    let json = scratch.shell(&format!("{bench} --json")).exits(0).stdout;
    let report: Value = json.parse().unwrap();
    let [small, large, ..] = &report["against"].as_array().unwrap()[..] else { panic!() };
    assert_eq!([&small["flags"], &large["flags"]], ["--base 0", "--dialect chessboard"]);
    let mib = |row: &Value| row["peak_bytes"].as_u64().unwrap() >> 20;
    assert!(mib(small) < 20 && (60..70).contains(&mib(large)), "{report}");

    scratch.write("before.json", json);
    let other =
        "tromino bench -k 2-3 --runs 1 --base 0 --against 'sh solver' --baseline before.json";
    assert_eq!(scratch.shell(other).ok().matches("not in the baseline").count(), 2);
}

#[test]
fn our_own_row_does_not_stand_in_for_a_program_that_the_baseline_lacks() {
    let scratch = with_solver("right");
    scratch.shell("tromino bench -q -k 2 --against 'sh solver' --json > before.json").ok();
    let gate = "tromino bench -q -k 2 --baseline before.json --fail-if-slower 1e6 --json --against";
    scratch.shell(&format!("{gate} 'sh solver'")).ok();
    let renamed = scratch.shell(&format!("{gate} 'sh ./solver'")).exits(2);
    assert!(renamed.stderr.contains("no time for sh ./solver"), "{}", renamed.stderr);
    let report: Value = renamed.stdout.parse().unwrap();
    assert_eq!(report["only_in_baseline"][0]["command"], "sh solver");
}

#[test]
fn cases_that_spoil_each_other_are_run_alone() {
    for file in ["own", "$PIDS"] {
        let scratch = with_solver(&format!("right > {file}; sleep 0.05; cat {file}"));
        test(&scratch, "-k 1-2 -j 4 'sh solver'", 0);
    }
}

#[test]
fn detect_waits_for_a_slow_program_and_declines_another_board() {
    let slow = with_solver("sleep 1.1; right");
    assert!(test(&slow, "--detect -k 0 --dialect textbook 'sh solver'", 0).contains("passed"));
    let asking = with_solver("right; read again; [ \"$again\" = n ]");
    assert!(test(&asking, "--detect -k 1 'sh solver'", 0).contains(r"\nn'"));
}

#[test]
fn a_dialect_that_is_given_fixes_the_input() {
    let scratch = with_solver("t=$r; r=$c; c=$t; right");
    test(&scratch, "--detect -k 1-2 'sh solver'", 0);
    assert!(
        test(&scratch, "--detect --dialect textbook -k 1-2 'sh solver'", 1).contains("swapped")
    );
}

#[test]
fn a_program_may_pick_its_hole_only_if_the_user_says_so() {
    let scratch = with_solver("");
    scratch.write(
        "picks",
        "read k rest; echo >> $PIDS; tromino solve -k $k --hole $(($(wc -l < $PIDS) % 3 % 2)),1",
    );
    scratch.write("covers", "read k; tromino solve -k $k | tr 0 1");
    for program in ["'sh picks'", "'tromino solve -k 3'"] {
        let said = test(&scratch, &format!("--detect -k 1-2 {program}"), 1);
        let (_, rest) = said.split_once("its own hole. If it may, test it with ").expect(&said);
        let flags = rest.lines().next().unwrap();
        assert!(test(&scratch, &format!("{flags} {program}"), 0).contains("with its own hole"));
    }
    test(&scratch, "--input {k} 'sh covers'", 1);
}

#[test]
fn detect_tries_the_size_that_is_given_and_blames_nothing_without_a_board() {
    let scratch = with_solver("");
    scratch.write("eight", "read r c rest; tromino solve -k 3 --hole $r,$c");
    test(&scratch, "--detect -k 3 'sh eight'", 0);
    let said = test(&scratch, "--detect 'sh eight'", 1);
    assert!(said.contains("--detect -n 8x8") && !said.contains("failed case"), "{said}");
    let said = test(&scratch, "--detect false", 1);
    assert!(said.contains("no convention fits") && !said.contains("crashed"), "{said}");
}

#[test]
fn advice_names_every_cause_that_the_evidence_allows_and_is_in_the_csv() {
    for (script, words) in [
        ("echo 'AddressSanitizer: stack-overflow' >&2; exit 1", "or a local array is too large"),
        ("[ $k -lt 5 ] && right || right | tr 7 8", "Every board up to 16x16 passed"),
        ("r=1; c=1; right", "It ignores the hole"),
    ] {
        let csv = test(&with_solver(script), "--csv --random 0 'sh solver'", 1);
        assert!(csv.contains(words), "{csv}");
    }
    assert!(!test(&with_solver("c=$r; right"), "'sh solver'", 1).contains("ignores"));
}

#[test]
fn a_pause_of_ours_is_no_timeout() {
    let scratch = with_solver("kill -STOP $PPID; sleep 2.5; kill -CONT $PPID; sleep 0.1; right");
    // `timeout` gives it a process group of its own. The kernel hangs up on an orphaned group that
    // has a stopped member, and the other tests' group may be one.
    scratch.shell("timeout 60 tromino test -k 0 --timeout 2 'sh solver'").exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_program_and_its_children_end_when_we_are_killed() {
    // Go's runtime ignores SIGIO too.
    let scratch = with_solver("trap '' IO; sleep 999 & echo $! > $PIDS; wait");
    let script = r#"PIDS=$PWD/pid TMPDIR=$PWD/tmp tromino test -k 0 "sh solver" &
        until [ -s pid ]; do kill -0 $!; done; sleep 0.1; kill -KILL $!
        timeout 60 sh -c 'while grep -qs ") [RS] " /proc/$(cat pid)/stat; do :; done'"#;
    scratch.shell(script).exits(0);
}

#[test]
fn a_report_holds_no_formula_for_any_separator_and_is_marked_unless_it_is_ascii() {
    let scratch = with_solver("");
    let report = |name: &str| {
        scratch.write(name, "0 1\n1 1\n");
        scratch.shell(&format!("tromino verify --csv '{name}'")).exits(0).stdout
    };
    let plain = report("a;=1+1;@b");
    assert!(plain.starts_with("file,") && plain.contains("a;'=1+1;'@b,true"), "{plain}");
    assert!(report("张三.txt").starts_with("\u{FEFF}file,"));
}

#[test]
fn a_command_without_its_quotes_is_refused_before_anything_runs() {
    let scratch = with_solver("");
    scratch.write("mine.sh", "#!/bin/sh\ntouch $PIDS");
    scratch.shell("chmod +x mine.sh").ok();
    for words in ["sh mine.sh", "sh ./mine.sh", "sh solver", "./mine.sh -v"] {
        let run = scratch.shell(&format!("PIDS=$PWD/ran tromino test --detect -- {words}"));
        run.refused(&format!("as '{words}'"));
    }
    assert!(!scratch.path("ran").exists());
}

#[test]
fn the_square_that_is_named_is_the_one_that_went_wrong() {
    // The first case of each size has its hole at the top left.
    let grid = |rows: &str| format!("printf '{}\\n'", rows.replace('/', r"\n"));
    for (k, script, words, never) in [
        (
            4,
            "right | sed '1s/ [0-9]*$/ 999/'".into(),
            &["2x2 square from (1,15)", "each array"][..],
            "?",
        ),
        (2, grid("0 3 3 0/2 1 3 0/4 1 1 5/4 4 5 5"), &["2x2 square from (1,3)"], "top-left q"),
        (
            2,
            grid("2 2 3 3/2 2 1 3/4 1 1 5/4 4 5 5"),
            &["2x2 square from (1,1)", "covers the hole"],
            "?",
        ),
        (1, grid("1 1/1 0"), &["whole 2x2 board", "covers the hole"], "?"),
    ] {
        let scratch =
            with_solver(&format!("if [ \"$k$r$c\" = {k}11 ]; then {script}; else right; fi"));
        let record: Value = test(&scratch, "--json 'sh solver'", 1).parse().unwrap();
        let advice = record["failure"]["advice"].as_str().unwrap();
        assert!(words.iter().all(|it| advice.contains(it)) && !advice.contains(never), "{advice}");
    }
}

#[test]
fn a_colour_of_0_is_not_taken_for_a_tile_that_was_never_laid() {
    let scratch = with_solver(r"right --hole-mark X | sed -E 's/[0-9]*([0-9])/\1/g'");
    for flags in ["--detect", "--loose", "--loose --tile-mark colour"] {
        let said = test(&scratch, &format!("{flags} -k 5 'sh solver'"), 1);
        assert!(said.contains("two that touch share the colour"), "{said}");
    }
}

#[test]
fn flags_that_are_advised_pass() {
    let scratch =
        with_solver("tromino solve -k 4 --hole 9,2 --tile-mark colour --alphabet a,b,c,d");
    let said = test(&scratch, "--detect 'sh solver'", 1);
    let flags = said.split_once("test it with ").expect(&said).1.lines().next().unwrap();
    test(&scratch, &format!("{flags} 'sh solver'"), 0);
}

#[test]
fn where_nothing_fits_the_run_that_is_shown_ended_well() {
    let scratch = with_solver("");
    scratch.write("picky", "[ $# = 3 ] || { echo Traceback >&2; exit 1; }; echo Done");
    let said = test(&scratch, "--detect 'sh picky'", 1);
    assert!(said.contains("    Done\n") && !said.contains("Traceback"), "{said}");
}

#[test]
fn a_pass_tells_of_a_mark_that_only_loose_takes() {
    let says = |script| test(&with_solver(script), "--loose -k 1-2 'sh solver'", 0);
    assert!(
        says("right --hole-mark X").ends_with("took X for the hole, where the judge wants 0\n")
    );
    assert!(says("echo Board:; right").ends_with("up to 4x4\n"));
}
