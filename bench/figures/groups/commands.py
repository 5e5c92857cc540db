"""What the other commands cost, on small and large inputs."""

import os
import shutil
from pathlib import Path

from figures.bench import Bench, Rows, language_model
from figures.data import grouped, read_csv, write_csv
from figures.groups.grading import course, rate
from figures.process import BenchError, Finished, execute


def row(job: str, size: str, run: Finished) -> dict[str, object]:
    return {"job": job, "input": size, **run.costs()}


def open_page(bench: Bench, page: Path) -> Finished:
    """Start a browser, and let it load the page and run its script."""
    browser = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if browser is None:
        raise BenchError("opening a page needs Chromium or Chrome on PATH")
    flags = [
        "--headless",
        "--dump-dom",
        "--host-resolver-rules=MAP * ~NOTFOUND",
        f"--user-data-dir={bench.scratch}/browser",
    ]
    if os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium's sandbox cannot start as root
    return execute(browser, *flags, page.as_uri())


def on_logs(bench: Bench, students: int) -> Rows:
    project, size = bench.simulated({"students": students}), f"{students:,} students, {100 * students:,} attempts"
    yield row("check", size, project.call("check"))
    yield row("run", size, project.run())
    yield row("run, with nothing new", size, project.run())
    yield row("status", size, project.call("status"))
    pairs = project.query("pairs")
    student, item = pairs[0]["student_id"], pairs[0]["item_id"]
    yield row("predict one pair", size, project.call("predict", "--student", student, "--item", item))
    file = write_csv(bench.scratch / "pairs.csv", pairs)
    yield row(f"predict {len(pairs):,} pairs", size, project.call("predict", file, "--format", "csv"))
    page = max(project.published.rglob("*.html"), key=lambda page: page.stat().st_size)
    yield row(f"open the largest page, of {page.stat().st_size / 1e6:.1f} MB", size, open_page(bench, page))
    evaluation = project.call("evaluate", "tracing", "--rounds", 1, "--models", bench.size("ckt-plus,ckt", "ckt-plus"))
    yield row("evaluate tracing, one round", size, evaluation)
    yield row("forget a student", size, project.call("forget", "--student", student))
    project.remove()


def on_answers(bench: Bench, name: str) -> Rows:
    key = read_csv(bench.data.graded(name, "key"))
    project = rate(course(bench, name, language_model()), grouped(key, "split")["train"])
    size = f"{name}, {len(key):,} answers"
    yield row("check", size, project.call("check"))
    yield row("run, with the language model", size, project.run())
    if name == "mohler":  # the essays have no reference answers
        reply = read_csv(bench.data.graded(name, "answers"))[0]
        turn = project.call("tutor", "--question", reply["question_id"], stdin=f"{reply['text']}\nquit\n")
        yield row("start the tutor and take a turn", size, turn)
        yield row("evaluate grading", size, project.call("evaluate", "grading", *bench.size([], ["--dimensions=10"])))


def small_and_large(bench: Bench) -> Rows:
    """Seconds and memory for check, predict, evaluate, forget, tutor, grading and opening a page (performance.md)."""
    (blank := bench.scratch / "blank.html").write_text("<!doctype html>")
    open_page(bench, blank)  # the first start makes the browser's profile
    yield row("open a blank page", "", open_page(bench, blank))
    for students in bench.size((30, 50_000), (12,)):
        yield from on_logs(bench, students)
    for name in ("mohler", "asap-aes"):
        yield from on_answers(bench, name)
    nanoseconds = bench.go_benchmark("./models/grading/tutor", "Reply")["ns/op"]
    yield {"job": "the tutor's turn alone", "input": "the third reply of 1,000 words", "ms": nanoseconds / 1e6}
