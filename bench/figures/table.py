"""Prints rows of figures as Markdown tables."""

from collections.abc import Mapping, Sequence
from itertools import groupby


def cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int) or (isinstance(value, float) and abs(value) >= 100):
        return f"{value:,.0f}"
    if isinstance(value, float):
        return f"{value:.4f}" if abs(value) < 1 else f"{value:#.3g}"
    return "" if value is None else str(value)


def markdown(rows: Sequence[Mapping[str, object]]) -> str:
    """Start a new table wherever the columns change."""
    lines = []
    for columns, alike in groupby(rows, key=list):
        lines += ["", f"| {' | '.join(columns)} |", "|---" * len(columns) + "|"]
        lines += [f"| {' | '.join(map(cell, row.values()))} |" for row in alike]
    return "\n".join(lines)
