"""How well the tracing models predict unseen students."""

from collections import Counter
from statistics import fmean

from sklearn.metrics import roc_auc_score

from figures.bench import Bench, Rows
from figures.data import LOGS, count_attempts, read_csv
from figures.process import BenchError, Finished
from figures.project import Project


def train_then_score(bench: Bench, project: Project, name: str) -> tuple[Finished, Finished]:
    """Run on a set's training students, then score its test students with that model."""
    first = project.copy("logs", bench.data.log(name, "train")).run()
    return first, project.copy("logs", bench.data.log(name, "test")).run("--no-train")


def tested_auc(bench: Bench, project: Project, name: str) -> tuple[float, int]:
    """Give the AUC on the test students, and the number of attempts behind it."""
    log, rows = read_csv(bench.data.log(name, "test")), project.query("live_predictions")
    if len(rows) != (expected := count_attempts(log) - len({row["student_id"] for row in log})):
        raise BenchError(f"{name}: {len(rows)} predictions for {expected} test attempts")
    return float(roc_auc_score([row["is_correct"] for row in rows], [row["p_correct"] for row in rows])), len(rows)


def accuracy(bench: Bench) -> Rows:
    """AUC of ckt-plus and ckt on each set's test students (tracing.md)."""
    for name in bench.chosen(*LOGS):
        row: dict[str, object] = {"set": name}
        for model in ("ckt-plus", "ckt"):
            project = bench.project(tracing={"model": model})
            train_then_score(bench, project, name)
            row[model], _ = tested_auc(bench, project, name)
        yield row


def against_pykt(bench: Bench) -> Rows:
    """AUC and CPU time on one thread, beside pyKT's AKT and SAKT (tracing.md)."""
    # Otherwise glibc maps and unmaps each of attention's large arrays.
    allocator = {"MALLOC_MMAP_THRESHOLD_": "2000000000", "MALLOC_TRIM_THRESHOLD_": "4000000000"}
    for name in bench.chosen(*LOGS):
        for model in ("ckt-plus", "ckt"):
            project = bench.project(threads=1, tracing={"model": model})
            seconds = sum(run.cpu_seconds for run in train_then_score(bench, project, name))
            auc, attempts = tested_auc(bench, project, name)
            yield {"set": name, "model": model, "AUC": auc, "tested attempts": attempts, "CPU s": seconds}
        logs = [bench.data.log(name, side) for side in ("train", "test")]
        for model in ("akt", "sakt"):
            limit = f"--cpu-seconds={bench.size(bench.peer_cpu_seconds, 1)}"
            theirs = bench.peer("attention", model, *logs, limit, threads=1, **allocator)
            if theirs["tested attempts"] != attempts:
                raise BenchError(f"{name}: {model} was tested on {theirs['tested attempts']} attempts, not {attempts}")
            yield {"set": name, "model": model, **theirs}


def variants(bench: Bench) -> Rows:
    """Every model's AUC against ckt's, and whether embeddings group items by concept (evaluation.md)."""
    settings = bench.size({}, {"max_epochs": 1})
    for name in bench.chosen(*LOGS):
        project = bench.project(tracing=settings).copy("logs", bench.data.log(name, "train"), bench.data.log(name, "test"))
        project.call("evaluate", "tracing", "--rounds", 1)
        row: dict[str, object] = {"set": name, "ckt": None}
        for figure in project.query("aucs"):
            if figure["metric"] == "auc_minus_ckt":
                row[figure["model"]] = f"{figure['value']:+.3f}" + ("*" if figure["is_clear"] else "")
            elif figure["model"] == "ckt":
                row["ckt"] = figure["value"]
        yield row
    for name in bench.chosen("assistchall"):
        log = read_csv(bench.data.log(name, "train")) + read_csv(bench.data.log(name, "test"))
        project = bench.project(tracing=settings)
        project.write("logs/items.csv", [{k: v for k, v in row.items() if k != "concept_id"} for row in log])
        project.call("evaluate", "tracing", "--rounds", 1, "--models", "ckt")
        concept = {f"item {row['item_id']}": row["concept_id"] for row in log}
        pairs, sizes = project.query("neighbours"), Counter(concept.values())
        yield {
            "set": name,
            "neighbours of the same concept": fmean(
                concept[pair["concept_id"]] == concept[pair["related_concept_id"]] for pair in pairs
            ),
            "by chance": fmean((sizes[concept[pair["concept_id"]]] - 1) / (len(concept) - 1) for pair in pairs),
        }
