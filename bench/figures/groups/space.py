"""How fast text becomes a semantic space, against scikit-learn and gensim."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from figures.bench import Bench, Rows
from figures.data import SUBJECTS, paragraphs


def spliced(texts: list[str], copies: int) -> Iterator[str]:
    """Make more text, none of it a plain repeat: each paragraph's first half, with a near neighbour's second."""
    chance, words = Random(1), [text.split() for text in texts]
    for _ in range(copies):
        for place, first in enumerate(words):
            second = words[(place + chance.randint(1, 100)) % len(words)]
            yield " ".join(first[: len(first) // 2] + second[len(second) // 2 :])


def build(bench: Bench, corpus: Path, dimensions: int) -> tuple[float, float]:
    """Give the seconds from file to stored space, and the share of variance that it captures."""
    project = bench.project(grading={"dimensions": dimensions, "language_model": "none"}).copy("corpus", corpus)
    project.write("script/script.csv", [{"question_id": "q", "kind": "ideal", "text": "A queue serves the oldest first."}])
    project.write("answers/answers.csv", [{"answer_id": "a", "question_id": "q", "text": "The oldest goes first."}]).run()
    stages = project.stages()
    return stages["ingest"] + stages["features"] + stages["train"], project.query("variance_captured")[0]["value"]


def against_peers(bench: Bench) -> Rows:
    """Seconds to build a semantic space, best of three, against scikit-learn and gensim (performance.md)."""
    texts, repeats = paragraphs(*map(bench.data.corpus, SUBJECTS)), bench.size(3, 1)
    for corpus in (texts[::10], texts, [*texts, *spliced(texts, 9)]):
        file = bench.scratch / "corpus.txt"
        file.write_text("\n\n".join(corpus), encoding="utf-8")
        for dimensions in bench.size((100, 200, 300), (10,)):
            seconds, variance = min(build(bench, file, dimensions) for _ in range(repeats))
            theirs = bench.peer("lsa", file, dimensions, repeats)
            ratio = min(theirs["scikit-learn s"], theirs["gensim s"]) / seconds
            ours = {"paragraphs": len(corpus), "dimensions": dimensions, "s": seconds, "variance": variance}
            yield {**ours, **theirs, "ratio to the faster": ratio}
