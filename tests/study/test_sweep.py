import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from compas_spandrel.dataset import Dataset
from compas_spandrel.errors import InputError
from compas_spandrel.study import Study, sweep, sweep_to_file

MODULE = """
import os, time
def slow(a, kind):
    time.sleep(0.02)
    return {"y": a * {"double": 2, "triple": 3}[kind]}
def awkward(a):
    print("noise on the standard output")
    {1: lambda: 1 / 0, 2: lambda: time.sleep(60), 3: lambda: os._exit(7)}.get(a, int)()
    return float("nan") if a == 4 else a
"""
STUDY = """
problem = "{module}:slow"
sampling = "latin-hypercube"
runs = 240
inputs = {{a = {{low = 1, high = 2, unit = "m"}}, kind = ["double", "triple"]}}
outputs = {{y = "m"}}
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


@pytest.fixture
def folder(tmp_path):
    module = f"firm_{abs(hash(tmp_path))}"
    (tmp_path / f"{module}.py").write_text(MODULE)
    (tmp_path / "study.toml").write_text(STUDY.format(module=module))
    return tmp_path


def command(folder, *options):
    study, output = folder / "study.toml", folder / "runs.parquet"
    return [sys.executable, "-m", "compas_spandrel", "sweep", str(study), "-o", str(output), *options]


def shards(folder):
    return set(folder.glob("runs.parquet.shards/*.parquet"))


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_whole(folder):
    from compas_spandrel.study import Plan

    runs = Dataset.load(folder / "runs.parquet")
    assert np.array_equal(runs.x, Plan.of(Study.load(folder / "study.toml")).first_runs)
    assert np.array_equal(runs.y[:, 0], runs.x[:, 0] * (2 + runs.x[:, 1]))
    assert not (folder / "runs.parquet.shards").exists()


def test_a_function_from_python_with_every_kind_of_input():
    inputs = {"a": {"low": 1, "high": 100, "levels": 3}, "b": 5, "kind": ["x", "yy"]}
    study = Study(
        problem=lambda a, b, kind: (a * b, len(kind)), sampling="grid", inputs=inputs, outputs=dict(p="", n="")
    )
    assert sweep(study, jobs=2).y == pytest.approx(np.array([[p, n] for p in (5, 50, 500) for n in (1, 2)]))


def test_a_latin_hypercube_has_one_run_in_each_stratum():
    study = Study(
        problem=lambda a: a, sampling="latin-hypercube", runs=50, inputs={"a": dict(low=0, high=50)}, outputs={"y": ""}
    )
    assert sorted(sweep(study, jobs=0).x[:, 0].astype(int)) == list(range(50))


def test_a_run_that_raises_hangs_or_crashes_costs_only_itself(folder):
    study = Study.load(folder / "study.toml")
    name = study.problem.replace("slow", "awkward")
    runs = sweep(study.changed(problem=name, sampling="grid", inputs={"a": [0, 1, 2, 3, 4, 5]}, timeout_s=1), jobs=2)
    assert runs.y[:, 0] == pytest.approx([0, *[np.nan] * 4, 5], nan_ok=True)
    for reason, expected in zip(
        runs.failures[1:], ("ZeroDivisionError", "timed out after 1 s", "status 7", "not finite")
    ):
        assert expected in reason


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_sweep_keeps_its_shards_refuses_another_study_and_resumes(folder, stop):
    with subprocess.Popen(command(folder), stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: len(shards(folder)) >= 3)
        finished = shards(folder)
        process.send_signal(getattr(signal, stop))
        assert ("to resume" in process.stderr.read()) == (stop == "SIGINT")
    assert finished <= shards(folder)
    study, kept, solved = Study.load(folder / "study.toml"), shards(folder), []
    with pytest.raises(InputError, match="another study: seed changed"):
        sweep_to_file(study.changed(seed=9), folder / "runs.parquet")
    assert shards(folder) == kept
    sweep_to_file(study, folder / "runs.parquet", progress=solved.append)
    assert (solved[0] > 0, sum(solved)) == (True, 240)
    assert_whole(folder)
    with pytest.raises(InputError, match="runs changed"):
        sweep_to_file(study.changed(runs=300), folder / "runs.parquet")
    assert_whole(folder)


def scaled(a, b, k=1):
    return {"p": k * a, "q": len(range(b))}


def test_a_sweep_is_known_by_its_columns_and_function_not_by_the_order_of_keys(tmp_path):
    inputs, path = {"b": [2, 3], "a": {"low": 1, "high": 2}}, tmp_path / "runs.parquet"
    study = Study(problem=partial(scaled, k=2), runs=8, inputs=inputs, outputs={"p": "", "q": ""})
    sweep_to_file(study, path, jobs=0)
    assert np.array_equal(Dataset.load(path).y, Dataset.load(path).x * [2, 1])
    sweep_to_file(study.changed(inputs=dict(reversed(inputs.items()))), path, jobs=0)
    for change, named in ({"outputs": {"q": "", "p": ""}}, "columns"), ({"problem": partial(scaled, k=3)}, "solver"):
        with pytest.raises(InputError, match=f"{named} changed"):
            sweep_to_file(study.changed(**change), path, jobs=0)
    with pytest.raises(InputError, match="no output pp: it gives p, q"):
        sweep_to_file(study.changed(outputs={"pp": ""}), tmp_path / "other.parquet", jobs=0)
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_loses_no_finished_shard(folder, monkeypatch):
    study, replace = Study.load(folder / "study.toml"), Path.replace

    def until_full(self, target):
        if len(shards(folder)) >= 3:
            raise OSError(28, "No space left on device")
        return replace(self, target)

    with monkeypatch.context() as full, pytest.raises(InputError, match="No space left"):
        full.setattr(Path, "replace", until_full)
        sweep_to_file(study, folder / "runs.parquet", jobs=4)
    assert len(list((folder / "runs.parquet.shards").iterdir())) == 3
    sweep_to_file(study, folder / "runs.parquet", jobs=4)
    assert_whole(folder)


@contextmanager
def started(*arguments, cwd):
    with subprocess.Popen([sys.executable, *arguments], cwd=cwd, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


@posix
@pytest.mark.extras
def test_on_dask_a_killed_worker_and_a_killed_sweep_lose_nothing(folder, tmp_path_factory):
    import json

    away = tmp_path_factory.mktemp("cluster")  # The workers cannot import the study's module.
    dask, file = ("-m", "dask"), away / "scheduler.json"
    listen = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with started(*dask, "scheduler", *listen, "--port", "0", "--scheduler-file", str(file), cwd=away):
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        address = json.loads(file.read_text())["address"]
        worker = (*dask, "worker", address, *listen, "--nthreads", "1", "--no-nanny")
        with started(*worker, cwd=away) as first, started(*worker, cwd=away):
            with started(*command(folder, "--scheduler", address)[1:], cwd=away):
                wait_until(lambda: len(shards(folder)) >= 2)
            before = len(shards(folder))
            with started(*command(folder, "--scheduler", address)[1:], cwd=away) as resumed:
                wait_until(lambda: len(shards(folder)) >= before + 3)
                os.kill(first.pid, signal.SIGKILL)
                assert resumed.wait(90) == 0
    assert_whole(folder)


def kinked(a, b):
    return 2 + abs(a - 0.3) * (a > 0) + 0.1 * b


def adaptive(**settings):
    inputs = {name: {"low": -1, "high": 1} for name in "ab"}
    return Study(problem=kinked, runs=40, inputs=inputs, outputs={"y": ""}, adaptive={"target": "y", **settings})


def test_adaptive_runs_gather_near_the_limit():
    near = [np.mean(np.abs(sweep(adaptive(**limit), jobs=0).y[16:] - 2.5) < 0.15) for limit in ({"limit": 2.5}, {})]
    assert near[0] > max(0.4, near[1])


def test_a_resumed_adaptive_sweep_chooses_the_same_runs(tmp_path):
    solved = []

    def stop_midway(rows):
        solved.append(rows)
        if sum(solved) > 25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep_to_file(adaptive(), tmp_path / "runs.parquet", jobs=0, progress=stop_midway)
    sweep_to_file(adaptive(), tmp_path / "runs.parquet", jobs=0)
    assert np.array_equal(Dataset.load(tmp_path / "runs.parquet").x, sweep(adaptive(), jobs=0).x)
