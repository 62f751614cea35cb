"""Converts the fine-tune for OpenVINO, with NNCF's post-training quantisation for transformers."""

import random

import nncf
import openvino
import torch

from peers.kept import read_job
from peers.pytorch import load
from peers.serve import INPUTS, load_tokenizer, padded, reply_one_by_one

CALIBRATION_TEXTS = 300


def main() -> None:
    job = read_job()
    tokenizer = load_tokenizer(job)
    texts = random.Random(0).sample(job.texts("train"), CALIBRATION_TEXTS)
    rows = [tokenizer.encode(text).ids for text in texts]
    example = tuple(map(torch.from_numpy, padded(rows[:8]).values()))
    any_shape = [dict.fromkeys((0, 1), torch.export.Dim.DYNAMIC) for _ in INPUTS]
    exported = torch.export.export(load(job.fine_tune, "sdpa"), example, dynamic_shapes=any_shape)
    model = openvino.convert_model(exported, input=[(name, [-1, -1]) for name in INPUTS])
    calibration = nncf.Dataset([padded([row]) for row in rows])
    model = nncf.quantize(model, calibration, model_type=nncf.ModelType.TRANSFORMER)
    openvino.save_model(model, job.folder / "model.xml")
    reply_one_by_one(job)


if __name__ == "__main__":
    main()
