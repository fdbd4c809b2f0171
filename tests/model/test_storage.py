import json
import shutil

import pytest

from spacy_bioevent import ModelError
from spacy_bioevent.model.folder import BUNDLED, MANIFEST
from spacy_bioevent.model.storage import load_model


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(BUNDLED, tmp_path / "model")


def test_the_bundled_model_is_within_its_size():
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 30e6


@pytest.mark.parametrize("name", [MANIFEST, "events.npz", "parser.npz", "encoder.onnx"])
def test_a_cut_or_missing_file_is_a_clear_error(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:1000])
    with pytest.raises(ModelError, match="damaged"):
        load_model(folder)
    (folder / name).unlink()
    with pytest.raises(ModelError, match=name):
        load_model(folder)


def test_a_later_format_asks_for_an_upgrade(folder):
    manifest = json.loads((folder / MANIFEST).read_text())
    (folder / MANIFEST).write_text(json.dumps(manifest | {"format": 2}))
    with pytest.raises(ModelError, match="upgrade"):
        load_model(folder)
