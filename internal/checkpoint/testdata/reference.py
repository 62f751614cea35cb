"""Record what transformers computes, for the tests of checkpoints and encoders.

    python reference.py               makes the tiny random checkpoints in tiny/ anew
    python reference.py NAME OUTPUT   writes the reference of a hub model, NAME or NAME@REVISION

A reference holds three texts with their ids, type ids and last hidden states, and the losses
before each of five steps of training. Needs torch, transformers and tokenizers. The trainers of
tokenizers break ties at random, so each run makes other checkpoints, with references to match.
"""

# ruff: noqa: RUF001

import json
import shutil
import string
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import hf_hub_download
from tokenizers import Encoding, Tokenizer, models, normalizers, pre_tokenizers, trainers
from tokenizers.processors import RobertaProcessing, TemplateProcessing
from transformers import PreTrainedModel

TEXTS = [
    "Book a table",
    "我想去北京, yarın için bir bilet",
    "I want to go to the city on the 7 train, and I want to book a table for the two of us at 8",
]
LABELS = [0, 2, 1]
STEPS, DECAY, CLIP = 5, 0.01, 1.0

SENTENCES = [
    *TEXTS,
    "play some jazz in the kitchen",
    "what is the weather like in the city today?",
    "book a ticket for the next train",
    "I want to cancel the order",
    "how much money is in my account?",
    "set an alarm for six",
    "明天北京的天气怎么样？",
    "我想买一张去上海的票",
    "请播放音乐",
    "yarın hava nasıl olacak?",
    "İstanbul için bir bilet almak istiyorum",
    "güzel bir şarkı çal, öğlen uyandır",
    " ".join(string.ascii_lowercase + string.digits),
]
WINDOW = 48


def word_piece(specials: list[str], first: str, last: str) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    # In one word, so that each character can also continue a word.
    alphabet = "a" + string.ascii_lowercase + string.digits
    trainer = trainers.WordPieceTrainer(
        vocab_size=240, special_tokens=specials, show_progress=False
    )
    tokenizer.train_from_iterator([*SENTENCES, alphabet], trainer)
    return framed(tokenizer, f"{first} $A {last}", specials)


def unigram(specials: list[str], template: str, lower: bool) -> Tokenizer:
    tokenizer = Tokenizer(models.Unigram())
    folding = [normalizers.NFKD(), normalizers.StripAccents(), normalizers.Lowercase()]
    tokenizer.normalizer = normalizers.Sequence(folding if lower else folding[:1])
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    trainer = trainers.UnigramTrainer(
        vocab_size=240, special_tokens=specials, unk_token="<unk>", show_progress=False
    )
    # The trainer keeps only pieces that several words share.
    words = [word + end for text in SENTENCES for word in text.split() for end in ("", ".", "!")]
    tokenizer.train_from_iterator(words, trainer)
    return framed(tokenizer, template, specials)


def byte_pairs(specials: list[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=340,
        special_tokens=specials,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(SENTENCES, trainer)
    tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    return tokenizer


def framed(tokenizer: Tokenizer, template: str, specials: list[str]) -> Tokenizer:
    used = [(token, i) for i, token in enumerate(specials) if token in template]
    tokenizer.post_processor = TemplateProcessing(single=template, special_tokens=used)
    return tokenizer


@dataclass
class Tiny:
    """A checkpoint to make. Between them they cover the activations and the ways of saving."""

    family: str
    tokenizer: Tokenizer
    config: dict[str, Any] = field(default_factory=dict)
    task: Any = transformers.AutoModel
    layout: str = "safetensors"
    dtype: torch.dtype = torch.float32


def tinies() -> list[Tiny]:
    bert = word_piece(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"], "[CLS]", "[SEP]")
    roberta = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    sizes = {
        "num_hidden_layers": 2,
        "hidden_size": 32,
        "num_attention_heads": 2,
        "intermediate_size": 64,
        "max_position_embeddings": WINDOW,
    }
    offset = sizes | {"max_position_embeddings": WINDOW + 2, "layer_norm_eps": 1e-5}
    classifier = transformers.AutoModelForSequenceClassification
    return [
        Tiny("bert", bert, sizes),
        Tiny(
            "distilbert",
            bert,
            {"n_layers": 2, "dim": 32, "n_heads": 2, "hidden_dim": 64}
            | {"max_position_embeddings": WINDOW},
            classifier,
            "legacy",
        ),
        Tiny(
            "albert",
            unigram(["<pad>", "<unk>", "[CLS]", "[SEP]", "[MASK]"], "[CLS] $A [SEP]", lower=True),
            sizes | {"embedding_size": 16},
            classifier,
            dtype=torch.bfloat16,
        ),
        Tiny(
            "roberta",
            byte_pairs(roberta),
            offset | {"type_vocab_size": 1},
            transformers.AutoModelForMaskedLM,
            "zip",
        ),
        Tiny(
            "xlm-roberta",
            unigram(roberta, "<s> $A </s>", lower=False),
            offset | {"type_vocab_size": 1, "hidden_act": "silu"},
            classifier,
            "shards",
        ),
        Tiny("mpnet", word_piece([*roberta, "[UNK]"], "<s>", "</s>"), offset, dtype=torch.float16),
        Tiny(
            "xlnet",
            unigram(["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>"], "$A <sep> <cls>:2", False),
            {"n_layer": 2, "d_model": 32, "n_head": 2, "d_inner": 64}
            | {"ff_activation": "relu", "clamp_len": 20},
            classifier,
        ),
    ]


def make(tiny: Tiny, folder: Path) -> None:
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(
        tiny.family, vocab_size=tiny.tokenizer.get_vocab_size(), **tiny.config
    )
    model = tiny.task.from_config(config)
    with torch.no_grad():
        for name, weight in model.named_parameters():
            weight.normal_(mean=float(name.lower().endswith("norm.weight")), std=0.2)
    model.to(tiny.dtype)
    model.save_pretrained(folder, max_shard_size="60KB" if tiny.layout == "shards" else "1GB")
    tiny.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    encoder = load(str(folder))
    write(folder / "sums.json", sums(encoder))
    write(folder / "reference.json", reference(encoder, tiny.tokenizer, rate=1e-3))
    if tiny.layout in ("zip", "legacy"):
        (folder / "model.safetensors").unlink()
        zipped = tiny.layout == "zip"
        state = model.state_dict() if zipped else aged(model.state_dict())
        torch.save(state, folder / "pytorch_model.bin", _use_new_zipfile_serialization=zipped)


def aged(state: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    """Give weights the old names and column order of TensorFlow, and an offset in their storage."""
    old = {}
    for name, weight in state.items():
        columns = torch.cat([torch.zeros(3), weight.t().flatten()])[3:]
        renamed = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        old[renamed] = columns.view(weight.t().shape).t()
    return old


def load(name: str, revision: str | None = None) -> PreTrainedModel:
    model, report = transformers.AutoModel.from_pretrained(
        name,
        revision=revision,
        dtype=torch.float32,
        attn_implementation="eager",
        output_loading_info=True,
    )
    if missing := [key for key in report["missing_keys"] if "pooler" not in key]:
        sys.exit(f"{name} lacks {missing}")
    encoder: PreTrainedModel = model.eval()
    return encoder


def encode(model: PreTrainedModel, batch: list[Encoding]) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the last hidden states of a batch that is padded on the right, and its mask."""

    def padded(rows: list[list[int]], value: int) -> torch.Tensor:
        longest = max(map(len, rows))
        return torch.tensor([row + [value] * (longest - len(row)) for row in rows])

    inputs = {
        "input_ids": padded([text.ids for text in batch], model.config.pad_token_id),
        "attention_mask": padded([text.attention_mask for text in batch], 0),
    }
    if model.config.model_type not in ("distilbert", "mpnet"):
        inputs["token_type_ids"] = padded([text.type_ids for text in batch], 0)
    return model(**inputs).last_hidden_state, inputs["attention_mask"].unsqueeze(-1)


def train(model: PreTrainedModel, batch: list[Encoding], rate: float) -> dict[str, Any]:
    """Train all but the embedding tables, below a head that stays as it is."""
    generator = torch.Generator().manual_seed(0)
    head = 0.2 * torch.randn(model.config.hidden_size, len(LABELS), generator=generator)
    matrices: list[torch.Tensor] = []
    vectors: list[torch.Tensor] = []
    for name, weight in model.named_parameters():
        if name.endswith(("_embeddings.weight", "word_embedding.weight")):
            weight.requires_grad_(False)
        else:
            # XLNet keeps its biases as a row for each head.
            (vectors if weight.dim() == 1 or name.endswith("_bias") else matrices).append(weight)
    groups = [{"params": matrices, "weight_decay": DECAY}, {"params": vectors, "weight_decay": 0}]
    optimizer = torch.optim.AdamW(groups, lr=rate, betas=(0.9, 0.999), eps=1e-8)
    losses = []
    for _ in range(STEPS):
        hidden, mask = encode(model, batch)
        mean = (hidden * mask).sum(1) / mask.sum(1)
        loss = torch.nn.functional.cross_entropy(mean @ head, torch.tensor(LABELS))
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(matrices + vectors, CLIP)
        optimizer.step()
        losses.append(loss.item())
    settings = {"rate": rate, "decay": DECAY, "clip": CLIP}
    return {"labels": LABELS, "head": rounded(head), **settings, "losses": losses}


def reference(model: PreTrainedModel, tokenizer: Tokenizer, rate: float) -> dict[str, Any]:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    batch = tokenizer.encode_batch(TEXTS)
    with torch.no_grad():
        hidden = [rounded(encode(model, [text])[0][0]) for text in batch]
    return {
        "texts": TEXTS,
        "ids": [text.ids for text in batch],
        "types": [text.type_ids for text in batch],
        "hidden": hidden,
        "training": train(model, batch, rate),
    }


def sums(model: PreTrainedModel) -> dict[str, float]:
    """Sum each tensor's values, the nth times sin(n), so that their order counts."""
    return {
        name: round(float(weight.double().flatten() @ waves(weight.numel())), 6)
        for name, weight in model.state_dict().items()
        if "pooler" not in name and name != "mask_emb"
    }


def waves(count: int) -> torch.Tensor:
    return torch.arange(1, count + 1, dtype=torch.float64).sin()


def rounded(matrix: torch.Tensor) -> list[list[float]]:
    return [[round(value, 7) for value in row] for row in matrix.tolist()]


def write(path: Path, value: dict[str, Any]) -> None:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    path.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    torch.set_num_threads(1)
    match sys.argv[1:]:
        case []:
            for tiny in tinies():
                folder = Path(__file__).parent / "tiny" / tiny.family
                shutil.rmtree(folder, ignore_errors=True)
                make(tiny, folder)
        case [pinned, output]:
            name, _, revision = pinned.partition("@")
            path = hf_hub_download(name, "tokenizer.json", revision=revision or None)
            model = load(name, revision or None)
            write(Path(output), reference(model, Tokenizer.from_file(path), rate=2e-5))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
