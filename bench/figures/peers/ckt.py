"""Trains and tests the CKT paper's model in PyTorch, at the size of Tracebook's ckt."""

import argparse
import json
import random
import time
from pathlib import Path

import torch
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn
from torch.nn import functional

from figures.peers.histories import Attempt, Vocabulary

WIDTH, SPAN, BLOCKS, DROPOUT = 100, 6, 3, 0.2
LEARNING_RATE, BATCH_ATTEMPTS, PATIENCE = 2e-3, 2048, 3
PADDING = -1


def shifted(sequence: Tensor) -> Tensor:
    """Move everything one attempt later, so that each place holds only the past."""
    return functional.pad(sequence, (0, 0, 1, 0))[:, :-1]


class Block(nn.Module):
    """A causal convolution through a gated linear unit, added to its input."""

    def __init__(self) -> None:
        super().__init__()
        self.convolution, self.gate = nn.Conv1d(WIDTH, WIDTH, SPAN), nn.Linear(WIDTH, 2 * WIDTH)

    def forward(self, state: Tensor) -> Tensor:
        mixed = self.convolution(functional.pad(state.mT, (SPAN - 1, 0))).mT
        return state + functional.glu(self.gate(functional.dropout(mixed, DROPOUT, self.training)))


class CKT(nn.Module):
    def __init__(self, concepts: int) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(nn.init.xavier_uniform_(torch.empty(concepts, WIDTH)))
        self.layers = nn.Sequential(nn.Linear(4 * WIDTH + concepts, 2 * WIDTH), nn.GLU(), *(Block() for _ in range(BLOCKS)))

    def forward(self, batch: Tensor) -> tuple[Tensor, Tensor]:
        """Give the logits and outcomes of all attempts but each student's first."""
        concepts, outcomes = batch[..., 0].clamp(min=0), batch[..., 2:].clamp(min=0).float()
        asked = functional.embedding(concepts, self.embeddings)
        answered = torch.cat([outcomes * asked, (1 - outcomes) * asked], dim=2)
        query, key, value = (part.unsqueeze(1) for part in (asked[:, 1:], asked[:, :-1], answered[:, :-1]))
        attended = functional.scaled_dot_product_attention(query, key, value, is_causal=True, scale=1).squeeze(1)
        relevant_performance = functional.pad(attended, (0, 0, 1, 0))
        tried = torch.zeros(*concepts.shape, len(self.embeddings)).scatter_(2, concepts.unsqueeze(2), 1)
        percent_correct = shifted((tried * outcomes).cumsum(1).div_(tried.cumsum(1).clamp_(min=1)))
        state = self.layers(torch.cat([answered, relevant_performance, percent_correct], dim=2))
        is_real = batch[:, 1:, 0] != PADDING
        return torch.linalg.vecdot(state[:, :-1], asked[:, 1:])[is_real], outcomes[:, 1:, 0][is_real]


def batches(histories: list[list[Attempt]]) -> list[Tensor]:
    """Pad whole histories of like length together."""
    waiting, padded = sorted((torch.tensor(history) for history in histories if len(history) > 1), key=len), []
    while waiting:
        count = max(1, BATCH_ATTEMPTS // len(waiting[-1]))
        padded.append(nn.utils.rnn.pad_sequence(waiting[-count:], batch_first=True, padding_value=PADDING))
        del waiting[-count:]
    return padded


def auc(model: CKT, padded: list[Tensor]) -> float:
    with torch.no_grad():
        logits, outcomes = zip(*map(model.eval(), padded), strict=True)
    return float(roc_auc_score(torch.cat(outcomes), torch.cat(logits)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--max-epochs", type=int, default=30)
    args = parser.parse_args()
    torch.set_flush_denormal(True)
    torch.manual_seed(1)

    vocabulary, chance = Vocabulary(), random.Random(1)
    students, tested = vocabulary.read(args.train, learn=True), batches(vocabulary.read(args.test, learn=False))
    chance.shuffle(students)
    validation, fitted = students[: len(students) // 10], students[len(students) // 10 :]
    training, held_out, model = batches(fitted), batches(validation), CKT(len(vocabulary.concepts) + 1)
    optimizer = torch.optim.Adam(model.parameters(), LEARNING_RATE, fused=True)

    seconds: list[float] = []  # of each epoch's steps; reading and validation are not charged
    aucs: list[float] = []
    while len(aucs) < args.max_epochs and (not aucs or max(aucs) in aucs[-PATIENCE:]):
        model.train()
        start = time.perf_counter()
        for batch in chance.sample(training, len(training)):
            optimizer.zero_grad()
            (functional.binary_cross_entropy_with_logits(*model(batch), reduction="sum") / BATCH_ATTEMPTS).backward()
            optimizer.step()
        seconds.append(time.perf_counter() - start)
        aucs.append(auc(model, held_out))
        if aucs[-1] == max(aucs):
            best = {name: weights.clone() for name, weights in model.state_dict().items()}
    model.load_state_dict(best)
    print(json.dumps({"AUC": auc(model, tested), "s": sum(seconds), "attempts/s": sum(map(len, fitted)) / min(seconds)}))


if __name__ == "__main__":
    main()
