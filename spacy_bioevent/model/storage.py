"""A model as files: JSON, NumPy arrays and ONNX, so that loading one runs no code from it."""

import json
from collections.abc import Callable
from dataclasses import asdict
from io import BytesIO
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np

from ..analysis.analyser import Analyser
from ..analysis.entities import EntityTagger
from ..analysis.parser import Parser
from ..errors import ModelError
from ..features import FEATURE_VERSION
from ..graph.labels import Label, LabelSet
from ..graph.lexicon import Lexicon
from ..schema import Schema
from ..sparse.arrays import Floats
from ..sparse.weights import MAX_WIDTH
from .advisors import AnswerFolder
from .calibration import Calibration
from .encoder import Encoder
from .extractor import Extractor
from .folder import MANIFEST, locate
from .scorer import Layout, build_scorer, weights_of
from .settings import Settings

FORMAT_VERSION = 1

Files = dict[str, bytes]


def load_model(pipeline: Path | None = None) -> Extractor:
    """The model in a pipeline's folder or, by default, the bundled one."""
    folder = locate(pipeline)
    return from_files(lambda name: (folder / name).read_bytes(), str(folder))


def save_model(extractor: Extractor, folder: Path) -> None:
    write_files(to_files(extractor), folder)


def write_files(files: Files, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def to_files(extractor: Extractor) -> Files:
    files = analyser_to_files(extractor.analyser)
    manifest = {"format": FORMAT_VERSION, "features": FEATURE_VERSION}
    described = _describe(extractor, "events", files)
    checksums = {name: crc32(content) for name, content in files.items()}
    files[MANIFEST] = json.dumps({**manifest, "checksums": checksums, **described}).encode()
    return files


def from_files(read: Callable[[str], bytes], origin: str) -> Extractor:
    try:
        manifest = json.loads(read(MANIFEST))
        if (manifest["format"], manifest["features"]) != (FORMAT_VERSION, FEATURE_VERSION):
            raise ModelError(f"{origin}: the model is from a later version; upgrade spacy-bioevent")
        files = {name: read(Path(name).name) for name in manifest["checksums"]}
        for name, checksum in manifest["checksums"].items():
            if crc32(files[name]) != checksum:
                raise ValueError(f"{name} is not as it was saved")
        return _restore(manifest, "events", files, analyser_from_files(files))
    except ModelError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        cause = f"{MANIFEST} lacks {error}" if isinstance(error, KeyError) else error
        raise ModelError(
            f"{origin}: the model is damaged ({cause}); copy or train it again"
        ) from None


def analyser_to_files(analyser: Analyser) -> Files:
    return {
        "entities.npz": _pack(vars(analyser.tagger)),
        "parser.npz": _pack(vars(analyser.parser)),
    }


def analyser_from_files(files: Files) -> Analyser:
    tagger, parser = _unpack(files["entities.npz"]), _unpack(files["parser.npz"])
    for fields, name in ((tagger, "labels"), (parser, "tags"), (parser, "relations")):
        fields[name] = fields[name].tolist()
        _check_width(4 * len(fields[name]) + 1)
    return Analyser(EntityTagger(**tagger), Parser(**parser))


def _describe(extractor: Extractor, stem: str, files: Files) -> dict[str, Any]:
    """Add the event model's arrays to `files`, and return the rest."""
    lexicon, attrs = extractor.lexicon, extractor.scorer.attrs
    arrays = {"roots": lexicon.roots, "reliability": lexicon.reliability, "uses": lexicon.uses}
    tables = {
        "weights": weights_of(extractor.scorer),
        "answer_weights": extractor.answer_weights,
    }
    files[f"{stem}.npz"] = _pack(arrays | tables)
    described = {
        "settings": asdict(extractor.settings),
        "schema": extractor.labels.schema.to_json(),
        "composites": list(extractor.labels.composites.items()),
        "columns": attrs["layout"].columns,
        "calibration": asdict(extractor.calibration),
    }
    if encoder := attrs["encoder"]:
        files["encoder.onnx"] = encoder.onnx
        files["encoder.npz"] = _pack(
            {str(n): known for n, known in enumerate(encoder.vocabularies)}
        )
        described["encoder"] = {
            "labels": encoder.labels,
            "roles": encoder.roles,
            "weight": encoder.weight,
        }
    if extractor.linear_calibration:
        described["linear_calibration"] = asdict(extractor.linear_calibration)
    if isinstance(extractor.advisor, Extractor):
        described["stacked"] = _describe(extractor.advisor, f"stacked-{stem}", files)
    return described


def _restore(described: dict[str, Any], stem: str, files: Files, analyser: Analyser) -> Extractor:
    settings, schema = Settings.of(described["settings"]), Schema.from_json(described["schema"])
    composites = {
        Label(tuple(types), link): tuple(parts) for (types, link), parts in described["composites"]
    }
    labels = LabelSet(schema, composites)
    arrays = _unpack(files[f"{stem}.npz"])
    layout, encoder = Layout.of(labels, settings, described["columns"]), None
    _check_width(max(*map(len, layout.columns), len(schema.attributes)))
    if "encoder" in described:
        vocabularies = list(_unpack(files["encoder.npz"]).values())
        encoder = Encoder(files["encoder.onnx"], vocabularies, **described["encoder"])
    scorer = build_scorer(layout, arrays.pop("weights"), encoder)
    answer_weights = arrays.pop("answer_weights")
    lexicon = Lexicon([*schema.frames, *schema.detail_labels], len(schema.frames), **arrays)
    calibration = Calibration(**described["calibration"])
    extractor = Extractor(settings, analyser, labels, lexicon, scorer, answer_weights, calibration)
    if "linear_calibration" in described:
        extractor.linear_calibration = Calibration(**described["linear_calibration"])
    if "stacked" in described:
        extractor.advisor = _restore(described["stacked"], f"stacked-{stem}", files, analyser)
    elif isinstance(settings.stack, str):
        extractor.advisor = AnswerFolder(Path(settings.stack))
    return extractor


def _pack(fields: dict[str, Any]) -> bytes:
    """A weight table is mostly zeros: keep which are not, and those split into planes of bytes."""
    arrays: dict[str, Any] = {}
    for name, value in fields.items():
        if name.endswith("weights"):
            arrays[f"{name}.used"] = np.packbits(value != 0)
            arrays[name] = value[value != 0].astype("<f4").view(np.uint8).reshape(-1, 4).T.copy()
        elif not name.startswith("_"):
            arrays[name] = value
    np.savez_compressed(buffer := BytesIO(), **arrays)
    return buffer.getvalue()


def _unpack(content: bytes) -> dict[str, Any]:
    arrays = dict(np.load(BytesIO(content), allow_pickle=False))
    for name in [name for name in arrays if name.endswith("weights")]:
        arrays[name] = _table(np.unpackbits(arrays.pop(f"{name}.used")).view(bool), arrays[name])
    return arrays


def _table(used: Floats, planes: Floats) -> Floats:
    # Kernels check no bounds: they rely on this shape, and on `_check_width`.
    if len(used) <= MAX_WIDTH or (len(used) - MAX_WIDTH).bit_count() != 1:
        raise ValueError("a weight table has the wrong size")
    table = np.zeros(len(used), np.float32)
    table[used.nonzero()[0]] = values = np.stack(list(planes), axis=1).view("<f4").ravel()
    if not np.isfinite(values).all():
        raise ValueError("a weight is not a number")
    return table


def _check_width(width: int) -> None:
    if width > MAX_WIDTH:
        raise ValueError(f"it has more than {MAX_WIDTH} labels")
