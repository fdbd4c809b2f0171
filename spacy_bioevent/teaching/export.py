"""The student as ONNX, with its LSTMs in int8.

ONNX Runtime scales an int8 LSTM's inputs and states by their extremes over the batch, which would
make a sentence's scores depend on its neighbours. So each LSTM gets two more inputs and two more
units that sit at the extremes always, and the scales never move.
"""

import logging
import warnings
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from .sheets import Sheet
from .student import Student, feed_of

_SATURATING = 30.0
# Of the embeddings' values, the share that int8's range must hold.
_COVERED = 0.9995


class PinnedLSTM(nn.Module):
    """Equals the LSTM that it is made from, for inputs within `bound`."""

    def __init__(self, lstm: nn.LSTM, bound: float) -> None:
        super().__init__()
        self.bound, self.size = bound, lstm.hidden_size
        self.lstm = nn.LSTM(lstm.input_size + 2, self.size + 2)
        weights = {}
        for name, old in lstm.state_dict().items():
            by_gate = old.unflatten(0, (4, self.size))
            weights[name] = nn.functional.pad(by_gate, (0, 2) * (by_gate.ndim - 1))
        # The gates are input, forget, cell and output: the new units keep and show their state.
        weights["bias_ih_l0"][:, self.size :] = torch.tensor([[-1], [1], [0], [1]]) * _SATURATING
        self.lstm.load_state_dict({name: new.flatten(0, 1) for name, new in weights.items()})
        self.extremes = nn.Buffer(torch.tensor([0.0] * self.size + [-1.0, 1.0]))

    def forward(self, states: Tensor) -> tuple[Tensor]:
        steps, batch = states.shape[:2]
        pins = (self.extremes[-2:] * self.bound).expand(steps, batch, 2)
        start = self.extremes.expand(1, batch, self.size + 2)
        inputs = torch.cat((states.clamp(-self.bound, self.bound), pins), dim=2)
        return (self.lstm(inputs, (start, start * _SATURATING))[0][:, :, : self.size],)


def export(student: Student, examples: Sequence[Sheet]) -> bytes:
    feed = {name: tensor.cpu() for name, tensor in feed_of(examples).items()}
    student = deepcopy(student).cpu().eval()
    embedded = float(student.embed(feed["tokens"]).detach().abs().quantile(_COVERED))
    for layer, bound in ((student.lower, embedded), (student.upper, 1.0)):
        for direction, lstm in list(layer.named_children()):
            assert isinstance(lstm, nn.LSTM)
            setattr(layer, direction, PinnedLSTM(lstm, bound))
    axes = {name: {n: f"{name}{n}" for n in range(tensor.ndim)} for name, tensor in feed.items()}
    with TemporaryDirectory() as folder, warnings.catch_warnings():
        # Tracing warns of LSTM states that are fixed to one batch size; ours follow the batch.
        warnings.simplefilter("ignore")
        path = Path(folder, "student.onnx")
        torch.onnx.export(
            student,
            tuple(feed.values()),
            str(path),
            input_names=list(feed),
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
        logging.disable(logging.WARNING)  # It advises a pre-processing step that LSTMs do not need.
        try:
            # Seven bits a weight: eight can overflow on processors without VNNI.
            quantize_dynamic(path, path, ["LSTM"], per_channel=True, reduce_range=True)
        finally:
            logging.disable(logging.NOTSET)
        return _with_half_embeddings(onnx.load(path)).SerializeToString()


def _with_half_embeddings(model: onnx.ModelProto) -> onnx.ModelProto:
    """Store the word tables, which are most of the file, as float16. Loading casts them back."""
    for table in model.graph.initializer:
        if (name := table.name).startswith("words."):
            half = onnx.numpy_helper.to_array(table).astype(np.float16)
            table.CopyFrom(onnx.numpy_helper.from_array(half, f"{name}.half"))
            model.graph.node.insert(
                0, onnx.helper.make_node("Cast", [table.name], [name], to=onnx.TensorProto.FLOAT)
            )
    return model
