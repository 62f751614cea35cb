"""Converts the fine-tune for ONNX Runtime: its transformer optimiser, then dynamic quantisation."""

import tempfile
from pathlib import Path

import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model

from peers.kept import read_job
from peers.pytorch import load
from peers.serve import INPUTS, padded, reply_one_by_one


def main() -> None:
    job = read_job()
    # The optimiser knows attention only as the eager code and the older exporter write it.
    model = load(job.fine_tune, "eager")
    config = model.encoder.config
    with tempfile.TemporaryDirectory() as folder:
        exported = str(Path(folder, "float32.onnx"))
        torch.onnx.export(
            model,
            tuple(map(torch.from_numpy, padded([[1, 2, 3], [1, 2]]).values())),
            exported,
            input_names=INPUTS,
            dynamic_axes={name: {0: "batch", 1: "tokens"} for name in INPUTS},
            opset_version=17,
            dynamo=False,
        )
        fused = optimize_model(exported, "bert", config.num_attention_heads, config.hidden_size)
    if fused.get_fused_operator_statistics()["Attention"] != config.num_hidden_layers:
        raise SystemExit("attention was not fused; use the versions in requirements-encoders.txt")
    quantize_dynamic(
        fused.model,
        job.folder / "model.onnx",
        per_channel=True,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    reply_one_by_one(job)


if __name__ == "__main__":
    main()
