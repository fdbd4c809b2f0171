import json
import subprocess
import sys

import pytest
import typer
from typer.testing import CliRunner

from spacy_bioevent.cli.evaluate import evaluate
from spacy_bioevent.formats.standoff import format_brat, parse_document, write_files

BINDING = "Binding:binding Theme:p50 Theme2:p65"


@pytest.fixture
def folder(tmp_path):
    def make(name, **documents):
        (tmp_path / name).mkdir(parents=True)
        for stem, contents in documents.items():
            write_files(tmp_path / name, stem, contents)
        return tmp_path / name

    return make


@pytest.fixture
def gold(folder, files):
    return folder("gold/part", a=files(BINDING), b=files(BINDING)).parent


@pytest.fixture
def a2(files):
    return {".a2": files(BINDING)[".a2"]}


def run(*args):
    app = typer.Typer()
    app.command()(evaluate)
    return CliRunner().invoke(app, list(map(str, args)))


def test_missing_and_stray_answers_are_named(gold, folder, a2):
    answers = folder("answers", a=a2, z=a2)
    result = run(gold, answers, "--json")
    scores = json.loads(result.stdout)
    counts = {"gold": 2, "gold_matched": 1, "answer": 1, "answer_matched": 1}
    expected = counts | {"precision": 100, "recall": 50, "f1": pytest.approx(200 / 3)}
    assert scores["total"] == scores["types"]["Binding"] == expected
    assert (scores["missing"], scores["stray"]) == (["part/b"], ["z"])
    assert "1 (part/b)" in result.stderr
    assert "1 (z)" in result.stderr
    total = run(gold, answers).stdout.splitlines()[-1]
    assert " ".join(total.split()) == "Total 2 1 1 1 100.00 50.00 66.67"


def test_answers_with_their_own_entities_in_either_format(gold, folder, files):
    own = files(BINDING, "Acetylation:inhibits Theme:p50", proteins=["p65", "p50"])
    answers = folder("answers", a=own, b=format_brat(parse_document("b", own)))
    scores = json.loads(run(gold, answers, "--json").stdout)
    assert (scores["total"]["f1"], scores["entities"]["total"]["recall"]) == (100, 40)
    assert "never uses: 2" in run(gold, answers).stdout


def test_comparison_and_page(gold, folder, a2, tmp_path):
    worse, page = folder("worse", a=a2, b={".a2": ""}), tmp_path / "page.html"
    scores = json.loads(run(gold, worse, "--against", gold, "--errors", page, "--json").stdout)
    assert scores["against"]["difference"]["f1"] == pytest.approx(-100 / 3)
    assert scores["causes"] == {"trigger": {"miss": 1, "false alarm": 0}}
    assert "Binding(binding, Theme=p50, Theme=p65)" in page.read_text(encoding="utf-8")


def test_what_cannot_be_scored_is_refused(gold, folder, a2):
    assert "named like a text" in str(run(gold, folder("other", z=a2)).exception)
    assert "not the text of" in str(run(gold, folder("edited", a=a2 | {".txt": "x"})).exception)
    assert "no .a2 or .ann" in str(run(folder("test", a={".txt": "x"}), gold).exception)
    assert "a.a2:1" in str(run(gold, folder("broken", a={".a2": "E1\tBinding:T9"})).exception)
    assert "ends in .html" in str(run(gold, gold, "--errors", gold / "part" / "a.txt").exception)


def test_scoring_imports_no_heavy_library(gold):
    script = (
        "import sys, pathlib; from spacy_bioevent.cli.evaluate import evaluate;"
        "evaluate(*map(pathlib.Path, sys.argv[1:]));"
        "assert not {'spacy', 'numba', 'numpy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, gold, gold], check=True, capture_output=True)
