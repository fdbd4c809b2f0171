from dataclasses import replace

import pytest

from spacy_bioevent.analysis.sentences import split_sentences
from spacy_bioevent.evaluation.causes import count_causes, find_mistakes
from spacy_bioevent.view.mistakes import mistakes_page

BINDING = "Binding:binding Theme:p50 Theme2:p65"
OUTER = "Regulation:inhibits Theme:E1"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ([BINDING, OUTER], {}),
        ([BINDING], {"trigger": (1, 0)}),
        ([BINDING, "Binding:inhibits Theme:E1"], {"type": (1, 1)}),
        ([BINDING, f"{OUTER} Cause:IL-4"], {"argument": (1, 1)}),
        ([BINDING, f"{OUTER} Cause:TNF"], {"argument": (1, 0), "another sentence": (0, 1)}),
        (["Binding:binding Theme:p50", OUTER], {"argument": (1, 1), "nesting": (1, 1)}),
        (
            ["Binding:binding Theme:p50", "Binding:binding Theme:p65"],
            {"grouping": (1, 2), "trigger": (1, 0)},
        ),
    ],
)
def test_each_mistake_gets_its_cause(annotate, answer, expected):
    mistakes = find_mistakes([annotate(BINDING, OUTER)], [annotate(*answer)], split_sentences)
    found = {cause: (n["miss"], n["false alarm"]) for cause, n in count_causes(mistakes).items()}
    assert found == expected


def test_a_missed_entity_is_the_cause_at_any_depth(annotate):
    answer = annotate(proteins=["p50"])
    mistakes = find_mistakes([annotate(BINDING, OUTER)], [answer], split_sentences)
    assert [mistake.cause for mistake in mistakes] == ["entity", "entity"]


def test_a_right_event_with_the_wrong_mark(annotate):
    gold = annotate(BINDING, more="M1\tNegation E1")
    [mistake] = find_mistakes([gold], [annotate(BINDING)], split_sentences, task=3)
    assert mistake.cause == "mark"


def test_the_page_marks_the_sentence_and_keeps_markup_as_text(annotate):
    gold = annotate("<b>:binding Theme:p50")
    gold = replace(gold, id="<script>", text=gold.text.replace("strongly", "<iframe>"))
    page = mistakes_page(find_mistakes([gold], [annotate()], split_sentences), "<img>")
    assert '<mark class="trigger">binding</mark> of <mark>p50</mark> to the p65 tail.' in page
    assert "So does" not in page
    for tag in ("b", "script", "iframe", "img"):
        assert f"<{tag}>" not in page
        assert f"&lt;{tag}&gt;" in page
