"""The job on Spark, with two executor processes on loopback."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pyspark

from comparison import assert_as_on_one_machine

SPARK_HOME = Path(pyspark.__file__).parent


def submit(scratch, project, *options):
    """Start the job. It logs Spark's events to scratch/events and writes scratch/tables."""
    home = scratch / "spark"  # a local cluster works in its home, which is not ours to write to
    home.mkdir()
    for name in ["bin", "jars", "python"]:
        (home / name).symlink_to(SPARK_HOME / name)
    (scratch / "events").mkdir()
    settings = {
        "driver.host": "127.0.0.1",
        "ui.enabled": "false",
        "executor.extraJavaOptions": "-XX:TieredStopAtLevel=1",
        "eventLog.enabled": "true",
        "eventLog.dir": scratch / "events",
        "eventLog.compress": "false",
        "eventLog.rolling.enabled": "false",
        "scheduler.minRegisteredResourcesRatio": "1",
        "cores.max": "2",
    }
    command = [home / "bin/spark-submit", "--master", "local-cluster[2,1,1024]"]
    command += ["--driver-java-options", "-XX:TieredStopAtLevel=1"]
    command += [word for key, value in settings.items() for word in ("--conf", f"spark.{key}={value}")]
    command += [Path(__file__).with_name("job.py"), project.root, scratch / "tables", "--binary", project.binary, *options]
    environment = {
        "SPARK_HOME": str(home),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "127.0.0.1",
        "PYSPARK_PYTHON": sys.executable,
    }
    with (scratch / "log").open("w") as log:
        return subprocess.Popen(command, env=os.environ | environment, stdout=log, stderr=log)


def finish(job, scratch, code):
    """Wait for an exit code, and return the ends of the job's tasks."""
    try:
        assert job.wait(timeout=900) == code, (scratch / "log").read_text()[-5000:]
    finally:
        job.terminate()
    (log,) = (scratch / "events").glob("app-*")
    return [event for event in map(json.loads, log.read_text().splitlines()) if event["Event"] == "SparkListenerTaskEnd"]


def ancestors(pid):
    while pid > 1:
        yield pid
        pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


def arguments(pid):
    return Path(f"/proc/{pid}/cmdline").read_text().split("\0")


def test_the_tables_equal_a_single_machines(school, tmp_path):
    job = submit(tmp_path, school, "--partition-rows", "7000", "--training-rows", "14000", "--partition-answers", "13000")
    tasks = finish(job, tmp_path, 3)  # some rows are bad
    assert len({task["Task Info"]["Executor ID"] for task in tasks}) == 2
    assert_as_on_one_machine(tmp_path / "tables", school)
    assert len(pd.read_parquet(tmp_path / "tables/rejected_rows")) == 46
    assert len(list((tmp_path / "tables/grades").iterdir())) == 2


def test_the_tables_are_the_same_when_an_executor_is_killed(school, tmp_path):
    # Once a partition has been written, the next task to score stops there, and says which process it is.
    wrapper, held = tmp_path / "tracebook", tmp_path / "held"
    wrapper.write_text(f"""#!/bin/sh
{shlex.quote(str(school.binary))} "$@"
code=$?
cd {shlex.quote(str(tmp_path))}
if [ "$4" = --no-train ] && ls -d .tables-*/predictions >/dev/null 2>&1 && mkdir held 2>/dev/null; then
  echo $$ >held/new && mv held/new held/pid
  while kill -0 $PPID 2>/dev/null; do sleep 1; done
  exit 1
fi
exit $code
""")
    wrapper.chmod(0o700)
    job = submit(tmp_path, school, "--partition-rows", "7000", "--models", school.root / "demo.models", "--binary", wrapper)
    while not (held / "pid").exists():
        assert job.poll() is None, (tmp_path / "log").read_text()[-5000:]
        time.sleep(0.1)
    family = list(ancestors(int((held / "pid").read_text())))
    executor = next(pid for pid in family[: family.index(job.pid)] if "--executor-id" in arguments(pid))
    executor_id = arguments(executor)[arguments(executor).index("--executor-id") + 1]
    os.kill(executor, signal.SIGKILL)

    tasks = finish(job, tmp_path, 3)
    (lost,) = [task for task in tasks if task["Task End Reason"]["Reason"] == "ExecutorLostFailure"]
    assert (lost["Task Type"], lost["Task Info"]["Executor ID"]) == ("ResultTask", executor_id)
    (retry,) = [
        task
        for task in tasks
        if (task["Stage ID"], task["Task Info"]["Partition ID"]) == (lost["Stage ID"], lost["Task Info"]["Partition ID"])
        and task["Task End Reason"]["Reason"] == "Success"
    ]
    assert retry["Task Info"]["Executor ID"] != executor_id
    assert_as_on_one_machine(tmp_path / "tables", school)


def test_a_failed_job_leaves_no_output(school, tmp_path):
    with school.scratch(["items"]) as project:
        (project.root / "data/logs").mkdir()
        (project.root / "data/logs/good.parquet").symlink_to(school.root / "data/logs/week9.parquet")
        undated = {"student_id": ["a"], "item_id": ["x"], "correct": [1], "answered_at": ["03/04/2026"]}
        pd.DataFrame(undated).to_parquet(project.root / "data/logs/ambiguous.parquet")
        finish(submit(tmp_path, project, "--partition-rows", "3000"), tmp_path, 1)
    assert "data/logs/ambiguous.parquet was set aside" in (tmp_path / "log").read_text()
    assert not list(tmp_path.glob("*tables*"))
