"""Threads, signals, progress and other processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import numpy as np
import pytest

import ttt_par as ttt


def test_ctrl_c_saves_the_checkpoint_and_other_threads_run_meanwhile():
    has_played = threading.Event()

    def interrupt():
        has_played.wait()
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        ttt.simulate(
            1, 1e17, checkpoint="run.json", progress=lambda done, _: done > 1e8 and has_played.set()
        )
    (saved,) = ttt.read_result("run.json")
    assert saved.games > 0
    games = saved.games + 1000
    assert ttt.simulate(1, games, checkpoint="run.json") == ttt.simulate(1, games)


@pytest.mark.parametrize(
    "call",
    [
        lambda: ttt.simulate_many([{"seed": 1, "games": 1e17, "rng": "lab"}] * 2),
        lambda: ttt.games(1, 1e16, only="o", x_player="perfect"),
        lambda: ttt.evaluate(["b2"] * 3, 1e17),
        lambda: ttt.evaluate(np.broadcast_to(np.int8(0), (10**7, 9, 9)), 1000, k=5),
        lambda: ttt.replay(1, 10**17, rng="lab"),
        lambda: ttt.openings(board="9x9", in_a_row=4, games=1e15),
    ],
)
def test_ctrl_c_ends_every_endless_call(call):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        call()


def test_progress_comes_on_the_callers_thread_and_ends_with_all_games(capsys):
    calls = []
    ttt.simulate(1, 100, progress=lambda *games: calls.append((*games, threading.get_ident())))
    assert calls[-1] == (100, 100, threading.get_ident())
    ttt.games(1, 1e5, progress=True)
    assert "100%" in capsys.readouterr().err
    with pytest.raises(ZeroDivisionError):
        ttt.simulate(1, 1e17, progress=lambda done, total: total / 0)


def test_a_device_plays_the_same_games_and_a_missing_one_fails():
    assert ttt.simulate(1, 1e5, device="opencl:0") == ttt.simulate(1, 1e5)
    with pytest.raises(RuntimeError, match="OpenCL"):
        ttt.simulate(1, 10, device="opencl:999")


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_play_the_same_games(method):
    jobs = [(seed, 10**7) for seed in range(4)]
    expected = [ttt.simulate(*job) for job in jobs]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap(ttt.simulate, jobs) == expected


def test_a_forked_worker_evaluates_with_seeds_of_its_own():
    boards = np.zeros((20, 3, 3))
    ttt.evaluate(boards, 1)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        first, second = pool.starmap(ttt.evaluate, [(boards, 1000)] * 2, chunksize=1)
    assert not np.array_equal(first, second)


def test_another_thread_may_fill_the_pipe_that_jobs_come_from():
    os.mkfifo("jobs")
    threading.Timer(0.1, Path("jobs").write_text, ["1 5\n"]).start()
    assert ttt.simulate_many("jobs") == [ttt.simulate(1, 5)]


def python(script):
    return subprocess.run(
        [sys.executable, "-c", "import ttt_par as ttt\n" + textwrap.dedent(script)],
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize(
    "call",
    [
        "ttt.simulate(1, 1e17)",
        "ttt.simulate(1, 100)",
        "ttt.simulate(1, 1e17, progress=lambda done, total: time.sleep(0.01))",
        "ttt.simulate(1, 1e17, progress=lambda done, total: [*map(time.sleep, [0.01] * 999)])",
        "ttt.simulate(1, 1e17, device='opencl:0')",
        "ttt.games(1, 1e16, only='o', x_player='perfect')",
        "ttt.exact(board='5x5', k=4)",
        "ttt.write_result('r.json', [ttt.simulate(1, 1)] * 1000)",
    ],
)
def test_a_daemon_thread_may_be_playing_at_exit(call):
    ran = python(f"""
        import threading, time
        def play():
            while True:
                {call}
        threading.Thread(target=play, daemon=True).start()
        time.sleep(0.3)
    """)
    assert (ran.returncode, ran.stderr) == (0, "")


def test_a_daemon_thread_saves_at_exit_and_exit_handlers_still_play():
    ran = python("""
        import atexit, threading
        has_played = threading.Event()
        watch = dict(checkpoint="run.json", progress=lambda done, _: done and has_played.set())
        player = threading.Thread(target=ttt.simulate, args=(1, 1e17), kwargs=watch, daemon=True)
        player.start()
        has_played.wait()
        atexit._run_exitfuncs()
        player.join()
        print(ttt.read_result("run.json")[0].games > 0, ttt.simulate(1, 1e6).x_wins)
    """)
    assert (ran.stdout, ran.stderr) == ("True 585159\n", "")


def test_a_forked_worker_cannot_use_its_parents_device():
    ran = python("""
        import os, sys
        ttt.simulate(1, 10, device="opencl:0")
        if os.fork() == 0:
            for threads in (None, 1):
                try:
                    ttt.simulate(1, 10, device="opencl:0", threads=threads)
                except RuntimeError as error:
                    print("spawn" in str(error), ttt.simulate(1, 1e6).x_wins)
        else:
            sys.exit(os.wait()[1])
    """)
    assert (ran.returncode, ran.stdout) == (0, "True 585159\n" * 2)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="needs two CPUs")
@pytest.mark.parametrize("threads", [None, 2])
def test_threads_follow_an_affinity_that_is_widened(threads):
    ran = python(f"""
        import os, threading
        first, second, *_ = os.sched_getaffinity(0)
        os.sched_setaffinity(0, [first])
        ttt.simulate(1, 1e8, threads={threads})
        os.sched_setaffinity(0, [first, second])

        def stop_at_a_wide_worker(done, total):
            masks = [os.sched_getaffinity(int(task)) for task in os.listdir("/proc/self/task")]
            if masks.count({{first, second}}) >= 3:  # With this thread, and the call's own.
                raise SystemExit(0)

        ttt.simulate(1, 1e11, threads={threads}, progress=stop_at_a_wide_worker)
        raise SystemExit("it has played alone")
    """)
    assert (ran.returncode, ran.stderr) == (0, "")
