import json
import shutil

import spacy

from spacy_bioevent.pipeline.configs import CONFIGS
from tests.running import DEMO, bioevent, python


def test_train_gives_a_pipeline_that_reads_raw_text_and_is_not_overwritten(tmp_path):
    model = tmp_path / "model"
    done = bioevent("train", DEMO / "train", "-o", model, "--dev", DEMO / "devel")
    assert "held-back F1" in done.stderr
    [event] = spacy.load(model)("TRAF6 binds CD40.")._.events
    assert str(event) == "Binding(binds, Theme=TRAF6, Theme=CD40)"
    assert "--overwrite" in bioevent("train", DEMO / "train", "-o", model, status=1).stderr


def test_a_broken_corpus_is_reported_by_line_and_leaves_no_output(tmp_path):
    corpus = shutil.copytree(DEMO / "devel", tmp_path / "corpus")
    for name in ("devel-01.ann", "devel-02.ann"):
        (corpus / name).write_text("E999\tBinding:T999 Theme:T1\n" + (corpus / name).read_text())
    for command in ("train", "convert"):
        assert (
            "devel-01.ann:1:" in bioevent(command, corpus, "-o", tmp_path / "out", status=1).stderr
        )
        assert list(tmp_path.iterdir()) == [corpus]
    report = bioevent("check", corpus, status=1).stdout
    assert "2 faults" in report and "devel-02.ann:1:" in report


def test_check_counts_what_the_model_cannot_express(tmp_path):
    (tmp_path / "a.txt").write_text("p53 is here. It is expressed. MDM2 is expressed.")
    (tmp_path / "a.ann").write_text(
        "T1\tProtein 0 3\tp53\nT2\tProtein 30 34\tMDM2\nT3\tExpression 19 28\texpressed\n"
        "T4\tExpression 38 47\texpressed\nE1\tExpression:T3 Theme:T1\nE2\tExpression:T4 Theme:T2\n"
        "R1\tPartner Arg1:T1 Arg2:T2\n"
    )
    report = bioevent("check", tmp_path).stdout
    assert "1  an argument is in another sentence" in report
    assert "1  Partner relations" in report
    assert "50.0%" in report


def test_convert_there_and_back_changes_no_byte(tmp_path):
    corpus = shutil.copytree(DEMO / "devel", tmp_path / "corpus")
    with (corpus / "devel-01.ann").open("a") as file:
        file.write("#1\tAnnotatorNotes T1\ta note\nR1\tPartner Arg1:T1 Arg2:T2\n")
    bioevent("convert", corpus, "-o", tmp_path / "docs.spacy")
    bioevent("convert", tmp_path / "docs.spacy", "-o", tmp_path / "back")
    before, after = (
        {p.name: p.read_bytes() for p in f.iterdir()} for f in (corpus, tmp_path / "back")
    )
    assert after == before


def test_spacy_train_with_the_shipped_config(tmp_path):
    for split in ("train", "devel"):
        bioevent("convert", DEMO / split, "-o", tmp_path / f"{split}.spacy")
    python(
        *("-m", "spacy", "train", CONFIGS / "default.cfg", "--output", tmp_path),
        *("--paths.train", tmp_path / "train.spacy", "--paths.dev", tmp_path / "devel.spacy"),
        *("--training.eval_frequency", 10),
    )
    meta = json.loads((tmp_path / "model-best" / "meta.json").read_text())
    assert meta["performance"]["events_f"] > 0.7
    assert spacy.load(tmp_path / "model-best")("TRAF6 binds CD40.")._.events[0].type == "Binding"
