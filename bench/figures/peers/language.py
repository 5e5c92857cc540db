"""Times the peers of the language model, on two threads: sentence-transformers, and ONNX Runtime in 32 and 8 bits.

Usage: python -m figures.peers.language MODEL_FOLDER TEXTS
TEXTS has an answer on each line. Each is encoded, and the first 1,000 are judged beside the one before.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from sentence_transformers import CrossEncoder, SentenceTransformer
from tokenizers import Tokenizer
from transformers import AutoModel, AutoModelForSequenceClassification

THREADS, BATCH_SIZES = 2, (8, 32)


def best_rate(work: Callable[..., object], inputs: list[Any]) -> float:
    """Give the inputs a second at the best batch size."""
    rates = []
    for size in BATCH_SIZES:
        work(inputs[:size], batch_size=size)
        start = time.perf_counter()
        work(inputs, batch_size=size)
        rates.append(len(inputs) / (time.perf_counter() - start))
    return max(rates)


def exported(model: Any, folder: Path) -> dict[str, Path]:
    """Write the model with ONNX Runtime's fused operators, in both precisions."""
    names, ids = ["input_ids", "attention_mask"], torch.ones(2, 8, dtype=torch.long)

    class Outputs(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model.eval()

        def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> Any:
            return self.model(input_ids=input_ids, attention_mask=attention_mask)[0]

    plain, fused, small = (folder / name for name in ("plain.onnx", "fused.onnx", "small.onnx"))
    axes = {name: {0: "batch", 1: "tokens"} for name in names}
    torch.onnx.export(Outputs().eval(), (ids, ids), plain, input_names=names, dynamic_axes=axes, dynamo=False)
    optimize_model(str(plain), "bert", 12, model.config.hidden_size).save_model_to_file(str(fused))
    quantize_dynamic(fused, small, extra_options={"DefaultTensorType": 1})
    return {"ONNX Runtime, 32 bits": fused, "ONNX Runtime, 8 bits": small}


def run_onnx(session: Any, tokenizer: Tokenizer, inputs: list[Any], batch_size: int) -> None:
    """Run batches of like length, so that there is little padding."""
    encoded = sorted((each.ids for each in tokenizer.encode_batch(inputs)), key=len)
    for start in range(0, len(encoded), batch_size):
        batch = encoded[start : start + batch_size]
        ids, mask = np.zeros((2, len(batch), len(batch[-1])), np.int64)
        for row, own in enumerate(batch):
            ids[row, : len(own)], mask[row, : len(own)] = own, 1
        feed = {"input_ids": ids, "attention_mask": mask}
        session.run(None, feed)


def main(folder: Path, texts: list[str]) -> None:
    torch.set_num_threads(THREADS)
    torch.set_grad_enabled(False)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    encoder = SentenceTransformer(str(folder / "encoder"), device="cpu")
    encoder.max_seq_length = 256
    classifier = CrossEncoder(str(folder / "entailment"), max_length=256, device="cpu")
    tasks: list[tuple[str, list[Any], Callable[..., object], Any]] = [
        ("encoder", texts, encoder.encode, AutoModel),
        (
            "entailment",
            list(zip(texts[1:1001], texts, strict=False)),
            classifier.predict,
            AutoModelForSequenceClassification,
        ),
    ]
    rates: dict[str, dict[str, float]] = defaultdict(dict)
    for name, inputs, work, kind in tasks:
        unit = "answers/s" if name == "encoder" else "pairs/s"
        rates["sentence-transformers"][unit] = best_rate(work, inputs)
        tokenizer = Tokenizer.from_file(str(folder / name / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(256)
        with tempfile.TemporaryDirectory() as scratch:
            model = kind.from_pretrained(folder / name, attn_implementation="eager")
            for peer, path in exported(model, Path(scratch)).items():
                session = onnxruntime.InferenceSession(path, options)
                rates[peer][unit] = best_rate(partial(run_onnx, session, tokenizer), inputs)
    print(json.dumps(rates))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]).read_text().splitlines())
