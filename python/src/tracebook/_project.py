"""A run in a temporary folder, and a project that is kept."""

import contextlib
import fcntl
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

import pyarrow.parquet as pq

from tracebook._errors import LockedError, ProblemError, TracebookError, TracebookWarning
from tracebook._frames import Frame, from_arrow, library_of, to_arrow
from tracebook._inputs import Inputs, reword, write_settings, write_whole
from tracebook._program import PUBLISHED_WITH_PROBLEM, Progress, call, temporary_folder
from tracebook._results import Results

OnProblem = Literal["raise", "warn"]
Script = Sequence[Mapping[str, Any]] | str | os.PathLike[str]

REJECTIONS_SHOWN = 10


def run(
    attempts: Frame | None = None,
    *,
    answers: Frame | None = None,
    ratings: Frame | None = None,
    script: Frame | Script | None = None,
    corpus: Iterable[str] | None = None,
    items: Frame | None = None,
    students: Frame | None = None,
    concepts: Frame | None = None,
    assessments: Frame | None = None,
    settings: Mapping[str, Any] | None = None,
    on_problem: OnProblem = "raise",
    progress: Progress = True,
) -> Results[Frame]:
    """Trains on these inputs alone, and gives every table in the library of the first frame. Nothing stays on disk.

    Args:
        attempts: student_id; correct, or score and max_score; concept_id or item_id; and, if known, answered_at.
        answers: Written answers: answer_id, question_id, text and student_id.
        ratings: People's marks for them: answer_id and score.
        script: The questions: dicts with id, question, ideal and max_score; a script file's path; or a frame.
        corpus: Course texts.
        items: item_id and concept_id.
        students: The roster: student_id, class_id and any subgroups.
        concepts: concept_id, concept_name, parent_id and prerequisite_id.
        assessments: Tests to forecast: assessment_id, and item_id or concept_id.
        settings: What tracebook.yaml would hold, such as {"tracing": {"model": "bkt"}}.
        on_problem: "warn" gives a warning and the results, in place of a ProblemError.
        progress: False shows none. A function is called with each line.

    Raises:
        ProblemError: Rows were rejected. The message names them, and its `results` has the tables without them.
        UsageError: A setting is wrong.
        TracebookError: The run failed.
    """
    inputs = Inputs(
        dict(attempts=attempts, answers=answers, ratings=ratings, script=script, corpus=corpus)
        | dict(items=items, students=students, concepts=concepts, assessments=assessments),
        is_kept=False,
    )
    _check(on_problem)
    with temporary_folder() as folder:
        results = _publish(folder, inputs, settings, progress, train=True)
    _report(results, on_problem, _left_out(results, inputs))
    return results


class Project:
    """A project folder, which keeps its data and models between runs. The `tracebook` command can use it too."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder).expanduser().resolve()

    def __repr__(self) -> str:
        return f"Project({str(self.folder)!r})"

    def update(
        self,
        attempts: Frame | None = None,
        *,
        answers: Frame | None = None,
        ratings: Frame | None = None,
        script: Frame | Script | None = None,
        corpus: Iterable[str] | None = None,
        items: Frame | None = None,
        students: Frame | None = None,
        concepts: Frame | None = None,
        assessments: Frame | None = None,
        settings: Mapping[str, Any] | None = None,
        train: bool = True,
        on_problem: OnProblem = "raise",
        progress: Progress = True,
    ) -> Results[Frame]:
        """Runs the project with these inputs, which are as for `tracebook.run`.

        Attempts, answers and ratings are added to those of earlier calls: a row that you drop from a frame stays in
        the project. Any other input replaces its earlier value, and one that is not given stays as it was.
        With `train=False`, the models in use do the scoring.
        """
        inputs = Inputs(
            dict(attempts=attempts, answers=answers, ratings=ratings, script=script, corpus=corpus)
            | dict(items=items, students=students, concepts=concepts, assessments=assessments),
            is_kept=True,
        )
        _check(on_problem)
        results = _publish(self.folder, inputs, settings, progress, train=train)
        _report(results, on_problem, _left_out(results, inputs))
        return results

    def read(self, frame_type: type[Frame], *, on_problem: OnProblem = "raise") -> Results[Frame]:
        """Gives the current publication without running, as frames of a type such as `pandas.DataFrame`."""
        _check(on_problem)
        library = library_of("frame_type", frame_type)
        results: Results[Frame] = Results(_publication(self.folder), library, Inputs({}, is_kept=True))
        _report(results, on_problem, [])
        return results

    def predict(self, pairs: Frame) -> Frame:
        """Gives the chance of a right answer now, for each row's student_id and its item_id or concept_id."""
        table = to_arrow("pairs", pairs)
        with temporary_folder() as folder:
            asked, answered = folder / "pairs.parquet", folder / "chances.parquet"
            write_whole(asked, table)
            arguments = ["predict", str(asked), "--output", str(answered)]
            call(self.folder, arguments, False, lambda message: reword(message, str(asked), "pairs", has_rows=True))
            chances: Frame = from_arrow(pq.ParquetFile(answered).read(), library_of("pairs", type(pairs)))
        return chances

    def command(self, *arguments: str | os.PathLike[str], progress: Progress = True) -> str:
        """Runs any `tracebook` command on the project, and gives what it printed. Any exit code but 0 raises."""
        return call(self.folder, [os.fspath(argument) for argument in arguments], progress)


def _check(on_problem: str) -> None:
    if on_problem not in ("raise", "warn"):
        raise ValueError(f'on_problem is {on_problem!r}; expected "raise" or "warn"')


def _publish(
    folder: Path, inputs: Inputs, settings: Mapping[str, Any] | None, progress: Progress, *, train: bool
) -> Results[Any]:
    if not inputs.frames:
        raise TypeError("expected at least one frame, such as attempts or answers")
    library = library_of("frame", type(next(iter(inputs.frames.values()))))

    def in_callers_terms(message: str) -> str:
        return re.sub(r"^(tracebook: ).*tracebook\.yaml(, line \d+)?", r"\1settings", message) if settings else message

    with _sole_writer(folder):
        if settings is not None:
            write_settings(folder, settings)
        inputs.write(folder)
        arguments = ["run"] if train else ["run", "--no-train"]
        call(folder, arguments, progress, lambda line: in_callers_terms(inputs.reword(line)), (0, PUBLISHED_WITH_PROBLEM))
        return Results(_publication(folder), library, inputs)


@contextlib.contextmanager
def _sole_writer(folder: Path) -> Iterator[None]:
    """The program's own lock comes too late to keep a second call from replacing the files of the first."""
    (folder / "data").mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder / "data", os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise LockedError(f"another call is updating {folder}") from None
        try:
            yield
        finally:
            fcntl.flock(descriptor, fcntl.LOCK_UN)  # closing is not enough if Python has forked since
    finally:
        os.close(descriptor)


def _publication(folder: Path) -> Path:
    """Follows the link, so that a later run cannot mix its tables with these."""
    current = folder / "published" / "current"
    if not current.exists():
        raise TracebookError(f"nothing is published in {folder}")
    return current.resolve()


def _left_out(results: Results[Any], inputs: Inputs) -> list[str]:
    """Rows that are no error, but whose absence would skew a study unseen."""
    notes = []
    for file in results._arrow("source_files").to_pylist():
        if file["path"] in inputs.frames:
            of_all = f"of the {file['rows_read']} rows of {inputs.names[file['path']]}"
            if file["rows_skipped"] and "gradebook" not in file["format"]:  # its headings and empty cells count too
                notes.append(f"Skipped {file['rows_skipped']} {of_all} for having nothing to load, such as no mark.")
            if file["rows_duplicate"] and file["run_id"] == 1:  # later calls are expected to overlap
                notes.append(f"Left out {file['rows_duplicate']} {of_all} for repeating another row.")
    return notes


def _report(results: Results[Any], on_problem: OnProblem, notes: list[str]) -> None:
    lines = [*results.problems, *(f"  {rejection}" for rejection in results.rejections[:REJECTIONS_SHOWN])]
    if len(results.rejections) > REJECTIONS_SHOWN:
        lines.append(f"  and {len(results.rejections) - REJECTIONS_SHOWN} more, in results.rejections")
    if lines and on_problem == "raise":
        error = ProblemError("\n".join([*lines, *notes, 'To take the results as they are, pass on_problem="warn".']))
        error.results = results
        raise error
    if lines or notes:
        warnings.warn("\n".join(lines + notes), TracebookWarning, stacklevel=3)
