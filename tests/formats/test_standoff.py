from dataclasses import replace

import pytest

from spacy_bioevent import Argument, Document, Event, InputError, Mention
from spacy_bioevent.formats import standoff
from spacy_bioevent.formats.standoff import format_a2, format_brat, parse_document

TEXT = "IL-4 (BSF1) inhibits binding of p50 to the p65 tail."
A1 = (
    "T1\tProtein 0 4\tIL-4\nT2\tProtein 6 10\tBSF1\n"
    "T3\tProtein 32 35\tp50\nT7\tProtein 43 46\tp65\n"
)
A2 = (
    "T8\tNegative_regulation 12 20\tinhibits\nT9\tBinding 21 28\tbinding\nT10\tEntity 47 51\ttail\n"
    "*\tEquiv T1 T2\n"
    "E1\tNegative_regulation:T8 Theme:E2 Cause:T1\nE2\tBinding:T9 Theme:T3 Theme2:T7 Site2:T10\n"
    "M1\tSpeculation E1\n"
)
FILES = {".txt": TEXT, ".a1": A1, ".a2": A2}


def test_events_nest_and_sites_stay_with_their_themes():
    document = parse_document("d", FILES)
    outer, inner = document.events
    assert str(outer) == (
        "Negative_regulation(inhibits, Theme=Binding(binding, Theme=p50, Theme=p65, Site=tail), "
        "Cause=IL-4, speculated)"
    )
    assert outer.args[0].value is inner
    assert [arg.number for arg in inner.args] == [1, 2, 2]
    assert [entity.id for entity in document.entities] == ["T1", "T2", "T3", "T7"]
    assert document.equivalents == [tuple(document.entities[:2])]


def test_brat_entities_are_all_spans_but_triggers():
    document = parse_document("d", {".txt": TEXT, ".ann": A1 + A2})
    assert [entity.text for entity in document.entities] == ["IL-4", "BSF1", "p50", "p65", "tail"]


def test_every_kind_of_line_is_written_as_it_was_read():
    lines = [
        "T1\tDisease 15 21;34 41\tBreast Cancers",
        "E1\tBinding:T2 Theme:T1 Theme:T1 Theme2:T3",
        "R1\tPart-of Arg1:T1 Arg2:T2",
        "A1\tConfidence E1 Likely",
        "M1\tNegation E1",
        "N1\tReference T1 MESH:D001943\tBreast cancer",
        "#1\tAnnotatorNotes T1\ta note\twith a tab and \u2028 in it",
        "*\tEquiv T1 T2 T3",
    ]
    records = standoff.parse_records("\r\n".join(lines), "d.ann")
    assert list(map(str, records.values())) == lines


def test_an_a2_refers_to_its_a1_and_takes_none_of_its_ids():
    document = parse_document("d", FILES | {".a1": A1 + "T8\tCell 39 42\tthe\n", ".a2": ""})
    p50 = document.entities[2]
    event = Event("Binding", Mention("binding", "Binding", 21, 28), (Argument("Theme", p50),))
    files = format_a2(replace(document, entities=[p50], events=[event]))
    assert files == {".a2": "T9\tBinding 21 28\tbinding\nE1\tBinding:T9 Theme:T3\n"}


def test_an_a2_refers_to_unusual_ids_as_they_are():
    files = {suffix: content.replace("T3", "T_p50") for suffix, content in FILES.items()}
    assert "Theme:T_p50" in format_a2(parse_document("d", files))[".a2"]


def test_predicted_entities_bring_their_a1_and_text():
    document = replace(parse_document("d", FILES), entities_predicted=True)
    files = format_a2(document)
    assert (files[".txt"], files[".a1"]) == (TEXT, A1)
    assert parse_document("d", files).events == document.events


@pytest.mark.parametrize(
    ("before", "offset"),
    [
        ("a\r\nb\r\n", 6),
        ("a\r\nb\r\n", 4),
        ("😀😀 ", 3),
        ("😀😀 ", 5),
        ("αβ ", 5),
        ("\ufeffa ", 3),
        ("\ufeffa ", 2),
        ("\ufeff😀\r\n", 3),
    ],
)
def test_offsets_are_read_and_answered_as_the_file_counts_them(before, offset):
    a2 = f"T2\tBinding {offset + 5} {offset + 10}\tbinds\nE1\tBinding:T2 Theme:T1\n"
    a1 = f"\ufeffT1\tProtein {offset} {offset + 4}\tIL-4\r\n"
    document = parse_document("d", {".txt": before + "IL-4 binds.", ".a1": a1, ".a2": a2})
    assert document.entities[0].start_char == len(before)
    assert document.events[0].trigger.text == "binds"
    assert format_a2(document) == {".a2": a2}


@pytest.mark.parametrize("formatter", [format_a2, format_brat])
def test_a_span_over_several_lines_stays_on_one_line_of_the_file(formatter):
    entity = Mention("protein\r\nkinase C", "Protein", 0, 17)
    files = formatter(Document("d", "protein\r\nkinase C binds.", [entity]))
    [line] = files.get(".ann", files.get(".a1")).splitlines()
    assert ("0 7;9 17" in line) == (formatter is format_brat)
    assert parse_document("d", files).entities == [entity]


def test_fragments_identifiers_and_valued_attributes_survive():
    ann = (
        "T1\tProtein 0 3;9 10\tIL- [...] 6\nN1\tReference T1 3569\tIL-6\n"
        "T2\tRegulation 11 16;20 23\tturns off\nE1\tRegulation:T2 Theme:T1\nA1\tConfidence E1 Low\n"
    )
    document = parse_document("d", {".txt": "IL-4 and 6 turns it off", ".ann": ann})
    assert document.entities == [Mention("IL- 6", "Protein", 0, 10, "3569", ((0, 3), (9, 10)))]
    assert document.events[0].attributes == (("Confidence", "Low"),)
    assert parse_document("d", format_brat(document)) == document


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("T20\tProtein\tIL-4", "should look like"),
        ("T20 Protein 0 4 IL-4", "should look like"),
        ("X1\tWhat", "not a standoff annotation"),
        ("T20\tProtein 1 5\tIL-4", "is 'L-4 ', not 'IL-4'"),
        ("T20\tProtein 50 900\tx", "no part of a text"),
        ("T20\tProtein 4 0\tx", "no part of a text"),
        ("T1\tProtein 0 4\tIL-4", "already defined at d.a1:1"),
        ("E3\tBinding:T9 Theme:T99", "T99 is not defined"),
        ("E3\tBinding:E1 Theme:T1", "not a span"),
        ("E3\tBinding:T9 Theme:M1", "neither a span nor an event"),
        ("E3\tBinding:T9 Theme:E3", "its own argument"),
        ("M2\tNegation E99", "E99 is not defined"),
    ],
)
def test_a_fault_names_its_line_and_costs_nothing_else(line, message):
    files = FILES | {".a2": A2 + line}
    with pytest.raises(InputError, match=f"d.a2:8: .*{message}"):
        parse_document("d", files)
    document, faults = standoff.parse_leniently("d", files)
    assert (document, len(faults)) == (parse_document("d", FILES), 1)


@pytest.mark.parametrize(
    ("args", "message"), [("Theme:E{0}", "20 deep"), ("Theme:E{0} Cause:E{0}", "unfolds")]
)
def test_endless_nesting_is_one_fault(args, message):
    chain = [f"E{n}\tRegulation:T8 {args.format(n - 1)}\n" for n in range(3000, 2, -1)]
    _, [fault] = standoff.parse_leniently("d", FILES | {".a2": A2 + "".join(chain)})
    assert message in fault.problem


def test_absent_and_empty_annotations_differ_and_any_stem_will_do(write):
    names = ["PMC-1.2 β.txt", "PMC-1.2 β.a1", "sub/b.TXT", "sub/b.ANN", "c.txt", "README.txt"]
    folder = write({name: TEXT if name.lower().endswith("txt") else "" for name in names})
    found = {document.id: document.entities for document in standoff.read_corpus(folder)}
    assert found == {"PMC-1.2 β": [], "b": [], "c": None}


def test_all_faults_of_a_folder_are_found(write):
    folder = write(
        {"a.txt": TEXT, "a.ann": "?\n\n?", "b.a2": "", "c.txt": b"ok\n\xff"}
        | {"d.txt": "", "d.a1": "", "d.ann": ""}
    )
    places = [(fault.path.name, fault.line) for fault in standoff.find_faults(folder)]
    assert places == [("a.ann", 1), ("a.ann", 3), ("b.a2", None), ("c.txt", 2), ("d.ann", None)]
    with pytest.raises(InputError, match=r"a\.ann:1"):
        standoff.read_corpus(folder)


def test_files_are_restored_byte_for_byte(write):
    original = {"in/d.txt": "\ufeffIL-4\r\n", "in/d.ann": "T1\tProtein 0 4\tIL-4 \r\n\r\n"}
    folder = write(original)
    standoff.write_files(folder, "d", standoff.read_files(standoff.list_corpus(folder)["in/d"]))
    for name, content in original.items():
        assert (folder / name.removeprefix("in/")).read_bytes() == content.encode()


def test_the_brat_config_declares_what_the_documents_use():
    config = standoff.BratConfig()
    config.add(parse_document("d", FILES | {".a2": A2 + "A1\tConfidence E1 Low\n"}))
    assert {
        "Entity",
        "Binding\tSite*:Entity, Theme*:Protein",
        "Negative_regulation\tCause*:Protein, Theme*:<EVENT>",
        "Speculation\tArg:<EVENT>",
        "Confidence\tArg:<EVENT>, Value:Low",
    } <= set(str(config).splitlines())


@pytest.mark.parametrize("name", ["2009", "2011-ge", "2013-ge", "2011-epi", "2011-id", "2013-cg"])
def test_every_document_of_a_corpus_makes_the_round_trip(corpus, name):
    for stem, paths in standoff.list_corpus(corpus(name)).items():
        files = standoff.read_files(paths)
        content = files[".a1"] + "\n" + files.get(".a2", "")
        written = [str(record).split() for record in standoff.parse_records(content, stem).values()]
        assert written == [line.split() for line in content.split("\n") if line]
        document = parse_document(stem, files)
        assert parse_document(stem, files | format_a2(document)) == document
