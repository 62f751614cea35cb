"""CRFsuite: L-BFGS with elastic net, on the words, affixes and shapes in a window.

Its times leave out tokenizing and making the features.
"""

import re
import tempfile
from pathlib import Path

import pycrfsuite

from peers.trial import Entity, read_trial, reply, timed

SETTING = {"c1": 0.05, "c2": 0.01, "max_iterations": 100, "feature.possible_transitions": True}

Token = re.Match[str]


def tokenize(text: str, by_character: bool) -> list[Token]:
    """Recovers the annotators' own tokens, which the sets join with spaces."""
    return list(re.finditer(r"\S" if by_character else r"\S+", text))


def shape(word: str) -> str:
    classes = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word
    )
    return re.sub(r"(.)\1+", r"\1", "".join(classes))


def features(tokens: list[Token]) -> object:
    words = ["<s>"] * 2 + [token[0].lower() for token in tokens] + ["</s>"] * 2
    shapes = ["<s>"] + [shape(token[0]) for token in tokens] + ["</s>"]
    items = []
    for i in range(len(tokens)):
        window = words[i : i + 5]
        before, word, after = window[1:4]
        items.append(
            ["bias", f"left={before} {word}", f"right={word} {after}", f"skip={before} {after}"]
            + [f"word{place}={w}" for place, w in enumerate(window)]
            + [f"shape{place}={s}" for place, s in enumerate(shapes[i : i + 3])]
            + [f"prefix={word[:n]}" for n in (2, 3, 4) if n < len(word)]
            + [f"suffix={word[-n:]}" for n in (2, 3, 4) if n < len(word)]
        )
    return pycrfsuite.ItemSequence(items)


def to_tags(tokens: list[Token], entities: list[Entity]) -> list[str]:
    tags = ["O"] * len(tokens)
    for entity in entities:
        inside = [i for i, t in enumerate(tokens) if entity["start"] <= t.start() < entity["end"]]
        for i in inside:
            tags[i] = ("B-" if i == inside[0] else "I-") + entity["entity"]
    return tags


def to_entities(tokens: list[Token], tags: list[str]) -> list[Entity]:
    entities: list[Entity] = []
    for token, tag, previous in zip(tokens, tags, ["O", *tags], strict=False):
        if tag.startswith("I-") and tag[2:] == previous[2:]:
            entities[-1]["end"] = token.end()
        elif tag != "O":
            entities.append({"start": token.start(), "end": token.end(), "entity": tag[2:]})
    return entities


def main() -> None:
    trial = read_trial()
    trainer = pycrfsuite.Trainer(params=SETTING, verbose=False)
    for example in trial.train:
        tokens = tokenize(example["text"], trial.by_character)
        trainer.append(features(tokens), to_tags(tokens, example.get("entities", [])))
    sentences = [tokenize(text, trial.by_character) for text in trial.test]
    items = [features(tokens) for tokens in sentences]
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "model.crfsuite"))
        _, train_seconds = timed(lambda: trainer.train(path))
        tagger = pycrfsuite.Tagger()
        tagger.open(path)
        tagged, text_seconds = trial.predict(lambda: [tagger.tag(item) for item in items])
    reply(
        [
            {"text": text, "entities": to_entities(tokens, tags)}
            for text, tokens, tags in zip(trial.test, sentences, tagged, strict=True)
        ],
        train_seconds,
        text_seconds,
    )


if __name__ == "__main__":
    main()
