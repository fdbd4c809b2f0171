from dataclasses import replace

import pandas
import pytest

from spacy_bioevent import Mention
from spacy_bioevent.events import Section
from spacy_bioevent.interactions import MEANINGS, Meaning, find_interactions
from tests.interactions.notation import annotated

CASES = {
    "X promotes the degradation of Y": (
        "Pos(promotes, Cause=X, Theme=Protein_catabolism(degradation, Theme=Y))",
        ["X Y Protein_catabolism positive"],
    ),
    "X deacetylates Y": (
        "Catalysis(deacetylates, Cause=X, Theme=Deacetylation(deacetylates, Theme=Y))",
        ["X Y Deacetylation positive"],
    ),
    "X phosphorylates Y": (
        "Phosphorylation(phosphorylates, Cause=X, Theme=Y)",
        ["X Y Phosphorylation positive"],
    ),
    "X inhibits the phosphorylation of Y by Z": (
        "Neg(inhibits, Cause=X, Theme=Catalysis(phosphorylation, Cause=Z,"
        " Theme=Phosphorylation(phosphorylation, Theme=Y)))",
        ["X Y Phosphorylation negative", "Z Y Phosphorylation positive"],
    ),
    "X prevents the repression of Y transcription": (
        "Neg(prevents, Cause=X,"
        " Theme=Neg(repression, Theme=Transcription(transcription, Theme=Y)))",
        ["X Y Transcription positive"],
    ),
    "X affects the induction of Y": (
        "Reg(affects, Cause=X, Theme=Pos(induction, Theme=Y))",
        ["X Y Positive_regulation "],
    ),
    "Loss of X raises the expression of Y": (
        "Pos(raises, Cause=Neg(Loss, Theme=X), Theme=Gene_expression(expression, Theme=Y))",
        ["X Y Gene_expression negative"],
    ),
    "Degradation of X activates Y": (
        "Pos(activates, Cause=Protein_catabolism(Degradation, Theme=X), Theme=Y)",
        ["X Y Positive_regulation negative"],
    ),
    "Blocking the degradation of X activates Y": (
        "Pos(activates, Cause=Neg(Blocking, Theme=Protein_catabolism(degradation, Theme=X)),"
        " Theme=Y)",
        ["X Y Positive_regulation positive"],
    ),
    "X raises Z by inhibiting Y": (
        "Pos(raises, Theme=Z, Cause=Neg(inhibiting, Cause=X, Theme=Y))",
        [
            "X Z Positive_regulation positive",
            "X Y Negative_regulation negative",
            "Y Z Positive_regulation negative",
        ],
    ),
    "X, Y and Z form a complex": (
        "Binding(complex, Theme=Z, Theme2=X, Theme3=Y)",
        ["X Y Binding ", "X Z Binding ", "Y Z Binding "],
    ),
    "X blocks its binding to Y": (
        "Neg(blocks, Cause=X, Theme=Binding(binding, Theme=X, Theme2=Y))",
        ["X Y Binding negative", "X Y Binding "],
    ),
    "X blocks the activation of Y": (
        "Neg(blocks, Cause=X, Theme=Pos(activation, Cause=X, Theme=Y))",
        ["X Y Positive_regulation negative"],
    ),
    "X phosphorylates itself": (
        "Catalysis(phosphorylates, Cause=X, Theme=Phosphorylation(phosphorylates, Theme=X))",
        ["X X Phosphorylation positive"],
    ),
    "X siRNA lowered X": ("Neg(lowered, Cause=X, Theme=X[1])", []),
    "Phosphorylation of X activates it": (
        "Pos(activates, Cause=Phosphorylation(Phosphorylation, Theme=X), Theme=X)",
        [],
    ),
    "Y expression rose": ("Pos(rose, Theme=Gene_expression(expression, Theme=Y))", []),
    "X induces angiogenesis": (
        "Pos(induces, Cause=X, Theme=Blood_vessel_development(angiogenesis))",
        ["X angiogenesis Blood_vessel_development positive"],
    ),
    "Treatment of Z with X lowers Y": (
        "Neg(lowers, Cause=Planned_process(Treatment, Theme=Z, Instrument=X), Theme=Y)",
        ["X Y Negative_regulation negative"],
    ),
    "X curbs Y": ("Curbing(curbs, Agent=X, Target=Y)", ["X Y Curbing "]),
    "X prevents curbing of Y expression": (
        "Neg(prevents, Cause=X,"
        " Theme=Curbing(curbing, Theme=Gene_expression(expression, Theme=Y)))",
        ["X Y Gene_expression "],
    ),
    "X meets Y": ("Meeting(meets, Participant=X, Participant2=Y)", ["X Y Meeting "]),
}


@pytest.mark.parametrize("text", CASES)
def test_rows_say_who_does_what_to_whom(text):
    event, expected = CASES[text]
    rows = find_interactions(annotated(text, event))
    assert [f"{r.source} {r.target} {r.mechanism} {r.sign}" for r in rows] == expected


@pytest.mark.parametrize(
    ("subject", "sign"),
    [
        *(
            (subject, "negative")
            for subject in (
                *("X deficiency", "An X inhibitor", "X siRNA", "X-specific shRNA", "X-/- cells"),
                *("X(−/−) mice", "Loss of X", "Knock-down of endogenous X", "An inhibitor of X"),
                *("X-deficient serum", "siX", "siRNA against X", "Dominant-negative X", "X KO"),
                *("X and W knockdown", "Depletion of W or X", "Loss of W, X and V", "X/W deletion"),
                *("Loss of W (X)", "X (W) deficiency", "Neutralizing anti-X", "X loss"),
                "Knockdown X",
            )
        ),
        *((subject, "") for subject in ("Anti-X", "X antibody", "Mutant X", "An X mutation")),
        *(
            (subject, "positive")
            for subject in (
                *("X", "The W inhibitor X", "X, an inhibitor of W,", "In the absence of W, X"),
                *("X inhibition of W", "After W knockdown, X", "X+/+ serum", "Tosi X"),
            )
        ),
    ],
)
def test_wording_around_a_plain_cause_sets_the_sign(subject, sign):
    document = annotated(f"{subject} raised Y", "Pos(raised, Cause=X, Theme=Y)")
    document.entities += [
        Mention(char, "Protein", at, at + 1) for at, char in enumerate(subject) if char in "VW"
    ]
    assert [row.sign for row in find_interactions(document)] == [sign]


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("X siRNA knockdown raised Y", "Pos(raised, Cause=Neg(knockdown, Theme=X), Theme=Y)"),
        ("Y fell by X inhibition", "Neg(inhibition, Cause=X, Theme=Y)"),
        ("Loss of X binding raised Y", "Pos(raised, Cause=Binding(binding, Theme=X), Theme=Y)"),
    ],
)
def test_a_loss_flips_the_sign_once(text, event):
    assert [row.sign for row in find_interactions(annotated(text, event))] == ["negative"]


@pytest.mark.parametrize(
    ("text", "event"),
    [
        ("Inhibition of X-induced Y", "Pos(induced, Cause=X, Theme=Y)"),
        ("Loss of X activation of Y", "Neg(Loss, Theme=Pos(activation, Cause=X, Theme=Y))"),
    ],
)
def test_the_loss_of_an_effect_is_not_the_loss_of_its_cause(text, event):
    assert [row.sign for row in find_interactions(annotated(text, event))] == ["positive"]


@pytest.mark.parametrize("flag", ["negated", "speculated"])
@pytest.mark.parametrize("place", range(3))
def test_a_flag_anywhere_on_the_path_reaches_the_row(flag, place):
    marks = [f"{flag}," if at == place else "" for at in range(3)]
    event = "Pos(raises, {} Cause=Neg(Loss, {} Theme=X), Theme=Transcription(mRNA, {} Theme=Y))"
    (row,) = find_interactions(annotated("Loss of X raises Y mRNA", event.format(*marks)))
    assert (row.negated, row.speculated) == (flag == "negated", flag == "speculated")


def test_a_denial_leaves_the_fact_inside_it_standing():
    document = annotated(
        "X did not block the induction of Y by Z",
        "Neg(block, negated, Cause=X, Theme=Pos(induction, Cause=Z, Theme=Y))",
    )
    assert {row.source: row.negated for row in find_interactions(document)} == {
        "X": True,
        "Z": False,
    }


def test_a_row_carries_its_evidence_into_pandas():
    document = annotated(
        "We asked. X induces\r\nphosphorylation of Y at Ser5. It does.",
        "Pos(induces, Cause=X, score=0.6,"
        " Theme=Phosphorylation(phosphorylation, Theme=Y, Site=Ser5, score=0.9))",
        ids={"X": "NCBIGene:1"},
    )
    document = replace(document, sections=[Section("title", 0, 9), Section("results", 10, 60)])
    (row,) = pandas.DataFrame(find_interactions(document, id="paper")).to_dict("records")
    assert row["sentence"] == "X induces phosphorylation of Y at Ser5."
    assert document.text[row["start_char"] : row["end_char"]].split() == row["sentence"].split()
    columns = ("document", "source_id", "target_id", "site", "score", "section")
    assert [row[name] for name in columns] == ["paper", "NCBIGene:1", "", "Ser5", 0.6, "results"]


def test_a_site_stays_with_its_own_partner():
    document = annotated(
        "Z helps X bind the Y promoter",
        "Pos(helps, Cause=Z, Theme=Binding(bind, Theme=X, Theme2=Y, Site2=promoter))",
    )
    assert {(r.source, r.target): (r.site, r.directed) for r in find_interactions(document)} == {
        ("Z", "X"): ("", True),
        ("Z", "Y"): ("promoter", True),
        ("X", "Y"): ("promoter", False),
    }


def test_a_name_and_its_abbreviation_give_one_row_and_are_not_partners():
    document = annotated(
        "Nerve growth factor (NGF) binding raises Y",
        "Pos(raises, Cause='Nerve growth factor', Theme=Y, score=0.5)",
        "Pos(raises, Cause=NGF, Theme=Y, score=0.8)",
        "Binding(binding, Theme='Nerve growth factor', Theme2=NGF)",
    )
    (row,) = find_interactions(document)
    assert (row.source, row.source_alias, row.score) == ("NGF", "Nerve growth factor", 0.8)


def test_one_fact_in_two_sentences_gives_two_rows():
    events = "Pos(raises, Cause=X, Theme=Y)", "Pos(lifts, Cause=X[1], Theme=Y[1])"
    rows = find_interactions(annotated("X raises Y. X lifts Y.", *events))
    assert [row.sentence for row in rows] == ["X raises Y.", "X lifts Y."]


def test_without_sentences_the_line_is_the_evidence():
    document = annotated("A title\nX raises Y\nMore", "Pos(raises, Cause=X, Theme=Y)")
    assert find_interactions(replace(document, sentences=[]))[0].sentence == "X raises Y"


def test_users_can_say_what_their_own_types_mean():
    document = annotated("X curbs Y", "Curbing(curbs, Cause=X, Theme=Y)")
    (row,) = find_interactions(document, meanings={**MEANINGS, "Curbing": Meaning(regulates=-1)})
    assert row.sign == "negative"
