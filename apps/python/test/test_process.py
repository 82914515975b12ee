import gc
import io
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pandas as pd
import pytest

import chronosplit
from chronosplit import ChronosplitError, ChronosplitWarning, InputError
from support import windows


def test_an_error_spells_its_options_as_python_does(frame):
    with pytest.raises(InputError) as refused:
        chronosplit.split(frame.assign(timestamp="04/12/2026"), out="snapshot")
    error = refused.value
    assert "time_format" in str(error) and "--" not in str(error)
    assert str(error).startswith("inputs.parquet")
    assert "time_format" in [option["name"] for option in error.options]
    assert error.place["column"] == "timestamp"
    with pytest.raises(InputError, match="time_fromat.*time_format"):
        chronosplit.split(frame, out="snapshot", time_fromat="day-first")
    assert os.listdir() == []


def test_scikit_learns_settings_are_refused_with_the_reason(frame):
    with pytest.raises(InputError) as refused:
        chronosplit.benchmark_split(frame, target="label", out="benchmark", random_state=0)
    assert "no such option" not in str(refused.value)


def test_a_warning_is_a_python_warning_at_the_callers_line(frame):
    with pytest.warns(ChronosplitWarning) as caught:
        snapshot = chronosplit.split(frame.assign(copy=frame["label"]), out="snapshot")
    assert [each.message.code for each in caught] == [each["code"] for each in snapshot["warnings"]]
    assert {each.filename for each in caught} == {__file__}
    texts = " ".join(str(each.message) for each in caught)
    assert "features" in texts and "--" not in texts


@pytest.mark.parametrize(("version", "problem"), [(None, "no `node` on PATH"), ("v24.1.0", "is v24.1.0")])
def test_without_a_recent_node_the_error_says_how_to_get_it(tmp_path, monkeypatch, version, problem):
    if version:
        Path("node").write_text(f"#!/bin/sh\necho {version}\n")
        Path("node").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ChronosplitError, match=f"Node.js 26 or later, and .*{problem}.*nodejs.org"):
        chronosplit.open("snapshot")


def test_a_result_without_out_takes_its_files_with_it():
    result = chronosplit.evaluate(pd.DataFrame({"label": ["a", "b"], "prediction": ["a", "a"]}))
    folder = result.path.parent
    assert folder.exists() and os.listdir() == []
    del result
    gc.collect()
    assert not folder.exists()


def test_long_work_shows_progress_on_a_terminal(snapshot, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("chronosplit._progress.QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    chronosplit.predict(snapshot, model="baseline")
    assert "Modelling" in terminal.getvalue() and terminal.getvalue().endswith("\r\x1b[K")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def descendants(pid):
    children = [
        int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()
    ]
    return [each for child in children for each in (child, *descendants(child))]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


def start(code):
    Path("tmp").mkdir()
    Path("work").mkdir()
    # A shell that starts the tests in the background leaves them deaf to SIGINT.
    prelude = "import chronosplit, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler)"
    environment = os.environ | {"TMPDIR": os.path.abspath("tmp")}
    return subprocess.Popen([sys.executable, "-c", f"{prelude}\n{code}"], env=environment, stderr=subprocess.PIPE)


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds processes in /proc")


@on_linux
def test_an_interrupted_split_leaves_nothing():
    pd.DataFrame(windows(users=100, each=5000)).to_parquet("large.parquet")
    python = start("import pandas; chronosplit.split(pandas.read_parquet('large.parquet'), out='work/snapshot')")
    wait_for(lambda: os.listdir("work"))
    (node,) = descendants(python.pid)
    python.send_signal(signal.SIGINT)
    assert b"KeyboardInterrupt" in python.communicate()[1]
    assert not is_running(node)
    assert os.listdir("work") == os.listdir("tmp") == []


@on_linux
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_models_command_ends_with_python(snapshot_folder, ending):
    model = "sh -c 'touch started; sleep 600' {output}"
    python = start(f"chronosplit.predict({str(snapshot_folder)!r}, model={model!r}, out='work/p.parquet')")
    wait_for(Path("started").exists)
    processes = descendants(python.pid)
    assert len(processes) >= 2
    python.send_signal(ending)
    python.communicate()
    wait_for(lambda: not any(map(is_running, processes)))
    assert os.listdir("work") == os.listdir("tmp") == []


@on_linux
def test_a_run_whose_node_is_killed_is_an_error(snapshot_folder):
    python = start(f"chronosplit.predict({str(snapshot_folder)!r}, model=\"sh -c 'kill -9 $PPID' {{output}}\")")
    assert b"ChronosplitError: Node.js ended early (exit -9)" in python.communicate()[1]
    assert os.listdir("tmp") == []


@on_linux
def test_serve_runs_until_it_is_interrupted():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def answers():
        try:
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            return opener.open(f"http://127.0.0.1:{port}/openapi.json").status == 200
        except OSError:
            return False

    python = start(f"chronosplit.serve(port={port}, data='work', log_level='silent')")
    try:
        wait_for(answers)
    finally:
        python.send_signal(signal.SIGINT)
        python.communicate()
    assert not answers()
    with pytest.raises(InputError, match="prot"):
        chronosplit.serve(prot=1)
