import pytest

from spacy_bioevent import BioeventError
from spacy_bioevent.evaluation.measure import Counts, Report, evaluate, evaluate_entities, judge
from spacy_bioevent.evaluation.significance import paired_bootstrap

BINDING = "Binding:binding Theme:p50 Theme2:p65"
INHIBITION = "Regulation:inhibits Theme:E1 Cause:IL-4"


def test_scores_are_percentages():
    counts = Counts(gold=4, gold_matched=1, answer=2, answer_matched=1)
    assert (counts.precision, counts.recall, counts.f1) == pytest.approx((50, 25, 100 / 3))
    assert Counts().f1 == 0


@pytest.mark.parametrize(
    ("trigger", "approximate", "strict"),
    [("binding", 1, 1), ("bind", 1, 0), ("the_binding_of", 1, 0), ("binding_of_p50", 0, 0)],
)
def test_a_trigger_may_reach_one_word_further(annotate, trigger, approximate, strict):
    gold, answer = annotate(BINDING), annotate(f"Binding:{trigger} Theme:p65 Theme2:p50")
    assert evaluate([gold], [answer]).total.gold_matched == approximate
    assert evaluate([gold], [answer], strict=True).total.gold_matched == strict


def test_a_site_counts_in_task_2_and_belongs_to_its_theme(annotate):
    gold = annotate(f"{BINDING} Site2:tail")
    assert judge(gold, annotate("Binding:binding Theme:p65 Theme2:p50 Site:tail")) == [True]
    assert judge(gold, annotate(f"{BINDING} Site:tail")) == [False]
    assert judge(gold, annotate(f"{BINDING} Site:tail"), task=1) == [True]


def test_a_nested_event_is_compared_by_its_themes_unless_strict(annotate):
    gold, answer = annotate(f"{BINDING} Cause:TNF", INHIBITION), annotate(BINDING, INHIBITION)
    assert judge(gold, answer) == [True, False]
    assert judge(gold, annotate("Binding:binding Theme:p50", INHIBITION)) == [False, False]
    assert evaluate([gold], [answer], strict=True).total.gold_matched == 0


def test_equivalent_mentions_and_repeated_answers_count_once(annotate):
    gold = annotate("Binding:binding Theme:IL-4", more="*\tEquiv T1 T5\n*\tEquiv T2 T5\n")
    answer = annotate(
        *(f"Binding:{t} Theme:{p}" for t in ("bind", "binding") for p in ("BSF1", "TNF"))
    )
    assert evaluate([gold], [answer]).total == Counts(1, 1, 1, 1)


def test_task_3_scores_marks(annotate):
    gold = annotate(BINDING, INHIBITION, more="M1\tNegation E2\nM2\tSpeculation E2\n")
    answer = annotate(BINDING, INHIBITION, more="M1\tNegation E2\nM2\tSpeculation E1\n")
    types = evaluate([gold], [answer], task=3).types
    assert types == {"Negation": Counts(1, 1, 1, 1), "Speculation": Counts(1, 0, 1, 0)}


def test_predicted_entities_match_by_exact_span_not_by_id(annotate):
    gold = annotate(BINDING)
    assert judge(gold, annotate(BINDING, proteins=["p65", "p50"])) == [True]
    wide = annotate("Binding:binding Theme:p50 Theme2:p65_tail", proteins=["p50", "p65_tail"])
    assert judge(gold, wide) == [False]
    assert evaluate_entities([gold], [wide]).types == {"Protein": Counts(5, 1, 2, 1)}


def test_answers_beyond_the_gold_schema_are_left_out_at_any_depth(annotate):
    gold = annotate(BINDING, INHIBITION)
    for inner in ("Acetylation:binding Theme:p50", "Binding:binding Theme:tail"):
        report = evaluate([gold], [annotate(inner, INHIBITION)])
        assert (report.left_out, report.total.answer) == (2, 0)


def test_misuse_is_refused(annotate):
    with pytest.raises(BioeventError, match="1 gold documents but 0 answers"):
        evaluate([annotate()], [])
    with pytest.raises(BioeventError, match="1, 2 or 3"):
        evaluate([annotate()], [annotate()], task=4)


def report_of(*right):
    report = Report()
    for count in right:
        report.add_document({"Binding": Counts(10, count, 10, count)})
    return report


def test_the_bootstrap_pairs_documents():
    # The lead is small beside the spread between documents, and only pairing shows it.
    steady = paired_bootstrap(report_of(*range(1, 11)), report_of(*range(10)), samples=500)
    assert (steady.f1, steady.low, steady.high) == pytest.approx((10, 10, 10))
    assert steady.p_value < 0.01
    chance = paired_bootstrap(report_of(9, 1, 8, 3), report_of(1, 9, 2, 8), samples=500)
    assert chance.low < 0 < chance.high
    assert chance.p_value > 0.5
    assert paired_bootstrap(report_of(1, 2), report_of(1, 2), samples=50).p_value == 1
    with pytest.raises(BioeventError, match="same gold"):
        paired_bootstrap(report_of(1, 2), report_of(1, 2, 3))
