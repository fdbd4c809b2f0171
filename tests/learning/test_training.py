from dataclasses import replace

import numpy as np
import pytest

from spacy_bioevent import Argument, BioeventError, Document, Event, InputError, Mention
from spacy_bioevent.decoding.decoder import Scores
from spacy_bioevent.evaluation.measure import evaluate
from spacy_bioevent.formats.standoff import format_a2, write_files
from spacy_bioevent.learning.corpora import TrainingData
from spacy_bioevent.learning.informed_em import InformedEM
from spacy_bioevent.learning.trainer import Trainer
from spacy_bioevent.learning.tuning import fit_logistic
from spacy_bioevent.model.settings import Settings
from spacy_bioevent.model.storage import from_files, to_files
from spacy_bioevent.pipeline.configs import CONFIGS, read_config

SMALL = Settings(bits=18, train_tagger=False)


def marked(text, names, *events):
    """Events are (type, trigger, {role: word}); `names` maps each entity's word to its label."""

    def mention(word, label):
        return Mention(word, label, text.index(word), text.index(word) + len(word))

    def event(name, trigger, args):
        values = (
            Argument(role, mention(word, names.get(word, "Place"))) for role, word in args.items()
        )
        return Event(name, mention(trigger, name), tuple(values))

    return Document(
        text, text, [mention(*entry) for entry in names.items()], [event(*e) for e in events]
    )


def train(bundled, *corpora, settings=SMALL, base=None):
    return Trainer(TrainingData(corpora, bundled.analyser, aliases={}), settings, base).train()[0]


@pytest.mark.parametrize("name", [path.stem for path in sorted(CONFIGS.glob("*.cfg"))])
def test_every_shipped_system_learns_and_reloads(name, demo, demo_data):
    settings = replace(read_config(name)[0], bits=18, train_tagger=False)
    extractor, _ = Trainer(demo_data, settings).train()
    answers = extractor.extract(demo[1])
    assert evaluate(demo[1], answers).total.f1 > 55
    assert from_files(to_files(extractor).__getitem__, "").extract(demo[1]) == answers


def test_any_schema_is_learned_with_its_entities_details_and_bare_events(bundled):
    def corpus(pairs):
        for cell, organ in pairs:
            text = f"Then {cell} migrated to the {organ}, and necrosis followed."
            move = "Migration", "migrated", {"Mover": cell, "Goal": organ}
            yield marked(text, {cell: "Cell"}, move, ("Death", "necrosis", {}))

    pairs = [(cell, organ) for cell in ("monocytes", "platelets") for organ in ("liver", "lung")]
    extractor = train(bundled, list(corpus(pairs * 3)), settings=Settings(bits=18))
    [found] = extractor.extract(
        [Document("", "Then platelets migrated to the lung, and necrosis followed.")]
    )
    assert list(map(str, found.events)) == [
        "Migration(migrated, Mover=platelets, Goal=lung)",
        "Death(necrosis)",
    ]


def test_a_corpus_is_no_evidence_against_types_that_it_does_not_annotate(bundled):
    text, names = "We saw expression of AAA1 and methylation of BBB2.", {"AAA1": "P", "BBB2": "P"}
    few = [marked(text, names, ("Expression", "expression", {"Theme": "AAA1"}))] * 3
    many = [marked(text, names, ("Methylation", "methylation", {"Theme": "BBB2"}))] * 20

    def types(*corpora):
        return {event.type for event in train(bundled, *corpora).extract(few[:1])[0].events}

    assert types(few, many) == {"Expression", "Methylation"}
    assert types(few + many) == {"Methylation"}


def test_starting_from_a_model_keeps_what_it_knew(bundled, demo):
    text = "IL-6 attenuates the expression of STAT1."
    cold, warm = (train(bundled, demo[0][:2], base=base) for base in (None, bundled))
    found = [
        {e.trigger.text for e in m.extract([Document("", text)])[0].events} for m in (cold, warm)
    ]
    assert found == [{"expression"}, {"attenuates", "expression"}]


def test_stacking_trusts_a_folder_of_good_answers(demo, demo_data, tmp_path):
    for document in demo[0] + demo[1]:
        write_files(tmp_path, document.id, format_a2(document))
    plain = replace(SMALL, node_features=[], edge_features=[])
    stacked, _ = Trainer(demo_data, replace(plain, stack=str(tmp_path))).train()
    assert evaluate(demo[1], stacked.extract(demo[1])).total.f1 > 90
    with pytest.raises(InputError, match=r"other\.a2"):
        stacked.extract([replace(demo[1][0], id="other")])


@pytest.mark.parametrize(
    ("changes", "wrong_theme", "gain", "adopted"),
    [
        ({}, False, 5, True),
        ({}, False, 0.1, False),
        ({"em_confidence": None}, False, 0.1, True),
        ({"em_distance": 0}, False, 5, False),
        ({}, True, 5, False),
        ({"em_basic": False}, True, 5, True),
    ],
)
def test_informed_em_moves_an_anchor_only_within_its_constraints(
    bundled, changes, wrong_theme, gain, adopted
):
    text, names = "The transcriptional activity of AAA1 needs BBB2.", {"AAA1": "P", "BBB2": "P"}
    corpus = [
        marked(text, names, ("T", word, {"Theme": "AAA1"}))
        for word in ("activity", "transcriptional")
    ]
    trainer = Trainer(
        TrainingData([corpus], bundled.analyser, aliases={}), replace(SMALL, **changes)
    )
    _, (example, other) = trainer.start(trainer.data.passages)
    guess = other.gold._replace(edges=np.roll(other.gold.edges, int(wrong_theme)))
    scores = Scores(np.zeros((len(guess.nodes), 2)), np.zeros((len(guess.edges), 2)))
    scores.nodes[:, 1] = example.gold.nodes + (1 + gain) * guess.nodes
    em = InformedEM(trainer.settings, trainer.labels)
    em.revise(example, scores, guess)
    assert (example.gold is guess) == adopted
    assert em.report() == (
        {("T", "activity", "transcriptional"): 1} if adopted and not wrong_theme else {}
    )


def test_the_calibrator_recovers_a_known_model():
    random = np.random.default_rng(0)
    measures = random.normal(size=(20_000, 2))
    right = random.random(20_000) < 1 / (1 + np.exp(-measures @ [2, -1]))
    np.testing.assert_allclose(fit_logistic(measures, right), [2, -1], atol=0.1)


@pytest.mark.parametrize(
    "given", [{"epoch": 3}, {"model": 4}, {"rate": "fast"}, {"bits": 99}, {"node_features": ["x"]}]
)
def test_a_wrong_setting_is_named(given):
    with pytest.raises(BioeventError, match=r"'(epoch|model|rate|bits|x)'"):
        Settings.of(given)
