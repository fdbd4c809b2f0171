"""The whole path, with a tiny teacher that starts from random weights."""

from dataclasses import replace

import numpy as np
import pytest

from spacy_bioevent import Document, InputError
from spacy_bioevent.evaluation.measure import evaluate
from spacy_bioevent.learning.trainer import Trainer
from spacy_bioevent.model.settings import Settings
from spacy_bioevent.model.storage import from_files, to_files

transformers = pytest.importorskip("transformers", reason="needs the teacher extra")

from spacy_bioevent.teaching.course import Course  # noqa: E402
from spacy_bioevent.teaching.plan import Plan  # noqa: E402
from spacy_bioevent.teaching.teacher import Teacher  # noqa: E402


@pytest.fixture(scope="module")
def start(tmp_path_factory, demo, demo_data):
    folder = tmp_path_factory.mktemp("teaching")
    words = {word.strip(".,").lower() for document in demo[0] for word in document.text.split()}
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "gene", *sorted(words)]
    config = transformers.BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=1,
        num_attention_heads=2,
        intermediate_size=32,
    )
    transformers.BertModel(config).save_pretrained(folder / "tiny")
    (folder / "tiny" / "vocab.txt").write_text("\n".join(vocabulary))
    plan = Plan(
        teachers=[str(folder / "tiny")], teacher_epochs=20, student_width=32, student_epochs=20
    )
    unlabelled = [Document("", document.text) for document in demo[0][:3]]

    def course(**changes):
        trainer = Trainer(demo_data, Settings(bits=18, train_tagger=False))
        return Course(trainer, replace(plan, **changes), unlabelled, folder / "stages", demo[1])

    return course


@pytest.fixture(scope="module")
def taught(start):
    return start().run()


def test_the_taught_model_reloads_and_its_encoder_has_learned(taught, demo):
    answers = taught.extract(demo[1])
    assert evaluate(demo[1], answers).total.f1 > 70
    assert from_files(to_files(taught).__getitem__, "").extract(demo[1]) == answers
    [problem] = taught.problems(*taught.read(demo[1], "given"))
    both, linear = (model.scorer.predict(problem) for model in (taught, taught.without_encoder()))
    chosen = taught.decode(problem, both)[0].edges
    odds = (both.edges - linear.edges)[:, 1]
    assert np.median(odds[chosen == 1]) > np.median(odds[chosen == 0]) + 0.3


def test_a_second_run_goes_on_from_the_saved_stages(start, taught, monkeypatch):
    monkeypatch.delattr(Teacher, "learn")
    assert start().run().scorer.attrs["encoder"].onnx == taught.scorer.attrs["encoder"].onnx


def test_the_stages_of_another_run_are_not_reused(start, taught):
    with pytest.raises(InputError, match="other data or settings"):
        start(teacher_epochs=1).run()
