"""Serves the quantised fine-tune on one thread, without PyTorch. As a program, it times that."""

import functools
import json
import statistics
import sys
from collections.abc import Callable

import numpy as np
import onnxruntime
import openvino
from tokenizers import Tokenizer

from peers.kept import Job, batches_by_length, read_job
from peers.trial import timed

PASSES = 3
LENGTH_STEP = 8
INPUTS = ["input_ids", "attention_mask"]
# An engine takes arrays by the names in INPUTS, and returns the logits.
Engine = Callable[[dict[str, np.ndarray]], np.ndarray]


def open_onnxruntime(job: Job) -> Engine:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(
        job.folder / "model.onnx", options, providers=["CPUExecutionProvider"]
    )
    return lambda inputs: session.run(None, inputs)[0]


def open_openvino(job: Job) -> Engine:
    """A change of shape costs OpenVINO as much as a short text, so one text gets a fixed shape."""
    core = openvino.Core()
    settings = {"PERFORMANCE_HINT": "LATENCY", "INFERENCE_NUM_THREADS": 1}

    @functools.cache
    def compiled(*shape: int) -> Engine:
        model = core.read_model(job.folder / "model.xml")
        model.reshape({name: list(shape) for name in INPUTS})
        request = core.compile_model(model, "CPU", settings).create_infer_request()
        return lambda inputs: request.infer(inputs, share_inputs=True, share_outputs=True)[0]

    def run(inputs: dict[str, np.ndarray]) -> np.ndarray:
        texts, tokens = inputs[INPUTS[0]].shape
        if texts > 1:
            return compiled(-1, -1)(inputs)
        padding = np.zeros((1, -tokens % LENGTH_STEP), dtype=np.int64)
        fixed = {name: np.concatenate((array, padding), axis=1) for name, array in inputs.items()}
        return compiled(1, tokens + padding.size)(fixed)

    return run


# A job's folder is named after its peer.
ENGINES = {"onnxruntime": open_onnxruntime, "openvino": open_openvino}


def padded(rows: list[list[int]]) -> dict[str, np.ndarray]:
    ids = np.zeros((len(rows), max(map(len, rows))), dtype=np.int64)
    for i, row in enumerate(rows):
        ids[i, : len(row)] = row
    return dict(zip(INPUTS, [ids, (ids != 0).astype(np.int64)], strict=True))


def load_tokenizer(job: Job) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(job.fine_tune / "tokenizer.json"))
    tokenizer.no_padding()
    return tokenizer


class Server:
    def __init__(self, job: Job) -> None:
        self.engine = ENGINES[job.folder.name](job)
        self.tokenizer = load_tokenizer(job)
        self.intents = job.intents()

    def answer(self, text: str) -> str:
        return self.intents[int(self.engine(padded([self.tokenizer.encode(text).ids])).argmax())]

    def answer_all(self, texts: list[str]) -> list[str]:
        rows = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(texts)]
        guesses = np.zeros(len(rows), dtype=np.int64)
        for batch in batches_by_length([len(row) for row in rows]):
            guesses[batch] = self.engine(padded([rows[i] for i in batch])).argmax(1)
        return [self.intents[guess] for guess in guesses]


def reply_one_by_one(job: Job) -> None:
    server = Server(job)
    job.reply([server.answer(text) for text in job.texts("test")])


def main() -> None:
    job = read_job()
    server, texts = Server(job), job.texts("test")

    def per_text(one_pass: Callable[[], list[str]]) -> float:
        return statistics.median(timed(one_pass)[1] for _ in range(PASSES)) / len(texts)

    times = {
        "text_seconds": per_text(lambda: [server.answer(text) for text in texts]),
        "batch_seconds": per_text(lambda: server.answer_all(texts)),
    }
    json.dump(times, sys.stdout)


if __name__ == "__main__":
    main()
