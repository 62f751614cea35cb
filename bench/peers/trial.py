"""What every peer shares: its arguments, the examples, the clock and the reply."""

import argparse
import json
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict, TypeVar

T = TypeVar("T")


class Entity(TypedDict):
    """A typed span. Offsets count code points, as Python's strings do."""

    start: int
    end: int
    entity: str


class Labels(TypedDict, total=False):
    intent: str
    entities: list[Entity]


class Example(Labels):
    text: str


@dataclass(frozen=True)
class Trial:
    """One training, and passes over one test set."""

    train: list[Example]
    test: list[str]
    by_character: bool
    setting: str
    passes: int

    def predict(self, one_pass: Callable[[], T]) -> tuple[T, float]:
        """Returns the predictions, and the seconds per text of the median pass."""
        times = []
        for _ in range(self.passes):
            predictions, seconds = timed(one_pass)
            times.append(seconds)
        return predictions, statistics.median(times) / len(self.test)


def read_trial() -> Trial:
    parser = argparse.ArgumentParser()
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--by-character", action="store_true", help="for text without spaces")
    parser.add_argument("--setting", default="")
    parser.add_argument("--passes", type=int, required=True)
    args = parser.parse_args()
    test = [example["text"] for example in read_examples(args.test)]
    return Trial(read_examples(args.train), test, args.by_character, args.setting, args.passes)


def read_examples(path: Path) -> list[Example]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def reply(predictions: list[Example], train_seconds: float, text_seconds: float) -> None:
    """Hands the predictions to the harness, which scores every system alike."""
    times = {"train_seconds": train_seconds, "text_seconds": text_seconds}
    json.dump({"predictions": predictions, **times}, sys.stdout)
