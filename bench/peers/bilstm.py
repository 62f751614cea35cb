"""Times PyTorch's epochs of a BiLSTM with mean pooling, on words that the harness has cut."""

import json
import statistics
import sys
from pathlib import Path
from typing import TypedDict

import torch

from peers.trial import timed

Batch = tuple[torch.Tensor, torch.Tensor]


class Job(TypedDict):
    texts: list[list[str]]
    intents: list[str]
    epochs: int
    width: int
    batch: int
    dropout: float


def batches_of(job: Job) -> list[Batch]:
    """Sorts the texts by length, which leaves so little padding that packing would not pay."""
    words: dict[str, int] = {}
    intents = sorted(set(job["intents"]))
    rows = [[words.setdefault(word, len(words) + 1) for word in text] for text in job["texts"]]
    order = sorted((i for i, row in enumerate(rows) if row), key=lambda i: len(rows[i]))
    batches = []
    for start in range(0, len(order), job["batch"]):
        chosen = order[start : start + job["batch"]]
        ids = [torch.tensor(rows[i]) for i in chosen]
        labels = torch.tensor([intents.index(job["intents"][i]) for i in chosen])
        batches.append((torch.nn.utils.rnn.pad_sequence(ids, batch_first=True), labels))
    return batches


def epoch_seconds(job: Job, batches: list[Batch], sparse: bool) -> float:
    width, size = job["width"], 1 + max(int(ids.max()) for ids, _ in batches)
    embedding = torch.nn.Embedding(size, width, padding_idx=0, sparse=sparse)
    dropout = torch.nn.Dropout(job["dropout"])
    lstm = torch.nn.LSTM(width, width, batch_first=True, bidirectional=True)
    head = torch.nn.Linear(2 * width, len(set(job["intents"])))
    dense = [*lstm.parameters(), *head.parameters()]
    if sparse:
        optimisers = [
            torch.optim.Adam(dense, lr=0.003, fused=True),
            torch.optim.SparseAdam([embedding.weight], lr=0.003),
        ]
    else:
        optimisers = [torch.optim.Adam([*dense, embedding.weight], lr=0.003, fused=True)]

    def epoch() -> None:
        for i in torch.randperm(len(batches)).tolist():
            ids, labels = batches[i]
            present = (ids > 0).unsqueeze(-1)
            states, _ = lstm(dropout(embedding(ids)))
            pooled = (states * present).sum(1) / present.sum(1)
            torch.nn.functional.cross_entropy(head(pooled), labels).backward()
            for optimiser in optimisers:
                optimiser.step()
                optimiser.zero_grad()

    epoch()
    return statistics.median(timed(epoch)[1] for _ in range(job["epochs"]))


def main() -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    job: Job = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    batches = batches_of(job)
    seconds = min(epoch_seconds(job, batches, sparse) for sparse in (False, True))
    json.dump({"seconds": seconds}, sys.stdout)


if __name__ == "__main__":
    main()
