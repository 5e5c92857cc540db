"""Figures that come from the checkout's own packages, and not from the command."""

from figures.bench import Bench, Rows, language_model
from figures.data import read_csv
from figures.process import BENCH, execute


def language(bench: Bench) -> Rows:
    """The language model's speed on Mohler's answers, against ONNX Runtime and sentence-transformers (performance.md)."""
    folder, texts = language_model(), bench.scratch / "texts.txt"
    answers = [" ".join(row["text"].split()) for row in read_csv(bench.data.graded("mohler", "answers"))]
    texts.write_text("\n".join(bench.size(answers, answers[:8])), encoding="utf-8")
    ours = bench.go_benchmark("./models/grading/language", "Models", TEXTS=str(texts))
    for tool, rates in {"Tracebook, 8 bits": ours, **bench.peer("language", folder, texts)}.items():
        yield {"tool": tool, "answers/s": rates["answers/s"], "pairs/s": rates["pairs/s"]}


def instructions(_: Bench) -> Rows:
    """The arm64 instructions that each kernel executes under QEMU, as portable code and as NEON (performance.md)."""
    for line in execute(BENCH / "instructions" / "count").output.splitlines()[1:]:
        kernel, portable, neon, ratio = line.split()
        yield {"kernel": kernel, "portable": int(portable), "NEON": int(neon), "ratio": float(ratio)}
