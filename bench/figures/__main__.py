"""Repeats the speed and accuracy figures in Tracebook's docs, and prints them as Markdown."""

import argparse
import math
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path

from figures.bench import Bench, Rows
from figures.data import GRADED, LOGS, Data
from figures.groups import commands, grading, ingest, kernels, mastery, scale, space, tracing, training
from figures.process import BenchError, execute
from figures.table import markdown

GROUPS: dict[str, Callable[[Bench], Rows]] = {
    "tracing": tracing.accuracy,
    "variants": tracing.variants,
    "mastery-simulated": mastery.simulated,
    "mastery-real": mastery.real,
    "grading": grading.agreement,
    "grading-settings": grading.settings,
    "training": training.rates,
    "first-night": training.first_night,
    "space": space.against_peers,
    "ingest": ingest.against_bare_load,
    "language": kernels.language,
    "instructions": kernels.instructions,
    "commands": commands.small_and_large,
    "next-night": scale.next_night,
    "shapes": scale.shapes,
    "hundred-million": scale.hundred_million,
    "pykt": tracing.against_pykt,
}


def parse_arguments() -> argparse.Namespace:
    listing = "groups:\n" + "\n".join(f"  {name:18} {group.__doc__}" for name, group in GROUPS.items())
    parser = argparse.ArgumentParser(
        "python -m figures", description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path, help="the folder of public data")
    parser.add_argument("groups", nargs="*", help="the groups to run (default all)")
    parser.add_argument("--quick", action="store_true", help="use tiny inputs, only to see that the groups run")
    parser.add_argument("--set", action="append", default=[], choices=LOGS + GRADED, help="use only this set; repeatable")
    parser.add_argument("--binary", type=Path, help="the tracebook to measure (default one built from this checkout)")
    parser.add_argument("--peer-cpu-seconds", type=float, default=math.inf, help="limit each training of a pyKT model")
    args = parser.parse_intermixed_args()
    if not args.data.is_dir():
        parser.error(f"{args.data} is not a folder")
    if args.binary and not args.binary.is_file():
        parser.error(f"{args.binary} is not a file")
    if unknown := [name for name in args.groups if name not in GROUPS]:
        parser.error(f"no group is named {unknown[0]}; expected some of: {', '.join(GROUPS)}")
    return args


def report(name: str, bench: Bench) -> bool:
    """Print a group's figures, and say whether it finished. A failure keeps the rows measured before it."""
    rows: list[Mapping[str, object]] = []
    start = time.perf_counter()
    try:
        for row in GROUPS[name](bench):
            rows.append(row)
            print(f"{name}: row {len(rows)} after {time.perf_counter() - start:.0f} s", file=sys.stderr)
    except Exception as error:  # one group's failure must not cost the hours of the others
        print(f"{name}: {error if isinstance(error, BenchError) else traceback.format_exc()}", file=sys.stderr)
        return False
    finally:
        print(f"\n## {name}\n\n{GROUPS[name].__doc__}\n{markdown(rows)}", flush=True)
    return True


def main() -> None:
    args, failed = parse_arguments(), []
    if args.quick:
        print("A quick run: these figures are of tiny inputs, and mean nothing.")
    with tempfile.TemporaryDirectory(prefix="tracebook-bench-") as folder:
        binary = (args.binary or Path(folder, "tracebook")).resolve()
        if not args.binary:
            execute("go", "build", "-o", binary, "./cmd/tracebook")
        data = Data(args.data.resolve(), Path(folder, "samples") if args.quick else None)
        for name in args.groups or GROUPS:
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                if not report(name, Bench(data, binary, Path(scratch), args.quick, args.set, args.peer_cpu_seconds)):
                    failed.append(name)
    if failed:
        sys.exit(f"these groups failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
