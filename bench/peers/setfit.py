"""SetFit with its default loss, rate and logistic head, and the encoder in bfloat16."""

import torch
from datasets import Dataset
from setfit import SetFitModel, Trainer, TrainingArguments

from peers.kept import ENCODER, Clock, read_job

# The usual 20 would take over a quarter of an hour a set on one thread.
ITERATIONS = 12


def main() -> None:
    clock, job = Clock(), read_job()
    model = SetFitModel.from_pretrained(ENCODER)
    # SetFit's own use_amp asks for float16, which is for GPUs.
    body = model.model_body
    body.forward = torch.autocast("cpu", dtype=torch.bfloat16)(body.forward)
    train = job.examples("train")
    Trainer(
        model=model,
        args=TrainingArguments(
            output_dir=str(job.folder),
            num_iterations=ITERATIONS,
            batch_size=16,
            num_epochs=1,
            save_strategy="no",
            report_to="none",
            show_progress_bar=False,
        ),
        train_dataset=Dataset.from_list([{"text": e["text"], "label": e["intent"]} for e in train]),
    ).train()
    model.save_pretrained(job.folder)
    seconds = clock.read()
    job.reply(
        [str(guess) for guess in model.predict(job.texts("test"))],
        setting=f"{ITERATIONS} iterations",
        train_seconds=seconds,
        import_seconds=clock.imports,
    )


if __name__ == "__main__":
    main()
