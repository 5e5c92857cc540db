"""Runs the Go program: its progress, its exit code, and what happens when Python is interrupted."""

import contextlib
import errno
import os
import subprocess
import sys
import tempfile
import tty
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import TextIO

from tracebook._errors import LockedError, TracebookError, UsageError

PROGRAM = Path(__file__).parent / "bin" / "tracebook"
ERROR_PREFIX = "tracebook: "
PUBLISHED_WITH_PROBLEM = 3
ERRORS = {2: UsageError, 75: LockedError}

Progress = bool | Callable[[str], object]

# Pipes that the program must hold open, so that a temporary folder is not swept while it still writes there.
_sweeper_pipes: ContextVar[tuple[int, ...]] = ContextVar("sweeper_pipes", default=())


def call(
    folder: Path,
    arguments: Sequence[str],
    progress: Progress,
    reword: Callable[[str], str] = str,
    accept: Sequence[int] = (0,),
) -> str:
    """Gives the command's standard output, or raises its error."""
    is_notebook = "ipykernel" in sys.modules
    screen = sys.stdout if is_notebook else sys.stderr  # a notebook paints standard error red
    # The program draws bars only on a terminal. A notebook can show them too.
    has_bars = progress is True and screen is not None and (is_notebook or screen.isatty())
    reader, writer = os.openpty() if has_bars else os.pipe()
    with open(reader, encoding="utf-8", errors="replace", newline="") as messages, tempfile.TemporaryFile() as output:
        try:
            if has_bars:
                tty.setraw(writer)
            process = subprocess.Popen(
                [PROGRAM, "-C", folder, *arguments],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=writer,
                pass_fds=_sweeper_pipes.get(),
            )
        finally:
            os.close(writer)
        try:
            error: list[str] = []
            for line in map(reword, _lines(messages)):
                if error or line.startswith((ERROR_PREFIX, "panic: ", "fatal error: ")):
                    error.append(line)
                elif callable(progress):
                    progress(line.rstrip("\n"))
                elif progress:
                    print(line, end="", file=screen, flush=True)
            code = process.wait()
        except BaseException:
            _stop(process)
            raise
        output.seek(0)
        text = output.read().decode(errors="replace")
    if code in accept:
        return text
    ending = f"was killed by signal {-code}" if code < 0 else f"exited with {code}"
    message = "".join(error).removeprefix(ERROR_PREFIX).strip() or f"the program {ending}"
    # Go exits with 2 on a panic too, which is no fault of the caller's.
    kind = ERRORS.get(code, TracebookError) if error and error[0].startswith(ERROR_PREFIX) else TracebookError
    raise kind(f"{message}\n{text}".strip())


@contextlib.contextmanager
def temporary_folder() -> Iterator[Path]:
    """A private folder that is removed even if Python is killed, as when a notebook's kernel restarts."""
    folder = tempfile.TemporaryDirectory(prefix="tracebook-")
    # The sweeper's read returns once every process that holds the pipe has ended.
    sweep = ["/bin/sh", "-c", 'read -r line; command -p rm -rf -- "$0"', folder.name]
    with subprocess.Popen(sweep, stdin=subprocess.PIPE, start_new_session=True) as sweeper:
        assert sweeper.stdin
        pipes = _sweeper_pipes.set((*_sweeper_pipes.get(), sweeper.stdin.fileno()))
        try:
            yield Path(folder.name)
        finally:
            _sweeper_pipes.reset(pipes)
            folder.cleanup()
            sweeper.kill()  # a forked worker may hold the pipe for much longer


def _lines(messages: TextIO) -> Iterator[str]:
    try:
        yield from messages
    except OSError as error:
        if error.errno != errno.EIO:  # how a terminal reports its end
            raise


def _stop(process: "subprocess.Popen[bytes]") -> None:
    # Ctrl-C usually reaches the program too, and a second signal would cut its clean stop short. So wait first.
    try:
        for seconds, next_step in ((1, process.terminate), (30, process.kill)):
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            next_step()
    finally:
        process.kill()
        process.wait()
