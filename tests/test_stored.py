"""What users stored with a released version keeps opening. These files are never rewritten."""

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_bioevent.formats.inputs import read_all
from tests.running import ROOT

VERSIONS = sorted((ROOT / "tests" / "stored").iterdir())


def shown(events):
    return [f"{event} {event.trigger.start_char} {event.score:.2f}" for event in events]


@pytest.mark.parametrize("folder", VERSIONS, ids=lambda folder: folder.name)
def test_a_model_a_docbin_and_jsonl_give_the_events_that_they_gave(folder):
    expected = (folder / "expected.txt").read_text("utf-8").splitlines()
    nlp = spacy.load(folder / "model")
    [doc] = DocBin().from_disk(folder / "docs.spacy").get_docs(nlp.vocab)
    [document] = read_all([folder / "events.jsonl"])
    assert (
        shown(doc._.events) == shown(document.events) == shown(nlp(doc.text)._.events) == expected
    )
