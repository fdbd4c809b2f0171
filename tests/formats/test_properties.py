"""Round trips of random documents, and random damage to a file of each format."""

import json
import os
import random
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_bioevent import Argument, Document, Event, InputError, Mention
from spacy_bioevent.events import Section
from spacy_bioevent.formats import jsonl, standoff
from spacy_bioevent.formats.inputs import read_inputs


@st.composite
def documents(draw):
    text = draw(st.text("aβ😀-1 \t\r\n\u2028\x85", min_size=1, max_size=30))

    def mention(label, kb_id=""):
        start = draw(st.integers(0, len(text) - 1))
        end = draw(st.integers(start + 1, len(text)))
        return Mention(text[start:end], label, start, end, kb_id)

    kb_ids = draw(st.lists(st.sampled_from(["", "7", "DB:7"]), min_size=1, max_size=4))
    entities = [mention("Protein", kb_id) for kb_id in kb_ids]
    events = []
    for _ in range(draw(st.integers(0, 4))):
        values = st.sampled_from([*entities, *events, mention("Entity")])
        argument = st.builds(
            Argument, st.sampled_from(["Theme", "Site"]), values, st.integers(1, 3)
        )
        marks = draw(st.sets(st.sampled_from([("Negation", ""), ("Confidence", "Low")])))
        args = tuple(draw(st.lists(argument, max_size=3)))
        events.append(Event("Binding", mention("Binding"), args, 1.0, tuple(sorted(marks))))
    events.sort(key=lambda event: (event.trigger.start_char, event.trigger.end_char))
    return Document("d", text, entities, events, [tuple(entities[:2])])


@given(documents())
def test_a2_round_trip(document):
    assert standoff.parse_document("d", standoff.format_a2(document)) == document


@given(documents())
def test_brat_is_one_record_a_line_with_the_same_events(document):
    files = standoff.format_brat(document)
    assert len(files[".ann"].splitlines()) == files[".ann"].count("\n")
    events = standoff.parse_document("d", files).events
    assert sorted("".join(str(e).split()) for e in events) == sorted(
        "".join(str(e).split()) for e in document.events
    )


@given(documents(), st.booleans(), st.floats(0, 1))
def test_jsonl_round_trip(document, predicted, score):
    for event in document.events:
        event.score = score
    whole = (0, len(document.text))
    extras = {"sections": [Section("title", *whole)], "sentences": [whole], "notices": ["a notice"]}
    document = replace(document, entities_predicted=predicted, **extras)
    [line] = jsonl.to_line(document).splitlines()
    assert jsonl.from_record(json.loads(line)) == document


@pytest.mark.parametrize("entities", [None, []])
def test_jsonl_tells_no_entities_from_none_given(entities):
    record = jsonl.to_record(Document("d", "text", entities))
    assert (record["entities"], jsonl.from_record(record).entities) == ([], entities)


TEXT = "IL-4 binds α."
ANN = (
    "T1\tProtein 0 2;3 4\tIL 4\nT2\tBinding 5 10\tbinds\nE1\tBinding:T2 Theme:T1\n*\tEquiv T1 T1\n"
    "E2\tBinding:T2 Theme2:E1\nA1\tLevel E1 Low\nN1\tReference T1 DB:1\tx\nR1\tOf Arg1:T1 Arg2:T2\n"
)
#: As version 1 of the format wrote it. It must keep opening.
RECORD = (
    '{"id": "d", "text": "IL-4 binds α.", "entities": [{"id": "T1", "label": "Protein", "start": 0,'
    ' "end": 4, "text": "IL 4", "fragments": [[0, 2], [3, 4]], "kb_id": "DB:1"}], "events": [{"id":'
    ' "E1", "type": "Binding", "trigger": {"start": 5, "end": 10, "text": "binds"}, "args": [{"role'
    '": "Theme", "ref": "T1", "number": 2}], "score": 0.5, "negated": true, "speculated": false, '
    '"attributes": [{"name": "Level", "value": "Low"}]}], "entity_origin": "given", "format_version'
    '": 1, "sections": [{"label": "title", "start": 0, "end": 13}], '
    '"equivalents": [["T1", "T1"]]}\n'
)
SAMPLES = {
    "d.ann": ANN,
    "d.jsonl": RECORD,
    "d.csv": f'id,title,abstract\n1,"A, b",{TEXT}\n',
    "d.nbib": f"PMID- 1\nTI  - A\n      b\nAB  - {TEXT}\n",
    "d.pubtator": f"1|t|{TEXT}\n1|a|More.\n1\t0\t4\tIL-4\tGene\t7\n1\tBind\t7\t8\n",
    "pubmed.xml": "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>"
    "<ArticleTitle>10<sup>2</sup></ArticleTitle></Article></MedlineCitation></PubmedArticle>"
    "</PubmedArticleSet>",
    "d.nxml": "<article><front><article-meta><pub-date><year>1</year></pub-date></article-meta>"
    f"</front><body><sec><title>A</title><p>{TEXT}</p></sec></body></article>",
    "bioc.xml": '<collection><document><id>1</id><passage><infon key="type">a</infon><offset>0'
    f'</offset><text>{TEXT}</text><annotation id="1"><location offset="0" length="4"/>'
    "<text>IL-4</text></annotation></passage></document></collection>",
    "bioc.json": '{"id": "1", "infons": {}, "annotations": [], "relations": [], "passages": [{'
    '"offset": 0, "infons": {"type": "a"}, "text": "IL-4", "sentences": [], "relations": [], '
    '"annotations": [{"id": "1", "infons": {}, "text": "IL-4", "locations": [{"offset": 0, '
    '"length": 4}]}]}]}',
}
DEBRIS = [
    *(b"", b"0", b"-1", b"9" * 5000, b"1.5", b"null", b"true", b"[]", b"{}", b'""', b'"\\ud800"'),
    *(
        b"\0",
        b"\xff",
        b"\r",
        b"\n",
        b"\t",
        b" ",
        b'"',
        b"|",
        b":",
        b";",
        b"E1",
        b"T1",
        "²😀".encode(),
    ),
]


def test_the_record_of_version_1_is_read_and_written_unchanged():
    assert jsonl.to_line(jsonl.from_record(json.loads(RECORD))) == RECORD


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_gives_sound_documents_or_input_errors(write, name):
    pieces = re.findall(rb'"[^" ]*"|\w+|.', SAMPLES[name].encode(), re.DOTALL)
    chance, kinds = random.Random(0), set()
    folder = write({"d.txt": TEXT})
    for _ in range(int(os.environ.get("BIOEVENT_FUZZ_ROUNDS", 300))):
        damaged = list(pieces)
        for _ in range(chance.randint(1, 2)):
            damaged[chance.randrange(len(damaged))] = chance.choice(chance.choice([DEBRIS, pieces]))
        write({name: b"".join(damaged)})
        for item in read_inputs([folder / name]):
            kinds.add(type(item))
            if isinstance(item, Document):
                assert jsonl.from_record(json.loads(jsonl.to_line(item).encode())) == item
                standoff.parse_document("d", standoff.format_brat(item))
    assert kinds == {Document, InputError}
