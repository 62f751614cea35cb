"""What the slow peers share. Each keeps its trained model, and its reply, in a folder."""

import argparse
import json
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from peers.trial import Example, read_examples

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
BATCH = 32


@dataclass(frozen=True)
class Job:
    """The folder of a prepared set, and the folder to keep a model in."""

    data: Path
    folder: Path

    @property
    def fine_tune(self) -> Path:
        """The folder of the PyTorch model that was trained on the same set."""
        return self.folder.with_name("pytorch")

    def examples(self, split: str) -> list[Example]:
        return read_examples(self.data / f"{split}.jsonl")

    def texts(self, split: str) -> list[str]:
        return [example["text"] for example in self.examples(split)]

    def intents(self) -> list[str]:
        """Returns the intents in the order of a model's outputs."""
        return sorted({example["intent"] for example in self.examples("train")})

    def reply(self, guesses: list[str], **figures: object) -> None:
        self.reply_with([{"intent": guess} for guess in guesses], **figures)

    def reply_with(self, predictions: list[dict[str, Any]], **figures: object) -> None:
        """Writes the test predictions, which the harness scores, and so marks the job as done."""
        (self.folder / "reply.json").write_text(json.dumps({"predictions": predictions, **figures}))


def read_job() -> Job:
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    return Job(args.data, args.folder)


class Clock:
    """The process's CPU seconds, less those spent on scoring. Make it right after the imports."""

    def __init__(self) -> None:
        self.imports = time.process_time()
        self.left_out = 0.0

    def read(self) -> float:
        return time.process_time() - self.left_out

    def set_back(self, reading: float) -> None:
        self.left_out = time.process_time() - reading


def batches_by_length(lengths: list[int], size: int = BATCH) -> list[list[int]]:
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + size] for start in range(0, len(order), size)]
