import subprocess
import sys

import pytest


@pytest.mark.parametrize("args", [["--help"], ["extract", "--help"], ["evaluate", ".", "."]])
def test_help_and_evaluate_import_neither_spacy_nor_numba(tmp_path, args):
    for suffix in ("txt", "a1", "a2"):
        (tmp_path / f"doc.{suffix}").write_text("Text" if suffix == "txt" else "")
    command = [sys.executable, "-X", "importtime", "-m", "spacy_bioevent", *args]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"spacy", "thinc", "numba", "networkx", "distributed"}
