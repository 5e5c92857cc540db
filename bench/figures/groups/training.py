"""How fast the tracing models train, against PyTorch."""

from figures.bench import Bench, Rows
from figures.data import count_attempts, read_csv
from figures.groups.tracing import tested_auc, train_then_score

FITTED_SHARE = 0.9  # a tenth of the students are held out


def rates(bench: Bench) -> Rows:
    """Attempts a second in training ckt, against the same model in PyTorch (performance.md)."""
    for name in bench.chosen("assist2009", "statics2011"):
        train, seconds = bench.data.log(name, "train"), {}
        # The difference between two runs leaves out all that is not an epoch.
        for epochs in (1, 5):
            settings = {"model": "ckt", "max_epochs": epochs, "patience": epochs}
            runs = [bench.project(tracing=settings).copy("logs", train).run() for _ in range(bench.size(2, 1))]
            seconds[epochs] = min(run.seconds for run in runs)
        ours = FITTED_SHARE * count_attempts(read_csv(train)) * 4 / (seconds[5] - seconds[1])
        theirs = bench.peer("ckt", train, bench.data.log(name, "test"), "--max-epochs=2")["attempts/s"]
        yield {"set": name, "attempts/s": ours, "PyTorch": theirs, "ratio": ours / theirs}
    length, concepts = bench.size((5000, 10_000), (80, 100))
    case = f"Tracing/^ckt$/length={length}$/concepts={concepts}$/threads=2/train"
    yield {"attempts a student": length, "concepts": concepts} | {
        "attempts/s": bench.go_benchmark("./models/tracing/training", case)["attempts/s"]
    }


def first_night(bench: Bench) -> Rows:
    """A whole default run, against PyTorch's training of ckt alone (performance.md)."""
    for name in bench.chosen("assist2009-items"):
        project = bench.project()
        ours, _ = train_then_score(bench, project, name)
        theirs = bench.peer("ckt", bench.data.log(name, "train"), bench.data.log(name, "test"))
        yield {
            "set": name,
            "s": ours.seconds,
            "AUC": tested_auc(bench, project, name)[0],
            "PyTorch s": theirs["s"],
            "PyTorch AUC": theirs["AUC"],
            "ratio": theirs["s"] / ours.seconds,
        }
