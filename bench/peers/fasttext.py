"""fastText's supervised classifier. Its times leave out tokenizing."""

import random
import re
import tempfile
from pathlib import Path

import fasttext

from peers.trial import read_trial, reply, timed

PREFIX = "__label__"
# The tutorial's setting with its smaller, quicker tables, and the default softmax loss.
WORDS = {"lr": 1.0, "wordNgrams": 2, "dim": 50, "bucket": 200_000}
SETTINGS = {"words": WORDS, "subwords": {**WORDS, "minn": 2, "maxn": 5}}
# The usual 25 epochs leave a few-shot set far from learned, so a small set gets more.
MIN_EPOCHS = 25
MIN_TOKENS_SEEN = 2_000_000


def tokenize(text: str, by_character: bool) -> str:
    return " ".join(re.findall(r"\S" if by_character else r"\w+|\S", text.lower()))


def main() -> None:
    trial = read_trial()
    # A fastText label cannot hold a space, so intents are numbered.
    intents = sorted({example["intent"] for example in trial.train})
    lines = [
        f"{PREFIX}{intents.index(e['intent'])} {tokenize(e['text'], trial.by_character)}\n"
        for e in trial.train
    ]
    # fastText learns in the order of the file, and several sets are sorted by intent.
    random.Random(0).shuffle(lines)
    epochs = max(MIN_EPOCHS, MIN_TOKENS_SEEN // sum(len(line.split()) for line in lines))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "train.txt")
        path.write_text("".join(lines), encoding="utf-8")
        model, train_seconds = timed(
            lambda: fasttext.train_supervised(
                str(path), epoch=epochs, thread=1, verbose=0, **SETTINGS[trial.setting]
            )
        )
    texts = [tokenize(text, trial.by_character) for text in trial.test]
    (labels, _), text_seconds = trial.predict(lambda: model.predict(texts))
    reply(
        [
            {"text": text, "intent": intents[int(label.removeprefix(PREFIX))]}
            for text, (label,) in zip(trial.test, labels, strict=True)
        ],
        train_seconds,
        text_seconds,
    )


if __name__ == "__main__":
    main()
