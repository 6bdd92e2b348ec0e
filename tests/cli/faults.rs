//! Whatever goes wrong, under either writer: no crash, no partial file and no lost old one.

#![cfg(all(feature = "cli", target_os = "linux"))]

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::common::assert_same;
use crate::common::command::Scratch;
use crate::common::reference::{self, Problem};
use rustix::process::{Pid, Signal, kill_process};

/// With `--sync`, pages are sent to the disk and released as they are written.
const WRITERS: [&str; 5] = ["buffered", "mmap", "auto", "auto --sync", "mmap --sync"];
const SIGNALS: [Signal; 4] = [Signal::INT, Signal::TERM, Signal::HUP, Signal::KILL];

fn with_an_old_board() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("board.txt", "old");
    scratch
}

#[track_caller]
fn assert_untouched(scratch: &Scratch) {
    assert_eq!(scratch.listing("."), ["board.txt"]);
    assert_eq!(scratch.read("board.txt"), "old");
}

fn spawn(scratch: &Scratch, arguments: &str) -> Child {
    // The tests may themselves have been told to ignore some signals.
    let mut command = std::process::Command::new("env");
    command
        .args(["--default-signal", crate::common::command::BINARY])
        .args(arguments.split_whitespace());
    command
        .current_dir(scratch.folder())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[track_caller]
fn interrupt(child: Child, signal: Signal, is_under_way: impl Fn() -> bool) {
    assert!(try_to_interrupt(child, signal, is_under_way), "it ended before the signal");
}

/// Sends `signal` once the child is under way, and checks that it dies of it in silence. False if
/// it has finished first.
#[track_caller]
fn try_to_interrupt(mut child: Child, signal: Signal, is_under_way: impl Fn() -> bool) -> bool {
    while !is_under_way() {
        if let Some(status) = child.try_wait().unwrap() {
            assert!(status.success(), "{status}");
            return false;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), signal).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(signal.as_raw()));
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    true
}

/// Whether the process has put bytes in a file that it has open, whether or not that has a name.
fn has_begun_a_file(process: u32) -> bool {
    let starts_with_a_digit = |path| {
        let mut first = [0];
        std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok()
            && first[0].is_ascii_digit()
    };
    let open = std::fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    open.map(|entry| entry.path()).filter(|path| path.is_file()).any(starts_with_a_digit)
}

/// Runs `script` in an 8 MiB file system of its own, where it may mount others. `None` where the
/// system does not allow that.
fn on_a_small_disk(script: &str) -> Option<String> {
    let scratch = Scratch::new();
    let within = |command| {
        let mount = "mount -t tmpfs -o size=8m small disk && cd disk";
        scratch.shell(&format!("mkdir -p disk; unshare -rm bash -ec '{mount} && {command}'"))
    };
    if within("true").status != Some(0) {
        assert!(std::env::var_os("CI").is_none(), "under CI, `unshare -rm` must mount a tmpfs");
        eprintln!("skipped: a tmpfs cannot be mounted here");
        return None;
    }
    scratch.write("script", script);
    Some(within("bash -e ../script 2>&1").ok())
}

#[test]
fn a_board_too_large_for_the_disk_is_refused_at_once() {
    for writer in WRITERS {
        let scratch = with_an_old_board();
        scratch.run(&format!("solve -k 28 -o board.txt --writer {writer}")).refused("no space");
        assert_untouched(&scratch);
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "QEMU skips the advice that gives pages storage")]
fn a_full_disk_is_an_error_even_if_it_fills_in_mid_write() {
    for writer in WRITERS {
        // Each of the racing boards fits when it starts, and no two fit together.
        let script = format!(
            "printf old > board.txt
            tromino solve -k 11 -o board.txt --writer {writer} || echo status $?
            for round in $(seq 20); do
                for name in a b c; do
                    tromino solve -k 10 -o $name --writer {writer} || echo status $? &
                done
                wait
                for name in a b c; do [ ! -e $name ] || tromino verify $name; rm -f $name; done
            done
            echo left $(ls -A) $(cat board.txt)"
        );
        let Some(said) = on_a_small_disk(&script) else { return };
        let count = |words| said.to_lowercase().matches(words).count();
        assert!(count("status 2") >= 41 && said.ends_with("left board.txt old\n"), "{said}");
        assert_eq!([count("status"), count("no space")], [count("status 2"); 2], "{said}");
    }
}

#[test]
fn a_batch_on_a_full_disk_is_refused_and_one_that_fits_is_resumed() {
    let script = "tromino batch -k 8 --all-holes --out-dir boards || echo status $?; ls -A
        tromino batch -q -k 9 --random 4 --out-dir boards
        tromino batch -k 9 --random 4 --out-dir boards --resume";
    let Some(said) = on_a_small_disk(script) else { return };
    assert!(said.contains("no space") && said.contains("status 2\nwrote 0 boards"), "{said}");
}

#[test]
fn a_rerun_on_a_nearly_full_disk_keeps_the_boards_and_their_index() {
    let script = "batch='tromino batch -q -k 9 --random 4 --out-dir d'; $batch
        head -c 9M /dev/zero > filler 2>/dev/null || truncate -s -100K filler
        $batch 2>/dev/null || echo status $?; tromino verify d";
    let Some(said) = on_a_small_disk(script) else { return };
    assert_eq!(said, "status 1\nd: valid: 4 of 4 boards\n");
}

#[test]
fn the_file_size_limit_is_an_error() {
    for writer in WRITERS {
        for k in [6, 11] {
            let scratch = with_an_old_board();
            for name in ["board.txt", "new.txt"] {
                let solve = format!("tromino solve -k {k} -o {name} --writer {writer}");
                scratch.shell(&format!("ulimit -f 8; {solve}")).refused("too large");
            }
            assert_untouched(&scratch);
        }
    }
    Scratch::new().shell("ulimit -f 8; tromino solve -k 10 > board.txt").refused("too large");
}

#[test]
fn a_batch_goes_on_past_a_job_that_fails() {
    for writer in WRITERS {
        let scratch = Scratch::new();
        scratch.write("jobs.csv", "k,row,col,name\n2,0,0,a\n9,0,0,b\n2,0,0,c\n");
        let batch = format!("tromino batch jobs.csv --out-dir out --writer {writer}");
        let said = scratch.shell(&format!("ulimit -f 8; {batch}")).exits(1).stderr;
        assert!(said.contains("b.txt") && said.contains("1 failed"), "{said}");
        assert_eq!(scratch.listing("out"), [".tromino-batch", "a.txt", "c.txt", "index.csv"]);
        let said = scratch.shell(&format!("{batch} --resume")).exits(0).stderr;
        assert!(said.contains("wrote 1 board ") && said.contains("kept 2"), "{said}");
    }
}

#[test]
fn dev_full_is_an_error_for_every_command() {
    let scratch = Scratch::new();
    scratch.run("solve -k 11 -o /dev/full --writer buffered").refused("No space");
    scratch.run("solve -k 11 -o /dev/full --writer mmap").refused("regular file");
    scratch.write("board.txt", "0");
    for command in [
        "solve -k 1",
        "judge --list",
        "query -k 1 --tile 1",
        "verify board.txt",
        "render -k 1",
        "man",
        "--help",
        "explain board.txt",
        "batch -k 1 --all-holes -o -",
        "checker textbook --protocol testlib --emit-cpp",
    ] {
        scratch.shell(&format!("tromino {command} > /dev/full")).refused("No space");
    }
    for name in ["full.png", "full.svg"] {
        std::os::unix::fs::symlink("/dev/full", scratch.path(name)).unwrap();
        scratch.run(&format!("render -k 2 -o {name}")).refused("No space");
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let scratch = Scratch::new();
    for flags in ["", "-j 4", "--format tiles", "--format raw", "-o /dev/stdout"] {
        let script =
            format!("set -o pipefail; tromino solve -k 32 {flags} | head -c 100000 | wc -c");
        assert_eq!(scratch.shell(&script).ok().trim(), "100000");
    }
    for command in ["completions bash", "man", "--help", "judge --list", "render -k 3"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = scratch.command(command).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{command}");
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "under QEMU the memory is the emulator's")]
fn threads_that_cannot_be_had_cost_only_time() {
    let scratch = Scratch::new();
    // Large enough that every writer would start threads.
    let expected = reference::plain_text(&Problem::new(11, (0, 0)).grid());
    // No address space holds such a stack, so every spawn fails.
    let no_stacks = format!("export RUST_MIN_STACK={}", 1u64 << 60);
    for limit in [&no_stacks, "ulimit -v 500000", "ulimit -v 150000", "ulimit -d 60000"] {
        let run = |command: &str| scratch.shell(&format!("{limit}; tromino -j 16 {command}")).ok();
        for writer in &WRITERS[..3] {
            run(&format!("solve -k 12 -o large.txt --writer {writer}"));
            run(&format!("solve -k 11 -o board.txt --writer {writer}"));
            assert_same(scratch.read("board.txt"), &expected);
        }
        run("batch -q -k 4 --all-holes --out-dir boards");
        assert_eq!(scratch.listing("boards").len(), 258);
        assert_same(run("solve -k 11"), &expected);
        assert!(run("verify -k 12 large.txt").contains(" valid"));
    }
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "under QEMU the memory is the emulator's")]
fn running_out_of_memory_for_labels_is_an_error() {
    let scratch = Scratch::new();
    let verify = |edit: &str| {
        scratch.shell(&format!("tromino solve -k 11 | sed -E '{edit}' > board.txt")).ok();
        scratch.shell("ulimit -v 45000; tromino verify -k 11 board.txt")
    };
    assert!(verify("s/[0-9]+/-&/g").ok().contains(" valid"));
    verify("s/[0-9]+/tile&/g").refused("out of memory");
    verify("s/[0-9]+/&000000/g").refused("out of memory");
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "under QEMU the memory is the emulator's")]
fn odd_inputs_of_many_megabytes_get_an_answer_in_a_gigabyte() {
    let scratch = Scratch::new();
    let script = "yes 1 | head -c 60000000 > ones
        tromino solve -k 10 --hole 5,5 | sed \"1s/ /$(printf %1000s)/\" > gap; ulimit -v 1000000
        for call in 'verify --loose ones' 'explain ones' 'explain gap'; do
            tromino $call > /dev/null 2>&1 || echo $?
        done";
    assert_eq!(scratch.shell(script).ok(), "1\n2\n1\n");
}

#[test]
fn a_signal_that_is_ignored_stays_ignored() {
    let script = "trap '' INT HUP; tromino solve -k 13 --format tiles -j 1 -o board.txt &
        until ls -l /proc/$!/fd | grep -q deleted; do kill -0 $! || exit; done
        kill -INT $!; kill -HUP $!; wait $!; ls";
    assert_eq!(Scratch::new().shell(script).ok(), "board.txt\n");
}

#[test]
fn a_file_that_is_staged_by_name_is_whole_or_gone() {
    // Without /proc, a file that has no name could not be given one.
    let script = "mkdir big; mount -t tmpfs big big; cd big; mount -t tmpfs none /proc
        tromino solve -k 2 -o board.txt; tromino solve -k 1 -o board.txt --writer mmap --sync
        for signal in TERM HUP; do
            env --default-signal tromino solve -k 13 --format tiles -j 1 -o board.txt &
            until ls -A | grep -q '^.tromino-.*tmp$'; do :; done
            kill -$signal $!; wait $! 2>/dev/null || echo status $?
        done
        ls -A; cat board.txt";
    let Some(said) = on_a_small_disk(script) else { return };
    assert_eq!(said, "status 143\nstatus 129\nboard.txt\n0 1\n1 1\n");
}

#[test]
fn a_file_that_is_mounted_on_its_own_is_refused_before_the_work() {
    let script = "printf old > a; touch b; mount --bind a b
        tromino solve -k 30 -o b || echo status $?; cat b";
    let Some(said) = on_a_small_disk(script) else { return };
    assert!(said.contains("mount its folder") && said.ends_with("status 2\nold"), "{said}");
}

#[test]
fn sync_works_in_a_folder_that_cannot_be_read() {
    let script = "mkdir -m 300 drop; as='setpriv --bounding-set=-all --inh-caps=-all'
        $as ls drop 2>/dev/null || echo unreadable; $as tromino solve -k 1 -o drop/b --sync; cat \
         drop/b";
    let Some(said) = on_a_small_disk(script) else { return };
    assert_eq!(said, "unreadable\n0 1\n1 1\n");
}

#[test]
fn space_is_counted_past_32_bits_of_blocks() {
    let script = "mkdir vast; mount -t tmpfs -o size=20t vast vast
        tromino solve -k 28 -o vast/b || true";
    let Some(said) = on_a_small_disk(script) else { return };
    assert!(said.contains(&format!(" {} are available", 20u64 << 40)), "{said}");
}

#[test]
fn on_overlayfs_too_the_cache_lets_go_of_what_is_on_the_disk() {
    // The file is larger than what may be on its way. Once it is whole, `--sync` releases it all.
    let script = "cd ..; mkdir lower upper work both
        [ $(stat -f -c %T .) = ext2/ext3 ] || { echo 0; exit; }
        mount -t overlay -o lowerdir=lower,upperdir=upper,workdir=work overlay both
        tromino solve -k 15 --sync > both/b &
        until [ $(stat -c %s both/b 2>/dev/null || echo 0) -gt 500000000 ]; do kill -0 $!; done
        kill $!; wait $! || true; fincore -bn -o RES upper/b; rm both/b; chmod 700 work/*";
    let Some(said) = on_a_small_disk(script) else { return };
    let cached: u64 = said.lines().last().unwrap().trim().parse().expect(&said);
    assert!(cached < 350 << 20, "{cached}");
}

#[test]
fn an_output_never_replaces_a_redirected_input() {
    let scratch = Scratch::new();
    scratch.write("s.in", "1 1 1");
    scratch.shell("tromino judge textbook -o s.in < s.in").refused("its own input");
    assert_eq!(scratch.read("s.in"), "1 1 1");
}

#[test]
fn a_fifo_in_a_batchs_folder_fails_its_job_and_stalls_nothing() {
    let scratch = Scratch::new();
    let script =
        "mkdir out; mkfifo out/k1_r0_c1.txt; tromino batch -k 1 --all-holes --out-dir out --resume";
    let said = scratch.shell(script).exits(1).stderr;
    assert!(said.contains("FIFO") && said.contains("wrote 3 boards"), "{said}");
}

#[test]
fn a_stack_is_whole_or_not_there() {
    let scratch = with_an_old_board();
    let stack = "batch -k 10 --random 200 --format npy -o board.txt";
    scratch.shell(&format!("ulimit -f 8; tromino {stack}")).refused("too large");
    scratch.run("batch -k 20 --all-holes --format npy -o board.txt").refused("no space");
    let child = spawn(&scratch, stack);
    let open = format!("/proc/{}/fd", child.id());
    interrupt(child, Signal::TERM, || {
        std::fs::read_dir(&open).unwrap().flatten().any(|fd| fd.path().is_file())
    });
    assert_untouched(&scratch);
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "under QEMU a program cannot start itself")]
fn a_rival_solver_that_is_wrong_crashes_or_hangs_gets_no_time_and_leaves_no_child() {
    let scratch = Scratch::new();
    let against = |command: &str| {
        scratch.shell(&format!(
            "tromino bench -k 2 --runs 1 --timeout 1.5 --json --against '{command}'"
        ))
    };
    let report: serde_json::Value =
        against("tromino judge textbook --numbering postorder").ok().parse().unwrap();
    assert!(
        report["against"][0]["seconds"].is_f64()
            && report["against"][0]["peak_bytes"].as_u64() > Some(1 << 20)
    );
    let child = scratch.path("child");
    scratch.write("hang", format!("sleep 1000 & echo $! > '{}'; wait", child.display()));
    for (command, words) in [
        ("tromino solve -k 2", "hole in the wrong place"),
        ("false", "crashed"),
        ("yes", "too much"),
        ("sh hang", "timed out"),
    ] {
        let report: serde_json::Value = against(command).exits(1).stdout.parse().unwrap();
        let theirs = &report["against"][0];
        assert!(
            theirs["seconds"].is_null() && theirs["verdict"].as_str().unwrap().contains(words),
            "{theirs}"
        );
    }
    let state = std::fs::read_to_string(format!("/proc/{}/stat", scratch.read("child").trim()));
    assert!(state.as_ref().map_or(true, |state| state.contains(") Z ")), "{state:?}");
    against("./missing; touch ran").refused("cannot run");
}

#[test]
fn a_signal_in_mid_write_leaves_the_old_file_and_nothing_else() {
    for writer in WRITERS {
        for signal in SIGNALS {
            let solve = format!("solve -j 2 -k 14 -o board.txt --writer {writer}");
            let is_interrupted = |scratch: &Scratch| {
                let child = spawn(scratch, &solve);
                let process = child.id();
                try_to_interrupt(child, signal, || has_begun_a_file(process))
            };
            // On a busy machine the test may not get its turn in time.
            let mut attempts = std::iter::repeat_with(with_an_old_board).take(3);
            assert_untouched(&attempts.find(is_interrupted).expect(&solve));
        }
    }
}

#[test]
fn two_runs_at_one_path_leave_one_whole_board() {
    let boards = [0, 999].map(|at| reference::plain_text(&Problem::new(10, (at, at)).grid()));
    for writer in WRITERS.repeat(3) {
        let scratch = Scratch::new();
        let solve = |at| format!("solve -k 10 --hole {at},{at} -o board.txt --writer {writer}");
        for child in [0, 999].map(|at| spawn(&scratch, &solve(at))) {
            assert!(child.wait_with_output().unwrap().status.success());
        }
        assert!(boards.contains(&scratch.read("board.txt")));
        assert_eq!(scratch.listing("."), ["board.txt"]);
    }
}

#[test]
fn a_batch_that_is_killed_and_resumed_equals_one_that_was_not() {
    let numbered =
        "-k 5-6 --all-holes --dialect uva10230 --cases-per-file 2 --numbered --answer-ext ans";
    let all_holes = "-k 6 --all-holes --dialect luogu-p1911";
    for (jobs, writer) in [(all_holes, "buffered"), (all_holes, "mmap"), (numbered, "auto")] {
        let scratch = Scratch::new();
        // Slow enough work that eight interruptions come well before its end.
        let batch = format!("batch -q -j 2 {jobs} --writer {writer}");
        scratch.run(&format!("{batch} --out-dir whole")).ok();
        std::fs::create_dir(scratch.path("killed")).unwrap();
        let resume = format!("{batch} --out-dir killed --resume");
        for signal in SIGNALS.repeat(2) {
            let before = scratch.listing("killed").len();
            interrupt(spawn(&scratch, &resume), signal, || {
                scratch.listing("killed").len() > before
            });
            for name in scratch.listing("killed").iter().filter(|name| !name.ends_with(".tmp")) {
                assert_same(
                    scratch.read(&format!("killed/{name}")),
                    scratch.read(&format!("whole/{name}")),
                );
            }
        }
        scratch.run(&resume).ok();
        scratch.shell("diff -r whole killed").ok();
    }
}

#[test]
fn a_full_temporary_folder_is_no_fault_of_the_program_under_test() {
    let script = "TMPDIR=$PWD tromino test -k 11 'tromino judge textbook' 2>&1 || echo status $?";
    let Some(said) = on_a_small_disk(script) else { return };
    assert!(said.starts_with("error: cannot write in") && said.ends_with("status 2\n"), "{said}");
}

#[test]
fn a_benchmark_that_is_interrupted_prints_the_csv_rows_that_it_has() {
    let scratch = Scratch::new();
    scratch.write("interrupt.sh", "kill $PPID; sleep 1000");
    let bench = "tromino bench -k 2 -j 1 --runs 1 --scaling --csv --against 'sh interrupt.sh'";
    let said = scratch.shell(&format!("{{ {bench}; }} 2>/dev/null || echo status $?")).ok();
    let starts: Vec<_> = said.lines().filter_map(|line| line.split(',').next()).collect();
    assert_eq!(starts, ["experiment", "scaling", "status 143"], "{said}");
}
