"""Record the entities that the pipeline of transformers finds, for the tests of taggers.

    python tagger.py                     makes the tiny random checkpoints in taggers/ anew
    python tagger.py NAME TEXTS OUTPUT   tags each line of TEXTS, and prints the CPU time it took

Needs torch and transformers. The tiny checkpoints take their tokenizers from those in tiny/.
"""

import json
import shutil
import sys
import time
from pathlib import Path

import torch
import transformers

HERE = Path(__file__).parent
TEXTS = [
    "book a table for the two of us",
    "play some jazz in the kitchen today",
    "how much money is in my account",
    "trains leave the city at six",
]
# Family: labels. The outside label need not come first.
TINY = {"bert": ["B-LOC", "B-PER", "I-LOC", "I-PER", "O"], "roberta": ["O", "LOC", "PER"]}


def record(name: str, texts: list[str], output: Path) -> float:
    torch.set_num_threads(1)
    model, _, revision = name.partition("@")
    tag = transformers.pipeline(
        "token-classification",
        model,
        revision=revision or None,
        aggregation_strategy="first",
        dtype=torch.float32,
    )
    tag(texts[0])
    start = time.process_time()
    found = [tag(text) for text in texts]
    seconds = time.process_time() - start
    examples = [
        {
            "text": text,
            "entities": [
                {"entity": e["entity_group"], "start": e["start"], "end": e["end"]}
                for e in entities
            ],
        }
        for text, entities in zip(texts, found, strict=True)
    ]
    output.write_text("".join(json.dumps(example) + "\n" for example in examples))
    return seconds


def make(family: str, labels: list[str]) -> None:
    source, folder = HERE / "tiny" / family, HERE / "taggers" / family
    config = transformers.AutoConfig.from_pretrained(
        source,
        num_hidden_layers=1,
        id2label=dict(enumerate(labels)),
        label2id={label: i for i, label in enumerate(labels)},
    )
    torch.manual_seed(1)
    model = transformers.AutoModelForTokenClassification.from_config(config)
    with torch.no_grad():
        for name, weight in model.named_parameters():
            is_gain = name.lower().endswith("norm.weight")
            weight.normal_(mean=float(is_gain), std=1 if "word_embeddings" in name else 0.2)
    model.half().save_pretrained(folder)
    shutil.copy(source / "tokenizer.json", folder)
    if family == "roberta":
        (folder / "tokenizer_config.json").write_text('{"add_prefix_space": true}\n')
    record(str(folder), TEXTS, folder / "reference.jsonl")


if __name__ == "__main__":
    if len(sys.argv) == 1:
        for tiny in TINY.items():
            make(*tiny)
    else:
        lines = Path(sys.argv[2]).read_text(encoding="utf-8").splitlines()
        print(record(sys.argv[1], lines, Path(sys.argv[3])))
