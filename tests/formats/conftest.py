import pytest

from spacy_bioevent.formats.inputs import read_inputs


@pytest.fixture
def write(tmp_path):
    """`write({"a.txt": "text", "b.gz": b"bytes"})` gives the folder that holds those files."""

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return write


@pytest.fixture
def read(write):
    """`read("a.csv", content)` lists what the readers make of such a file."""
    return lambda name, content, **options: list(
        read_inputs([write({name: content}) / name], **options)
    )
