import re
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from spacy_bioevent import Argument, Document, Event, Mention
from spacy_bioevent.view import draw
from spacy_bioevent.view.diagram import find_diagrams
from spacy_bioevent.view.layout import lay_out
from tests.interactions.notation import annotated


def words(picture):
    return [node.text for node in ElementTree.fromstring(picture.svg).iterfind(".//{*}text")]


def test_a_picture_shows_words_types_roles_and_flags(tmp_path):
    picture = draw(
        annotated(
            "Nothing here. X may not block Y-phosphorylation.",
            "Neg(block, negated, speculated, Cause=X,"
            " Theme=Phosphorylation(phosphorylation, Theme=Y))",
        )
    )
    assert sorted(words(picture)) == sorted(
        [
            *("X", "may not", "block", "Y", "-", "phosphorylation", ".", "Cause", "Theme", "Theme"),
            *("Protein", "Protein", "NOT Negative regulation?", "Phosphorylation"),
        ]
    )
    picture.save(tmp_path / "events.svg")
    assert (tmp_path / "events.svg").read_text("utf-8") == picture._repr_svg_()


def test_a_text_without_events_says_so():
    assert words(draw(Document("", "Nothing here."))) == ["No events."]


def test_markup_and_control_characters_stay_text():
    picture = draw(annotated("<a>&\x00\ud800 X binds\r\nY", "Binding(binds, Theme=X, Theme2=Y)"))
    assert "<a>&\ufffd\ufffd" in words(picture)


def test_a_wrapped_arc_names_its_far_end():
    document = annotated(f"X binds {'far ' * 30}Y", "Binding(binds, Theme=X, Theme2=Y)")
    assert {"Theme", "Theme: Y", "Theme of binds"} <= set(words(draw(document, width=400)))


@given(st.lists(st.tuples(st.integers(0, 395), st.integers(1, 5)), min_size=2, max_size=20))
def test_deep_nesting_wraps_with_every_word_kept_and_nothing_overlaid(spans):
    text = "abc de-fgh " * 37
    mentions = [Mention(text[at : at + n], "Regulation", at, at + n) for at, n in spans]
    value = mentions[0]
    for trigger in mentions[1:]:
        value = Event("Regulation", trigger, (Argument("Theme", value),))
    (diagram,) = find_diagrams(Document("", text, events=[value]))
    layout = lay_out(text, diagram, 700)
    shown = "".join(
        text[run.start_char : run.end_char] for line in layout.lines for run in line.runs
    )
    assert re.sub(" ", "", shown) == re.sub(" ", "", text)
    assert len(layout.lines) > 3
    rows = [
        [(box.left, box.left + box.width) for box in layout.boxes.values() if box.line == number]
        for number in range(len(layout.lines))
    ]
    for line in layout.lines:
        for level in {segment.level for segment in line.segments}:
            rows.append([(s.left, s.right) for s in line.segments if s.level == level])
    for row in rows:
        edges = [edge for stretch in sorted(row) for edge in stretch]
        assert edges == sorted(edges)
        assert all(0 <= edge <= layout.width for edge in edges)
