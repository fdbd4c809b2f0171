import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def shared():
    """Other people's corpora and samples, which the repository does not hold."""
    folder = Path(os.environ.get("BIOEVENT_TEST_DATA", ROOT.parent / "shared"))
    if not folder.is_dir():
        pytest.skip("needs the public corpora: set BIOEVENT_TEST_DATA (see docs/development.md)")
    return folder


@pytest.fixture(scope="session")
def corpus(shared, tmp_path_factory):
    """`corpus("2011-ge")` is the folder that holds that task's train, devel and test."""
    root = tmp_path_factory.mktemp("corpora")

    def unpack(name):
        if not (root / name).exists():
            shutil.unpack_archive(shared / "data" / f"bionlp-st-{name}.tar.gz", root / name)
        return next((root / name).glob("*/original-data"))

    return unpack


@pytest.fixture(scope="session")
def bundled():
    from spacy_bioevent.model.storage import load_model

    return load_model()


@pytest.fixture(scope="session")
def demo():
    """The demo corpus: its training documents, and its development ones."""
    from spacy_bioevent.formats.standoff import read_corpus

    return [read_corpus(ROOT / "assets" / "demo" / split) for split in ("train", "devel")]


@pytest.fixture(scope="session")
def demo_data(bundled, demo):
    from spacy_bioevent.learning.corpora import TrainingData

    return TrainingData([demo[0]], bundled.analyser, aliases={})
