//! How the command treats paths, descriptors, terminals and memory.

#![cfg(all(feature = "cli", target_os = "linux"))]

use crate::common::command::Scratch;

const BOARD: &str = "0 1\n1 1\n";

#[test]
fn a_new_file_follows_the_umask_and_an_old_one_keeps_its_mode() {
    let script = "umask 027; tromino solve -k 1 -o new; touch old; chmod 604 old
        tromino solve -k 1 -o old --sync; stat -c %a new old; cat old";
    assert_eq!(Scratch::new().shell(script).ok(), format!("640\n604\n{BOARD}"));
}

#[test]
fn a_symlink_is_written_through_even_if_it_dangles() {
    let script = "mkdir sub; ln -s target sub/link; ln -s sub/link outer
        tromino solve -k 2 -o outer; tromino solve -k 1 -o outer --writer mmap
        test -L outer; test -L sub/link; cat sub/target";
    assert_eq!(Scratch::new().shell(script).ok(), BOARD);
}

#[test]
fn a_fifo_is_written_through() {
    let script = "mkfifo fifo; cat fifo & tromino solve -k 1 -o fifo; wait; test -p fifo";
    assert_eq!(Scratch::new().shell(script).ok(), BOARD);
}

#[test]
fn output_that_the_shell_appends_comes_after_what_was_there() {
    let script = "echo first > log; tromino solve -k 1 >> log
        tromino solve -k 1 -o /dev/stdout >> log; tromino solve -k 1 -o - >> log; cat log";
    assert_eq!(Scratch::new().shell(script).ok(), format!("first\n{}", BOARD.repeat(3)));
}

/// What a terminal receives from `command`, by way of util-linux's `script`.
fn on_a_terminal(command: &str) -> String {
    let script = format!("TERM=xterm script -qc '{command}' /dev/null");
    Scratch::new().shell(&format!("unset NO_COLOR; {script}")).ok()
}

#[test]
fn binary_output_is_kept_from_a_terminal() {
    assert!(on_a_terminal("tromino solve -k 1 --format npy").contains("would garble the terminal"));
}

#[test]
fn a_bar_shows_only_on_a_terminal_and_only_for_long_work() {
    let long = "timeout 3 tromino solve -k 24 -j 1 -o /dev/null";
    let shown = on_a_terminal(long);
    assert!(shown.contains("iB/s") && shown.contains(" left"), "{shown:?}");
    let long = long.replace("timeout 3", "timeout 1");
    assert_eq!(on_a_terminal(&format!("{long} -q")), "");
    assert_eq!(Scratch::new().shell(&long).stderr, "");
    assert_eq!(on_a_terminal("tromino solve -k 1 -o board.txt"), "");
}

#[test]
fn a_picture_has_colour_only_where_that_is_wanted() {
    assert!(on_a_terminal("tromino render -k 1").contains('\x1B'));
    assert!(!on_a_terminal("NO_COLOR=1 tromino render -k 1").contains('\x1B'));
    assert!(!Scratch::new().run("render -k 1").ok().contains('\x1B'));
}

/// The most memory that the binary had resident, in MiB, as last seen before it ended.
fn peak_mebibytes(scratch: &Scratch, arguments: &str) -> u64 {
    let mut child = scratch.command(arguments).stdout(std::process::Stdio::null()).spawn().unwrap();
    let mut peak = None;
    while child.try_wait().unwrap().is_none() {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
        let kibibytes = |status: String| {
            status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        peak = status.ok().and_then(kibibytes).or(peak);
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    peak.unwrap() / 1024
}

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "under QEMU the memory is the emulator's")]
fn memory_stays_under_64_mib_for_far_larger_work() {
    let scratch = Scratch::new();
    for arguments in [
        "solve -k 12 -o board.txt --writer mmap",
        "solve -k 12 -o board.txt --writer buffered",
        "solve -k 32 --rows 5..6 --cols ..10000000",
        "solve -k 12 --numbering row-major",
        "verify board.txt",
        "solve -n 2x30000000 --no-hole",
        "solve -n 30000000x2 --no-hole --format tiles",
        "solve -n 4001x5000 --tile-mark colour -o colours.txt",
        "verify -n any --tile-mark colour colours.txt",
        "batch -q -k 8 --random 1000 -o boards.npy",
        "render -k 11 -o board.png",
        "batch -q -k 11 --random 4 --out-dir boards",
    ] {
        let peak = peak_mebibytes(&scratch, &format!("-j 2 {arguments}"));
        assert!(peak < 64, "{peak} MiB for {arguments}");
    }
}

#[test]
fn a_synced_file_leaves_the_cache_and_has_the_right_bytes() {
    // The project's own folder, as the temporary one may be in memory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let script = format!(
        "cd '{}'; echo first > appended; tromino solve -k 11 --sync >> appended
        cmp appended <(echo first; tromino solve -k 11)
        for writer in auto mmap; do
            tromino solve -k 13 -o board --sync --writer $writer
            fincore --bytes --noheadings --raw --output RES board; cmp board <(tromino solve -k 13)
        done",
        folder.path().display()
    );
    let cached = Scratch::new().shell(&script).ok();
    assert!(
        cached.lines().count() == 2
            && cached.lines().all(|bytes| bytes.parse::<u64>().unwrap() < 64 << 20),
        "{cached}"
    );
}
