"""A PyTorch fine-tune in bfloat16: the encoder, mean pooling and a linear head."""

import math
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer, get_linear_schedule_with_warmup
from transformers.trainer_pt_utils import LengthGroupedSampler

from peers.kept import BATCH, ENCODER, Clock, batches_by_length, read_job

# The head starts from nothing, and at the encoder's rate it would lag behind.
ENCODER_RATE, HEAD_RATE = 1e-4, 1e-3
WARM_UP = 0.1
EPOCHS, FEW_SHOT_EPOCHS = 5, 20
FEW_SHOT_EXAMPLES_AN_INTENT = 10


class Classifier(torch.nn.Module):
    def __init__(self, intents: int, attention: str = "sdpa") -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            ENCODER, add_pooling_layer=False, attn_implementation=attention
        )
        self.dropout = torch.nn.Dropout(0.1)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, intents)

    def forward(self, input_ids: torch.Tensor, attention_mask: torch.Tensor) -> torch.Tensor:
        states = self.encoder(input_ids=input_ids, attention_mask=attention_mask).last_hidden_state
        mask = attention_mask.unsqueeze(-1).to(states.dtype)
        return self.head(self.dropout((states * mask).sum(1) / mask.sum(1)))


def load(folder: Path, attention: str) -> Classifier:
    weights = torch.load(folder / "weights.pt")
    model = Classifier(len(weights["head.bias"]), attention)
    model.load_state_dict(weights)
    model.eval()
    return model


def logits(model: Classifier, rows: list[list[int]]) -> torch.Tensor:
    """Pads to the batch's longest text. The padding token's id is 0."""
    ids = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
    with torch.autocast("cpu", dtype=torch.bfloat16):
        return model(ids, (ids != 0).long()).float()


def predict(model: Classifier, rows: list[list[int]]) -> torch.Tensor:
    model.eval()
    guesses = torch.zeros(len(rows), dtype=torch.long)
    with torch.no_grad():
        for batch in batches_by_length([len(row) for row in rows]):
            guesses[batch] = logits(model, [rows[i] for i in batch]).argmax(1)
    return guesses


def main() -> None:
    clock, job = Clock(), read_job()
    torch.manual_seed(0)
    intents = job.intents()
    tokenizer = AutoTokenizer.from_pretrained(ENCODER)

    def encode(split: str) -> tuple[list[list[int]], torch.Tensor]:
        labels = [intents.index(example["intent"]) for example in job.examples(split)]
        return tokenizer(job.texts(split), truncation=True)["input_ids"], torch.tensor(labels)

    rows, labels = encode("train")
    few_shot = len(rows) <= FEW_SHOT_EXAMPLES_AN_INTENT * len(intents)
    epochs = FEW_SHOT_EPOCHS if few_shot else EPOCHS
    steps = epochs * math.ceil(len(rows) / BATCH)
    model = Classifier(len(intents))
    optimizer = torch.optim.AdamW(
        [
            {"params": model.encoder.parameters(), "lr": ENCODER_RATE},
            {"params": model.head.parameters(), "lr": HEAD_RATE},
        ],
        fused=True,
    )
    schedule = get_linear_schedule_with_warmup(optimizer, int(WARM_UP * steps), steps)
    sampler = LengthGroupedSampler(BATCH, lengths=[len(row) for row in rows])
    watched = "valid" if (job.data / "valid.jsonl").exists() else "test"
    curve = []
    for _ in range(epochs):
        model.train()
        for batch in torch.utils.data.BatchSampler(sampler, BATCH, drop_last=False):
            scores = logits(model, [rows[i] for i in batch])
            torch.nn.functional.cross_entropy(scores, labels[batch]).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        seconds = clock.read()
        watched_rows, gold = encode(watched)
        score = (predict(model, watched_rows) == gold).double().mean().item()
        curve.append({"score": score, "seconds": seconds})
        print(watched, curve[-1], flush=True)
        clock.set_back(seconds)

    torch.save(model.state_dict(), job.folder / "weights.pt")
    tokenizer.save_pretrained(job.folder)
    seconds = clock.read()
    job.reply(
        [intents[guess] for guess in predict(model, encode("test")[0])],
        setting=f"{epochs} epochs",
        train_seconds=seconds,
        import_seconds=clock.imports,
        curve=curve,
    )


if __name__ == "__main__":
    main()
