"""Trains pyKT's AKT or SAKT on one log and tests it on another, on one thread.

The networks are pyKT's. The loop is ours, so that they are tested on the same attempts as Tracebook.
"""

import argparse
import copy
import json
import math
import random
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import torch
from pykt.models.akt import AKT
from pykt.models.sakt import SAKT
from sklearn.metrics import roc_auc_score

from figures.peers.histories import Attempt, Vocabulary

WINDOW, WIDTH, HEADS, DROPOUT = 200, 256, 8, 0.2
LEARNING_RATE, BATCH_ATTEMPTS = 1e-3, 3200
PATIENCE, MIN_GAIN = 5, 1e-3


class Window(NamedTuple):
    attempts: list[Attempt]
    context: int  # how many of the first attempts are only read, and not predicted


def windows(histories: list[list[Attempt]], overlap: int) -> list[Window]:
    """Cut histories so that every attempt but a student's first is predicted exactly once."""
    cut = []
    for history in histories:
        predicted = 1
        while predicted < len(history):
            start = max(0, predicted - overlap)
            cut.append(Window(history[start : start + WINDOW], predicted - start))
            predicted = start + WINDOW
    return cut


def batches(cut: list[Window], chance: random.Random) -> list[list[Window]]:
    """Group windows of like length, so that little time goes on padding."""
    groups: list[list[Window]] = [[]]
    longest = 0
    for window in sorted(cut, key=lambda window: len(window.attempts) * chance.uniform(0.9, 1.1)):
        longest = max(longest, len(window.attempts))
        if longest * (len(groups[-1]) + 1) > BATCH_ATTEMPTS:
            groups.append([])
        groups[-1].append(window)
    chance.shuffle(groups)
    return groups


def predict(model: Any, batch: list[Window]) -> tuple[Any, Any, Any]:
    """Give the probabilities and outcomes of the predicted attempts, and the model's penalty."""
    padded = torch.nn.utils.rnn.pad_sequence([torch.tensor(window.attempts) for window in batch], batch_first=True)
    concepts, items, correct = padded.unbind(-1)
    if model.model_name == "akt":
        chances, penalty = model(concepts, correct, items)
        chances = chances[:, 1:]
    else:
        chances, penalty = model(concepts[:, :-1], correct[:, :-1], concepts[:, 1:]), 0.0
    places = torch.arange(1, padded.shape[1])
    wanted = torch.stack([(places >= window.context) & (places < len(window.attempts)) for window in batch])
    return chances[wanted], correct[:, 1:][wanted].float(), penalty


def evaluate(model: Any, cut: list[Window]) -> tuple[float, int]:
    """Give the pooled AUC, and the number of attempts behind it."""
    model.eval()
    with torch.no_grad():
        results = [predict(model, batch) for batch in batches(cut, random.Random(0))]
    chances, outcomes = (torch.cat([result[side] for result in results]) for side in (0, 1))
    return float(roc_auc_score(outcomes, chances)), len(outcomes)


class Budget:
    """Ends training after so much CPU time, or at Ctrl-C. The best epoch so far is still tested."""

    def __init__(self, seconds: float) -> None:
        self.end = time.process_time() + seconds
        signal.signal(signal.SIGINT, lambda *_: setattr(self, "end", 0))

    def spent(self) -> bool:
        return time.process_time() > self.end


def epochs(model: Any, training: list[Window], validation: list[Window], budget: Budget) -> Iterator[float]:
    """Train, and yield the validation AUC after each epoch. The budget may cut the last one short."""
    optimizer, chance = torch.optim.Adam(model.parameters(), LEARNING_RATE, fused=True), random.Random(1)
    while True:
        model.train()
        for batch in batches(training, chance):
            chances, outcomes, penalty = predict(model, batch)
            optimizer.zero_grad()
            (torch.nn.functional.binary_cross_entropy(chances, outcomes) + penalty).backward()
            optimizer.step()
            if budget.spent():
                break
        yield evaluate(model, validation)[0]
        if budget.spent():
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=["akt", "sakt"])
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--blocks", type=int, default=1)
    parser.add_argument("--cpu-seconds", type=float, default=math.inf, help="stop training after this much CPU time")
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)

    vocabulary = Vocabulary()
    students, tested = vocabulary.read(args.train, learn=True), vocabulary.read(args.test, learn=False)
    random.Random(1).shuffle(students)
    held_out = max(1, len(students) // 10)
    concepts = len(vocabulary.concepts) + 1
    if args.model == "akt":
        model = AKT(concepts, len(vocabulary.items), WIDTH, args.blocks, DROPOUT, num_attn_heads=HEADS)
    else:
        model = SAKT(concepts, WINDOW, WIDTH, HEADS, DROPOUT, num_en=args.blocks)

    start, budget = time.process_time(), Budget(args.cpu_seconds)
    history: list[float] = []
    converged, last_gain, bar = False, 0, 0.0
    for auc in epochs(model, windows(students[held_out:], 1), windows(students[:held_out], 1), budget):
        seconds = time.process_time() - start
        print(f"{args.model}, epoch {len(history) + 1}: validation AUC {auc:.4f}, {seconds:.0f} s", file=sys.stderr)
        if auc > max(history, default=-1):
            best, seconds_to_best = copy.deepcopy(model.state_dict()), seconds
        history.append(auc)
        if auc > bar:
            last_gain, bar = len(history), auc + MIN_GAIN
        if converged := len(history) - last_gain >= PATIENCE:
            break
    model.load_state_dict(best)
    # Overlapping windows give each attempt of a long history at least half a window of context.
    auc, attempts = evaluate(model, windows(tested, WINDOW // 2))
    figures = {
        "AUC": auc,
        "tested attempts": attempts,
        "CPU s": time.process_time() - start,
        "CPU s to the best epoch": seconds_to_best,
        "epochs": len(history),
        "best epoch": history.index(max(history)) + 1,
        "converged": converged,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
