"""Make and read masked language models with transformers, for the tests of pretraining.

python masked.py make FOLDER        makes a tiny one of each family, with its head, in FOLDER
python masked.py score FOLDER...    writes scores.json into each, for the QUESTION below
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import torch
import transformers

TINY = Path(__file__).parent / "tiny"
# The families without a tiny checkpoint borrow another's settings and tokenizer.
FAMILIES = {name: name for name in ("albert", "bert", "distilbert", "mpnet", "roberta")}
FAMILIES |= {"xlm-roberta": "xlm-roberta", "camembert": "xlm-roberta", "electra": "bert"}
# The pieces, of which 4 is every tiny tokenizer's mask, and the right answers by position.
QUESTION = [2, 17, 4, 23, 31, 9, 40, 4, 12, 3], {2: 25, 7: 50}


def make(family: str, folder: Path) -> None:
    source = TINY / FAMILIES[family]
    settings = json.loads((source / "config.json").read_text(encoding="utf-8"))
    del settings["model_type"], settings["architectures"]
    if family == "electra":
        settings["embedding_size"] = 16
    torch.manual_seed(0)
    task: Any = transformers.AutoModelForMaskedLM
    model = task.from_config(transformers.AutoConfig.for_model(family, **settings))
    with torch.no_grad():
        for name, weight in model.named_parameters():
            weight.normal_(mean=float(name.lower().endswith("norm.weight")), std=0.2)
    model.save_pretrained(folder)
    shutil.copy(source / "tokenizer.json", folder)


def load(task: Any, folder: Path) -> Any:
    model, report = task.from_pretrained(folder, output_loading_info=True)
    missing = [key for key in report["missing_keys"] if "pooler" not in key]
    if missing or report["mismatched_keys"] or model.dtype != torch.float32:
        sys.exit(f"{folder} does not load whole in float32: {report}")
    return model.eval()


@torch.no_grad()
def score(folder: Path) -> None:
    pieces, answers = QUESTION
    ids = torch.tensor([pieces])
    labels = torch.tensor([[answers.get(i, -100) for i in range(len(pieces))]])
    scores = {
        "hidden": load(transformers.AutoModel, folder)(ids).last_hidden_state.flatten().tolist(),
        "loss": load(transformers.AutoModelForMaskedLM, folder)(ids, labels=labels).loss.item(),
    }
    (folder / "scores.json").write_text(json.dumps(scores), encoding="utf-8")


def main() -> None:
    torch.set_num_threads(1)
    match sys.argv[1:]:
        case ["make", root]:
            for family in FAMILIES:
                make(family, Path(root) / family)
        case ["score", *folders]:
            for folder in folders:
                score(Path(folder))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
