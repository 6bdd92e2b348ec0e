//! Standard output as shells and other programs really set it up: the bytes are always right.

#![cfg(all(feature = "cli", target_os = "linux"))]

use std::io::{self, PipeReader, Read};
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;
use std::time::Duration;

use crate::common::assert_same;
use crate::common::command::Scratch;
use crate::common::reference::{self, Problem};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::pipe::{SpliceFlags, fcntl_setpipe_size, splice};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

const THREADS: [&str; 3] = ["", "-j 1", "-j 3"];
/// Large enough for threads, huge pages and space allocated ahead.
static BOARD: LazyLock<String> =
    LazyLock::new(|| reference::plain_text(&Problem::new(11, (0, 0)).grid()));

/// The bytes that `read` gets from the board's pipe must be the board.
fn check_pipe(flags: OFlags, read: impl Fn(PipeReader) -> Vec<u8>) {
    for threads in THREADS {
        let (reader, writer) = io::pipe().unwrap();
        fcntl_setfl(&writer, flags).unwrap();
        let scratch = Scratch::new();
        let mut child =
            scratch.command(&format!("solve -k 11 {threads}")).stdout(writer).spawn().unwrap();
        assert_same(read(reader), &*BOARD);
        assert!(child.wait().unwrap().success());
    }
}

fn read_all(mut pipe: PipeReader) -> Vec<u8> {
    let mut bytes = Vec::new();
    pipe.read_to_end(&mut bytes).unwrap();
    bytes
}

fn read_slowly(mut pipe: PipeReader) -> Vec<u8> {
    let mut bytes = Vec::new();
    while (&mut pipe).take(700_001).read_to_end(&mut bytes).unwrap() > 0 {
        std::thread::sleep(Duration::from_millis(3));
    }
    bytes
}

#[test]
fn a_reader_that_splices_may_keep_the_pages_until_the_writer_is_gone() {
    check_pipe(OFlags::empty(), |pipe| {
        let hold = |_| {
            let (held, holder) = io::pipe().unwrap();
            fcntl_setpipe_size(&holder, 1 << 20).ok();
            splice(&pipe, None, &holder, None, 1 << 20, SpliceFlags::empty()).unwrap();
            held
        };
        let held: Vec<_> = (0..12).map(hold).collect();
        let rest = read_all(pipe);
        held.into_iter().flat_map(read_all).chain(rest).collect()
    });
}

#[test]
fn a_slow_reader_gets_every_byte_even_if_the_pipe_does_not_block() {
    check_pipe(OFlags::empty(), read_slowly);
    check_pipe(OFlags::NONBLOCK, read_slowly);
    refusing(libc::SYS_vmsplice, None, libc::ENOSYS, || check_pipe(OFlags::NONBLOCK, read_slowly));
}

#[test]
fn a_reader_that_leaves_early_has_the_boards_start() {
    for threads in THREADS {
        let script = format!("set -o pipefail; tromino solve -k 11 {threads} | head -c 5000000");
        assert_same(Scratch::new().shell(&script).ok(), &BOARD[..5_000_000]);
    }
}

#[test]
fn a_pipes_reading_end_is_an_error_and_loses_nothing() {
    let script = "echo kept | { tromino solve -k 11 1<&0 2>said || echo status $?; cat; }";
    assert_eq!(Scratch::new().shell(script).ok(), "status 2\nkept\n");
}

#[test]
fn a_stream_that_is_shared_or_appended_to_keeps_its_order_and_no_spare_space() {
    let expected = format!("a\n{0}b\n{0}c\n", *BOARD);
    for threads in THREADS {
        let solve = format!("tromino solve -k 11 {threads}");
        for script in [
            format!("{{ echo a; {solve}; echo b; {solve}; echo c; }} > f"),
            format!("{{ echo a; {solve}; echo b; {solve}; echo c; }} | cat > f"),
            format!("echo a > f; {solve} >> f; echo b >> f; {solve} >> f; echo c >> f"),
        ] {
            let scratch = Scratch::new();
            scratch.shell(&script).ok();
            assert_same(scratch.read("f"), &expected);
            let found = scratch.path("f").metadata().unwrap();
            assert!(found.blocks() * 512 < found.len() + (1 << 20), "{script}");
        }
    }
}

#[test]
fn a_redirected_file_that_is_cut_short_holds_only_the_boards_start() {
    let scratch = Scratch::new();
    let script = "tromino solve -k 15 --format tiles -j 1 > f &
        until [ -s f ]; do kill -0 $!; done; kill -KILL $!; wait $! 2>/dev/null || true
        tromino solve -k 15 --format tiles | head -c $(stat -c %s f) | cmp - f";
    scratch.shell(script).exits(0);
    let found = scratch.path("f").metadata().unwrap();
    assert!(found.blocks() * 512 < found.len() + (34 << 20));
}

#[test]
fn a_stack_of_billions_starts_at_once() {
    let script = "tromino batch -k 16 --all-holes -o - | head -c 128 | tail -c 118";
    assert!(Scratch::new().shell(script).ok().contains("(4294967296, 65536, 65536)"));
}

/// Runs `test` on a thread whose children get `errno` from a system call, or from those calls whose
/// argument of some index compares so with a value. An `errno` of 0 does nothing and succeeds.
fn refusing(
    call: i64,
    only: Option<(u8, SeccompCmpOp, u64)>,
    errno: i32,
    test: impl FnOnce() + Send,
) {
    if !cfg!(target_arch = "x86_64") {
        return eprintln!("skipped: QEMU cannot filter system calls");
    }
    let rule = only.map(|(index, comparison, value)| {
        let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value);
        SeccompRule::new(vec![condition.unwrap()]).unwrap()
    });
    let filter = SeccompFilter::new(
        [(call, Vec::from_iter(rule))].into(),
        SeccompAction::Allow,
        SeccompAction::Errno(errno as u32),
        std::env::consts::ARCH.try_into().unwrap(),
    );
    let program = BpfProgram::try_from(filter.unwrap()).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&program).unwrap();
            test();
        });
    });
}

#[test]
fn a_program_that_may_not_be_killed_is_not_waited_for() {
    refusing(libc::SYS_kill, None, libc::EPERM, || {
        // It outlasts the harness's own limit, and ends when its lifeline is closed.
        let outcome =
            Scratch::new().shell("tromino test -k 1 --timeout 0.2 --csv 'sleep 900'").exits(1);
        assert!(outcome.stdout.contains("timed-out"), "{outcome:?}");
    });
}

#[test]
fn a_kernel_that_refuses_a_call_or_has_no_huge_pages_changes_no_byte() {
    let for_huge_pages = Some((2, SeccompCmpOp::Eq, libc::MADV_HUGEPAGE as u64));
    for (call, only, errno) in [
        (libc::SYS_vmsplice, None, libc::EPERM),
        (libc::SYS_mincore, None, libc::ENOSYS),
        (libc::SYS_madvise, for_huge_pages.clone(), libc::EINVAL),
        (libc::SYS_madvise, for_huge_pages, 0),
        (libc::SYS_fallocate, None, libc::EOPNOTSUPP),
    ] {
        refusing(call, only, errno, || {
            check_pipe(OFlags::empty(), read_all);
            assert_same(Scratch::new().shell("tromino solve -k 11 > f; cat f").ok(), &*BOARD);
        });
    }
}

#[test]
fn sync_goes_on_where_a_folder_has_no_flush_but_not_where_bytes_are_lost() {
    // The file is descriptor 3, and its folder is opened after it.
    let for_the_folder = || Some((0, SeccompCmpOp::Gt, 3));
    let scratch = Scratch::new();
    for errno in [libc::EINVAL, libc::EBADF] {
        refusing(libc::SYS_fsync, for_the_folder(), errno, || {
            assert_eq!(scratch.shell("tromino solve -k 1 -o b --sync; cat b").ok(), "0 1\n1 1\n");
        });
    }
    refusing(libc::SYS_fsync, for_the_folder(), libc::EIO, || {
        scratch.run("solve -k 1 -o b --sync").refused("Input/output error");
    });
}

#[test]
fn the_1024_board_is_valid_in_a_file_a_redirect_and_a_pipe() {
    let (solve, verify) = ("tromino solve -n 1024 --hole 511,512", "tromino verify -n 1024");
    let script =
        format!("{solve} -o a; {solve} > b; {solve} | cat > c; cmp a b; cmp a c; {verify} c");
    assert_eq!(
        Scratch::new().shell(&script).ok(),
        "c: valid: 1024x1024, 349525 tiles, hole at 511,512\n"
    );
}

#[test]
fn a_full_quota_that_only_close_reports_is_an_error_and_names_no_file() {
    let scratch = Scratch::new();
    scratch.write("old", "old");
    scratch.write("redirected", "");
    scratch.run("batch -q -k 1 --all-holes --shard 1/2 --out-dir d").ok();
    // Descriptor 3 is spared, since the dynamic loader closes it too. No pipe could be closed.
    refusing(libc::SYS_close, Some((0, SeccompCmpOp::Gt, 3)), libc::EDQUOT, || {
        for line in [
            "solve -k 9 -o new",
            "solve -k 9 -o old",
            "solve -k 9 -o new --sync",
            "solve -k 9 -o old --writer mmap",
            "solve -k 9",
            "query -k 1 --tile 1",
            "batch -k 1 --all-holes -o new.npy",
            "batch -k 1 --all-holes --out-dir d",
        ] {
            let file = std::fs::File::create(scratch.path("redirected")).unwrap();
            let mut command = scratch.command(line);
            let status = command.stdout(file.try_clone().unwrap()).stderr(file).status().unwrap();
            assert_eq!(status.code(), Some(2), "{line}");
            assert!(scratch.read("redirected").contains("quota"), "{line}");
        }
    });
    assert_eq!(scratch.listing("."), ["d", "old", "redirected"]);
    assert_eq!((scratch.listing("d").len(), scratch.read("old")), (4, "old".to_owned()));
}

#[test]
fn a_redirected_file_keeps_no_spare_space_after_a_signal_that_can_be_caught() {
    for signal in ["INT", "TERM", "HUP", "USR1"] {
        let scratch = Scratch::new();
        let script = format!(
            "env --default-signal tromino solve -k 15 --format tiles -j 1 > f &
            until [ -s f ]; do kill -0 $!; done; kill -{signal} $!; wait $! 2>/dev/null || kill -l $?"
        );
        assert_eq!(scratch.shell(&script).stdout.trim(), signal);
        let found = scratch.path("f").metadata().unwrap();
        assert!(found.blocks() * 512 < found.len() + (1 << 20), "{signal}");
    }
}
