"""Progress, interruption and the installed command."""

import os
import signal
import subprocess
import sys
import time
from importlib import metadata, resources
from pathlib import Path

import nbclient
import nbformat
import pytest

import tracebook

# It trains for far longer than a test waits.
LONG_RUN = """
import numpy, pyarrow, tracebook
random = numpy.random.default_rng(1)
counts = {"student_id": 99, "item_id": 9, "correct": 2}
attempts = pyarrow.table({name: random.integers(count, size=5000) for name, count in counts.items()})
tracebook.run(attempts, settings={"threads": 1, "tracing": {"max_epochs": EPOCHS, "patience": EPOCHS}})
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_progress_can_be_sent_elsewhere_or_hidden(attempts, capfd):
    lines = []
    tracebook.run(attempts, progress=lines.append)
    tracebook.run(attempts, progress=False)
    stages = [line.split(":")[0] for line in lines if ": done in" in line]
    assert stages == ["ingest", "features", "train", "score", "reports"]
    assert capfd.readouterr() == ("", "")


def test_notebook_shows_bars_and_stages(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(LONG_RUN.replace("EPOCHS", "5"))])
    nbclient.NotebookClient(notebook).execute()
    shown = "".join(output.text for output in notebook.cells[0].outputs if output.get("name") == "stdout")
    assert "% |" in shown
    assert "reports: done in" in shown


@pytest.mark.parametrize(
    ("kill", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGINT), (os.killpg, signal.SIGKILL)],
    ids=["Ctrl-C", "only Python interrupted", "kernel killed"],
)
def test_stopping_leaves_no_process_and_no_data(temporary_files, kill, number):
    # A shell's background jobs ignore SIGINT, and their children inherit that.
    code = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)" + LONG_RUN.replace("EPOCHS", "100000")
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True, start_new_session=True) as python:
        try:
            assert any(line.startswith("features: done") for line in python.stderr)
            assert list(temporary_files.glob("*/data/logs/*.parquet"))
            kill(python.pid, number)
            assert python.wait(60) == -number
        finally:
            if python.poll() is None:
                os.killpg(python.pid, signal.SIGKILL)
        if number == signal.SIGINT:
            assert python.stderr.read().endswith("KeyboardInterrupt\n")
            with pytest.raises(ProcessLookupError):
                os.killpg(python.pid, 0)
    wait_until(lambda: not list(temporary_files.iterdir()))


def test_package_has_the_command_types_and_licences():
    command = Path(sys.executable).with_name("tracebook")
    assert subprocess.check_output([command, "--version"], text=True).startswith("tracebook version")
    assert subprocess.run([sys.executable, "-m", "tracebook", "nonsense"], capture_output=True).returncode == 2
    assert resources.files("tracebook").joinpath("py.typed").is_file()
    assert any("licenses/github.com/duckdb" in str(file) for file in metadata.files("tracebook"))
