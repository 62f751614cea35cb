"""Writes what Hugging Face's tokenizers make of texts, for the Go tests to compare with.

reference.py                    remakes the checkpoints, texts and pieces in this folder
reference.py MODEL TEXTS OUT    fetches a hub model's tokenizer files into the folder OUT,
                                and writes its pieces for TEXTS, a JSON list
"""

# Look-alike characters are what the texts are for.
# ruff: noqa: RUF001

import contextlib
import io
import itertools
import json
import re
import shutil
import sys
import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import sentencepiece
import tokenizers as hf
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import EntryNotFoundError

HERE = Path(__file__).parent

TRAINING = [
    "Book a table for two at 9, and call me when it's ready.",
    "I'd like to move 1,000 or 2,000 to the savings account; we'll see.",
    "What's the weather like in the north? They're saying that it won't rain.",
    'She said "play the next song" (twice), so play the next song!',
    "The card that I ordered in 2019, 2020, or 2021, hasn't arrived.",
    "Please cancel the booking and send the receipt to the office.",
    "İstanbul'dan Iğdır'a yarın sabah uçuş var mı?",
    "Kargom nerede, üç gündür şubede bekliyor.",
    "Işıkları kapat ve sabah dokuzda alarm kur, lütfen.",
    "明天北京的天气怎么样？我想订两张去上海的票。",
    "地铁几点开始运营，请帮我查一下。",
    "Un café crème, s'il vous plaît. 한국 ガイド",
]

AWKWARD = [
    "",
    " ",
    "  two  spaces,   three and a tab\tat the end  ",
    "one line\r\nanother\nand a third\r",
    "cafe\u0301 and café, I\u0307stanbul and İSTANBUL, ISPARTA and ısparta",
    "\u0301starts with a mark; a\u0301\u0323 a\u0323\u0301 \u1e69\u0334 \u0f73\u0f71",
    "play 😀 👩\u200d👩\u200d👧 🇹🇷 ❤\ufe0f 1\ufe0f\u20e3 the song",
    "Ｂｏｏｋ\u3000ａ ｔａｂｌｅ１２，ｶﾞｲﾄﾞ ﬁne ½ ㎏ … ™",
    "con\x00trol\x01 \x7fchar\x1facters\x85and\xa0so\xadft\u200bones\ufeff \ufffd \ue000 ﬁ\x01x",
    "\x01\x02starts with control characters",
    "\ufeffstarts with a byte order mark",
    "typed [SEP] [CLS] [UNK] [MASK] </s> <s> <unk> <mask> <pad> <sep> <cls> <eop> stay text",
    "``quoted'' and '''odd''' I'M it's 'tis we'LL",
    "ΟΔΟΣ straße ǅ ẞ Å \u2028 \u2029 x",
    "订2张票to上海。𠀀\U0002b820\U0002b920豈 한국어 ภาษาไทยกำ नमस्ते مَرْحَبًا",
    "1,000,000 and 0000000 or 9, 19, ......... !!!!! $5+3=8 a_b ##ing ▁the Ġthe",
    "a" * 100 + " " + "a" * 101,
    "NiyetBot niyetbot xniyetbot, e-mail E-MAIL  <city>  x<city>y new york New  York new yorker",
    "ok ok. okay took _ok 好ok",
]

TEXTS = TRAINING[1::2] + AWKWARD

# SentencePiece's own rules make a map of 240 kB. These have one rule of each shape.
RULES = {
    "\x01": "",
    "\x02": "",
    "\x7f": "",
    "\t": " ",
    "\n": " ",
    "\r": " ",
    "\xa0": " ",
    "\u200b": " ",
    "\u3000": " ",
    "\ufeff": " ",
    "ﬁ": "fi",
    "…": "...",
    "e\u0301": "é",
    "I\u0307": "İ",
    "ｶ": "カ",
    "ｶﾞ": "ガ",
} | {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def as_text_only(tokenizer: hf.Tokenizer) -> hf.Tokenizer:
    """Returns a tokenizer that neither pads nor cuts, and finds no special token in a text."""
    described = json.loads(tokenizer.to_str()) | {"padding": None, "truncation": None}
    if described["model"]["type"] == "Unigram":
        # Unigram would still find them in its vocabulary, where SentencePiece does not.
        vocab = described["model"]["vocab"]
        for token in described["added_tokens"]:
            if token["special"] and token["id"] < len(vocab):
                token["content"] = vocab[token["id"]][0] = f"special {token['id']}"
    plain = hf.Tokenizer.from_str(json.dumps(described))
    plain.encode_special_tokens = True
    return plain


def pieces(tokenizer: hf.Tokenizer, text: str) -> str:
    # Precompiled shifts every offset when it removes the first character, so start after those.
    def removed(char: str) -> bool:
        if tokenizer.normalizer is None or unicodedata.category(char) != "Cc":
            return False
        return len(tokenizer.normalizer.normalize_str(f"a{char}a")) == 2

    skip = len(list(itertools.takewhile(removed, text)))
    found = tokenizer.encode(text[skip:], add_special_tokens=False)
    spans = zip(found.ids, found.offsets, strict=True)
    return " ".join(f"{number}:{start + skip}-{end + skip}" for number, (start, end) in spans)


def write_pieces(folder: Path, tokenizer: hf.Tokenizer, texts: Sequence[str]) -> None:
    """Writes the size, the frame around one piece, and then a line of pieces for each text."""
    size = max(tokenizer.get_vocab().values()) + 1
    tokenizer = as_text_only(tokenizer)
    framed = tokenizer.encode("the")
    frame = [
        f"{number if special else 'text'}:{kind}"
        for number, kind, special in zip(
            framed.ids, framed.type_ids, framed.special_tokens_mask, strict=True
        )
    ]
    lines = [str(size), " ".join(item for item, _ in itertools.groupby(frame))]
    lines += [pieces(tokenizer, text) for text in texts]
    (folder / "pieces.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def train_sentencepiece(options: dict[str, Any]) -> bytes:
    def codes(text: str) -> str:
        return " ".join(f"{ord(char):X}" for char in text)

    model = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        rules = "".join(f"{codes(old)}\t{codes(new)}\n" for old, new in RULES.items())
        Path("rules.tsv").write_text(rules)
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(TRAINING + [text.lower() for text in TRAINING]),
            model_writer=model,
            vocab_size=220,
            hard_vocab_limit=False,
            normalization_rule_tsv="rules.tsv",
            split_by_unicode_script=False,
            num_threads=1,
            minloglevel=2,
            **options,
        )
    return model.getvalue()


def train_wordpiece(specials: list[str], *, lower: bool) -> bytes:
    trained = hf.BertWordPieceTokenizer(lowercase=lower)
    trained.train_from_iterator(TRAINING, 260, 1, special_tokens=specials, show_progress=False)
    vocab = trained.get_vocab()
    return "".join(piece + "\n" for piece in sorted(vocab, key=vocab.get)).encode()


def train_bpe() -> dict[str, bytes]:
    trained = hf.ByteLevelBPETokenizer()
    specials = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    texts = [*TRAINING, "aaaaaaa    0000 ..... aaaa"]
    trained.train_from_iterator(texts, 360, 2, special_tokens=specials, show_progress=False)
    with tempfile.TemporaryDirectory() as scratch:
        return {Path(name).name: Path(name).read_bytes() for name in trained.save_model(scratch)}


def new_folder(name: str) -> Path:
    folder = HERE / "checkpoints" / name
    folder.mkdir(parents=True)
    return folder


def from_vocabulary(name: str, model_type: str, files: dict[str, Any]) -> hf.Tokenizer:
    """Makes a checkpoint without tokenizer.json, and returns what Transformers builds of it."""
    from transformers import AutoTokenizer  # slow to import, and the hub's models do without

    folder = new_folder(name)
    for file, content in (files | {"config.json": {"model_type": model_type}}).items():
        if isinstance(content, bytes):
            (folder / file).write_bytes(content)
        else:
            write_json(folder / file, content)
    tokenizer = AutoTokenizer.from_pretrained(folder).backend_tokenizer
    # Transformers 5 leaves out two things that the published tokenizer.json files have: these
    # tokens are special, and ALBERT and XLNet avoid a piece that ends in a digit and a comma.
    tokenizer.add_special_tokens([t for t in ("<eop>", "<city>") if tokenizer.token_to_id(t)])
    if "spiece.model" in files:
        description = json.loads(tokenizer.to_str())
        for entry in description["model"]["vocab"]:
            entry[1] -= 100 if re.search(r"\d,$", entry[0]) else 0
        tokenizer = hf.Tokenizer.from_str(json.dumps(description))
    write_pieces(folder, tokenizer, TEXTS)
    return tokenizer


def described(name: str, tokenizer: hf.Tokenizer, *, old: bool = False) -> None:
    """Makes a checkpoint with tokenizer.json. An old one is as the library wrote it in 2020."""
    folder = new_folder(name)
    description = json.loads(tokenizer.to_str())
    if old:
        model = description["model"]
        if model.pop("type") == "BPE":
            model["merges"] = [" ".join(merge) for merge in model["merges"]]
    write_json(folder / "tokenizer.json", description)
    reread = hf.Tokenizer.from_file(str(folder / "tokenizer.json"))
    write_pieces(folder, reread, TEXTS)


def with_added(tokenizer: hf.Tokenizer) -> hf.Tokenizer:
    tokenizer.add_tokens(
        [
            hf.AddedToken("NiyetBot"),
            hf.AddedToken("e-mail", normalized=False),
            hf.AddedToken("<city>", normalized=False, lstrip=True, rstrip=True),
            hf.AddedToken("new york"),
            hf.AddedToken("new"),
            hf.AddedToken("ok", single_word=True, normalized=False),
        ]
    )
    return tokenizer


def make_wordpiece() -> None:
    specials = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    uncased = {"vocab.txt": train_wordpiece(specials, lower=True)}
    cased = {"vocab.txt": train_wordpiece(specials, lower=False)}
    bert = from_vocabulary("bert-vocab", "bert", uncased)
    described("bert-old", bert, old=True)
    described("bert-added", with_added(bert))
    options: dict[str, object] = {"do_lower_case": False, "tokenize_chinese_chars": False}
    from_vocabulary("distilbert-vocab", "distilbert", cased | {"tokenizer_config.json": options})
    options = {"strip_accents": False, "tokenizer_class": "BertTokenizer"}
    size = cased["vocab.txt"].count(b"\n")
    files = {
        "tokenizer_config.json": options,
        "added_tokens.json": {"niyetbot": size, "<city>": size + 1},
        "special_tokens_map.json": {"additional_special_tokens": ["<city>"]},
    }
    from_vocabulary("albert-vocab", "albert", cased | files)
    specials = ["<s>", "<pad>", "</s>", "[UNK]", "[SEP]", "[CLS]", "<mask>"]
    vocab = train_wordpiece(specials, lower=True)
    described("mpnet", from_vocabulary("mpnet-vocab", "mpnet", {"vocab.txt": vocab}))


def make_bpe() -> None:
    files = train_bpe()
    described("roberta-old", from_vocabulary("roberta-vocab", "roberta", files), old=True)
    added = {"content": "e-mail", "lstrip": True, "normalized": False, "special": False}
    size = len(json.loads(files["vocab.json"]))
    options = {"add_prefix_space": True, "added_tokens_decoder": {size: added}}
    configured = files | {"tokenizer_config.json": options}
    spaced = from_vocabulary("roberta-vocab-spaced", "roberta", configured)
    described("roberta-added", with_added(spaced))


def make_unigram() -> None:
    files = {"sentencepiece.bpe.model": train_sentencepiece({})}
    xlmr = from_vocabulary("xlmr-spm", "xlm-roberta", files)
    described("xlmr-old", xlmr, old=True)
    # Later converters leave spaces to the normalizer.
    steps = hf.normalizers
    collapse = steps.Replace(hf.Regex(" {2,}"), "▁")
    xlmr.normalizer = steps.Sequence([xlmr.normalizer, steps.Strip(left=False), collapse])
    xlmr.pre_tokenizer = hf.pre_tokenizers.Metaspace()
    described("xlmr-collapsed", xlmr)
    collapse = steps.Replace(hf.Regex(r"\s+"), " ")
    xlmr.normalizer = steps.Sequence([steps.NFD(), steps.Strip(right=False), collapse])
    xlmr.pre_tokenizer = hf.pre_tokenizers.Metaspace(prepend_scheme="first", split=False)
    described("xlmr-added", with_added(xlmr))

    controls = ["[CLS]", "[SEP]", "[MASK]"]
    ids = {"pad_id": 0, "unk_id": 1, "bos_id": -1, "eos_id": -1}
    model = train_sentencepiece({**ids, "control_symbols": controls})
    described("albert", from_vocabulary("albert-spm", "albert", {"spiece.model": model}))
    controls = ["<cls>", "<sep>", "<pad>", "<mask>", "<eod>"]
    model = train_sentencepiece({"control_symbols": controls, "user_defined_symbols": ["<eop>"]})
    described("xlnet", from_vocabulary("xlnet-spm", "xlnet", {"spiece.model": model}))


def fetch(model: str, texts: Path, out: Path) -> None:
    names = "tokenizer.json tokenizer_config.json config.json vocab.txt vocab.json merges.txt"
    for name in [*names.split(), "spiece.model", "sentencepiece.bpe.model"]:
        with contextlib.suppress(EntryNotFoundError):
            shutil.copy(hf_hub_download(model, name), out / name)
    tokenizer = hf.Tokenizer.from_file(str(out / "tokenizer.json"))
    write_pieces(out, tokenizer, json.loads(texts.read_text(encoding="utf-8")))


def main() -> None:
    if len(sys.argv) > 1:
        model, texts, out = sys.argv[1:]
        fetch(model, Path(texts), Path(out))
        return
    shutil.rmtree(HERE / "checkpoints", ignore_errors=True)
    (HERE / "texts.json").write_text(json.dumps(TEXTS, indent=0) + "\n")
    make_wordpiece()
    make_bpe()
    make_unigram()


if __name__ == "__main__":
    main()
