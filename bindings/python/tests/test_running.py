"""Threads, signals and other processes."""

import contextlib
import multiprocessing
import os
import pathlib
import signal
import subprocess
import sys
import threading

import dask.array
import numpy as np
import pytest
from tromino import Board, explain, solve, verify


def test_other_threads_run_meanwhile():
    out = np.zeros((8192, 8192), np.uint32)
    filler = threading.Thread(target=lambda: solve(8192, hole=(1, 1), out=out, threads=1))
    filler.start()
    was_seen_half_done = False
    while filler.is_alive():
        was_seen_half_done |= bool(out[0, 0]) and bool(out[4096, 0]) and not out[-1, -1]
    assert was_seen_half_done


@pytest.mark.parametrize(
    "call",
    [
        lambda: Board(k=28).write(os.devnull),
        lambda: Board(k=15, variant=1).write("board", format="npy", threads=1),
        lambda: Board(k=32, variant=1)[:: 1 << 18, :: 1 << 18],
    ],
)
def test_ctrl_c_stops_a_long_call_and_leaves_no_file(call):
    threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call()
    assert os.listdir() == []


@pytest.mark.parametrize("read", [verify, explain])
def test_ctrl_c_stops_the_reading_of_an_answer(read):
    source, sink = os.pipe()
    is_over = threading.Event()

    def feed():
        with contextlib.suppress(BrokenPipeError), open(sink, "wb", buffering=0) as pipe:
            pipe.write(b"1 1\n")
            os.kill(os.getpid(), signal.SIGINT)
            while not is_over.wait(0.01):
                pipe.write(b"\n" * 20_000)

    feeder = threading.Timer(0.1, feed)
    feeder.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            read(pathlib.Path(f"/dev/fd/{source}"))
    finally:
        is_over.set()
        os.close(source)


def checksum(variant):
    return int(solve(k=12, variant=variant, threads=2).sum())


def test_it_works_after_fork():
    expected = [checksum(variant) for variant in range(3)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(checksum, range(3)).get(60) == expected


def test_dask_reads_it_in_several_processes():
    board = Board(k=16, hole=(5, 6), variant=1)
    corner = dask.array.from_array(board, chunks=1024)[1000:3000:7, :2000]
    found = corner.compute(scheduler="processes", num_workers=2)
    np.testing.assert_array_equal(found, board[1000:3000:7, :2000], strict=True)


def test_a_child_that_is_forked_beside_a_busy_thread_makes_variants():
    script = """
import os, signal, threading, tromino

def work():
    for variant in range(1, 10**9):
        side = (8, 10, 11, 29)[variant % 4]
        tromino.solve(side, hole=(variant // 4 % side, variant // 44 % side), variant=variant)

threading.Thread(target=work, daemon=True).start()
for _ in range(4):
    if (child := os.fork()) == 0:
        signal.alarm(20)
        boards = [tromino.solve(side, variant=3) for side in (8, 10, 11, 29)]
        os._exit(0 if all(map(tromino.verify, boards)) else 1)
    assert os.waitpid(child, 0)[1] == 0
os._exit(0)
"""
    # Most is set up in a process's first call, so many short processes find more than a long one.
    for _ in range(30):
        subprocess.run([sys.executable, "-c", script], check=True, timeout=200)
