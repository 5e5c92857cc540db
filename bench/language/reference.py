"""Writes PyTorch's outputs for the tests of models/grading/language.

Usage: python reference.py MODEL_FOLDER > ../../models/grading/language/testdata/pytorch.json
"""

import json
import sys
import zlib
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer
from transformers import AutoModel, AutoModelForSequenceClassification, BertConfig, RobertaConfig

TEXTS = [
    "Owls hunt voles at night.",
    "Voles are hunted by owls.",
    "Owls do not hunt voles.",
    "The café's kettle boils at 100 °C, naïvely; x² ≥ 7!",
    "no",
    "Sap rises from the roots to the leaves. " * 40,
]
PAIRS = [(1, 0), (0, 1), (0, 2), (3, 0), (4, 2), (5, 0)]
SMALL: dict[str, Any] = {
    "hidden_size": 64,
    "intermediate_size": 128,
    "num_attention_heads": 4,
    "num_hidden_layers": 2,
    "vocab_size": 32,
    "max_position_embeddings": 260,
    "type_vocab_size": 1,
}


def filled(model: Any) -> Any:
    """Give a small model weights that the Go test can work out for itself."""
    for name, weights in model.named_parameters():
        places = torch.arange(weights.numel(), dtype=torch.float64)
        values = torch.sin(places * places * 0.37 + zlib.crc32(name.encode()) % 1000)
        weights.copy_((1 + 0.2 * values if name.endswith("LayerNorm.weight") else 0.2 * values).view_as(weights))
    return model.eval()


def outputs(encoder: Any, classifier: Any, texts: list[list[int]], pairs: list[list[int]]) -> dict[str, Any]:
    """Give each text's first 32 values of its vector, and each pair's probabilities."""
    vectors = [torch.nn.functional.normalize(encoder(torch.tensor([ids]))[0][0].mean(0), dim=0) for ids in texts]
    chances = [classifier(torch.tensor([ids])).logits[0].softmax(0).tolist() for ids in pairs]
    return {
        "Vectors": [[round(value, 4) for value in vector[:32].tolist()] for vector in vectors],
        "Inferences": [{"Contradiction": round(c, 4), "Entailment": round(e, 4)} for c, e, _ in chances],
    }


def main(folder: Path) -> None:
    torch.set_grad_enabled(False)
    tokenizers = [Tokenizer.from_file(str(folder / name / "tokenizer.json")) for name in ("encoder", "entailment")]
    for tokenizer in tokenizers:
        tokenizer.no_padding()
        tokenizer.enable_truncation(256)
    pretrained = outputs(
        AutoModel.from_pretrained(folder / "encoder").eval(),
        AutoModelForSequenceClassification.from_pretrained(folder / "entailment").eval(),
        [tokenizers[0].encode(text).ids for text in TEXTS],
        [tokenizers[1].encode(TEXTS[a], TEXTS[b]).ids for a, b in PAIRS],
    )
    # The small models know the words a to z, as tokens 6 to 31, and read "a b c" and "z".
    small = outputs(
        filled(AutoModel.from_config(BertConfig(**SMALL))),
        filled(AutoModelForSequenceClassification.from_config(RobertaConfig(**SMALL, num_labels=3))),
        [[4, 6, 7, 8, 5], [4, 31, 5]],
        [[0, 6, 7, 8, 2, 2, 31, 2], [0, 31, 2, 2, 6, 7, 8, 2]],
    )
    both = {
        "Pretrained": {"Texts": TEXTS, "Pairs": PAIRS, **pretrained},
        "Small": {"Texts": ["a b c", "z"], "Pairs": [(0, 1), (1, 0)], **small},
    }
    print(json.dumps(both, ensure_ascii=False))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
