//! The copy of the current folder that a tested program runs in.

#![cfg(all(feature = "cli", target_os = "linux", target_arch = "x86_64"))]

use crate::common::command::Scratch;
use crate::solvers::{test, with_solver};

/// The name, mode, time and bytes of each file, but for the temporary folder.
fn snapshot(scratch: &Scratch) -> String {
    let list =
        "find . -mindepth 1 -name tmp -prune -o -printf '%p %m %T@\\n' -type f -exec cksum {} +";
    scratch.shell(list).ok()
}

#[test]
fn no_write_gets_back_to_the_users_files() {
    let scratch = Scratch::new();
    let script = r#"#!/bin/sh
        for folder in "$(dirname "$0")" "$PWD" ../work linked inner up/work results "${1#--in=}"; do
            [ -z "$folder" ] || { echo lost > "$folder/notes"; rm -f "$folder/1"; }
        done 2>/dev/null
        for file in alias absolute outer dangling log; do echo lost >> $file; done
        exec tromino judge textbook"#;
    scratch.write("mine.sh", script);
    let setup =
        "mkdir -p tmp outside work/results; ln -s work door; chmod +x mine.sh; mv mine.sh work
        cd work; echo mine | tee notes 1 ../outside/notes > results/notes; touch results/{1..5000}
        truncate -s 70M log; chmod 777 log
        ln -s ../outside linked; ln -s . inner; ln -s .. up; ln -s notes alias
        ln -s $PWD/notes absolute; ln -s ../outside/notes outer; ln -s $PWD/new dangling";
    scratch.shell(setup).ok();
    let before = snapshot(&scratch);
    for command in [
        "./mine.sh",
        "mine.sh",
        "$PWD/mine.sh",
        "sh $PWD/mine.sh",
        "sh ../work/mine.sh",
        "sh ../door/mine.sh ..//work/.",
        "sh mine.sh --in=$PWD",
        "sh -c 'cd $PWD && ./mine.sh'",
    ] {
        let line = format!("TMPDIR=$PWD/../tmp PATH=$PWD:$PATH tromino test -k 0 \"{command}\"");
        scratch.shell(&format!("cd door; {line}")).ok();
        assert!(snapshot(&scratch) == before, "{command}");
    }
    assert!(scratch.listing("tmp").is_empty());
}

#[test]
fn detect_leaves_the_files_of_a_judge_alone() {
    let scratch = with_solver("echo lost > Chessboard.out; right");
    scratch.write("Chessboard.out", "mine");
    test(&scratch, "--detect -k 1 'sh solver'", 0);
    test(&scratch, "--detect --files -k 1 'tromino judge chessboard --files'", 0);
    assert_eq!(scratch.read("Chessboard.out"), "mine");
}

#[test]
fn each_run_has_a_private_copy_with_the_modes_and_times_and_nothing_of_the_last() {
    let list = "find old sub -printf '%p %m %T@\\n' -type f -exec cat {} + | sort";
    let scratch = with_solver(&format!(
        r#"[ $(stat -c %a .) = 700 ] && [ "$({list})" = "$(cat listing)" ] || exit 1
        [ ! -e scratch ] && [ ! -e ../scratch ] || exit 1
        mkdir -p scratch/deep ../scratch; chmod 0 scratch/deep; touch -r old stamp
        echo 2 > old; touch -r stamp old; chmod 755 sub; rm sub/gone; right"#
    ));
    let setup =
        "mkdir sub; echo 1 | tee old > sub/gone; touch -d 2001-01-01 old sub; chmod 550 sub";
    scratch.shell(&format!("{setup}; {list} > listing")).ok();
    test(&scratch, "-j 1 -k 1 'sh solver'", 0);
    // A copy of many files is cleaned in a quicker way.
    scratch.shell("touch {1..300}.txt").ok();
    test(&scratch, "-j 1 -k 1 'sh solver'", 0);
    scratch.shell("chmod 700 sub").ok();
}

#[test]
fn a_program_beside_a_batch_finds_its_files() {
    let scratch = with_solver(". ./helper.sh; right");
    let setup = "touch {1..6000}.txt; seq 9000 | sed 's/^/#/' > helper.sh
        mkdir -p target/release; truncate -s 1G target/large
        (echo '#!/bin/sh'; cat solver) > target/release/mine; chmod +x target/release/mine";
    scratch.shell(setup).ok();
    test(&scratch, "-k 1 'sh solver' target/release/mine", 0);
}

#[test]
fn an_interpreter_in_the_folder_finds_its_libraries() {
    let scratch = with_solver("[ -f $(dirname $(readlink /proc/$$/exe))/../lib/large ] && right");
    scratch.shell("mkdir -p env/{bin,lib}; cp /bin/sh env/bin; truncate -s 1G env/lib/large").ok();
    test(&scratch, "-k 1 'env/bin/sh solver'", 0);
}

#[test]
fn there_is_no_verdict_on_a_program_that_may_need_what_was_left_out() {
    let scratch = with_solver("ls data/large >&2 && right");
    scratch.shell("mkdir data; truncate -s 1G data/large").ok();
    for command in ["test", "test --detect", "bench --runs 1 --against"] {
        let said = scratch.shell(&format!("tromino {command} 'sh solver' -k 1")).exits(2).stderr;
        assert!(said.contains("no room for data.") && said.contains("--in-place"), "{said}");
        scratch.shell(&format!("tromino {command} 'sh solver' -k 1 --in-place")).exits(0);
    }
    // A wrong board is the program's own.
    assert!(!test(&scratch, "'tromino solve -k 1'", 1).contains("--in-place"));
}

#[test]
fn a_program_that_shows_no_board_is_told_of_the_copy() {
    let scratch = with_solver("exec ../a.out");
    for flags in ["", "--detect", "--quiet", "--json", "--csv"] {
        assert!(test(&scratch, &format!("{flags} 'sh solver'"), 1).contains("--in-place"));
    }
    assert!(!test(&scratch, "--in-place 'sh solver'", 1).contains("copy"));
}

#[test]
fn in_place_cases_take_turns_and_get_no_files() {
    let scratch = with_solver("mkdir turn && echo >> runs && sleep 0.02 && rmdir turn && right");
    test(&scratch, "--in-place -j 4 -k 1 'sh solver'", 0);
    assert_eq!(scratch.read("runs").len(), 4);
    scratch.shell("tromino test --in-place --files true").refused("--files");
    scratch.write("Chessboard.in", "mine");
    for flags in ["", "--detect"] {
        test(&scratch, &format!("--in-place {flags} true"), 1);
    }
    assert_eq!(scratch.read("Chessboard.in"), "mine");
}

#[test]
fn a_temporary_folder_that_runs_no_programs_is_named() {
    let scratch = with_solver("right");
    scratch.write("mine", "#!/bin/sh\nexec tromino judge textbook");
    scratch.write("through", "./mine");
    let run = |command: &str| {
        let line = format!("mount -t tmpfs -o noexec none tmp && TMPDIR=$PWD/tmp {command}");
        scratch.shell(&format!("chmod +x mine; unshare -rm sh -c \"{line}\""))
    };
    if run("true").status != Some(0) {
        assert!(std::env::var_os("CI").is_none(), "cannot mount a tmpfs");
        return;
    }
    run("tromino test -k 1 ./mine ./mine").refused("TMPDIR");
    run("tromino test -k 1 'sh through'").refused("TMPDIR");
    run("tromino test -k 1 'sh solver'").ok();
}
