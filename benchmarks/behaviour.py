"""Plain sentences that a new user might try, in templates and verbs that no drill uses.

A sentence is right when the model, from raw text, gives exactly its events, marks included.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from spacy_bioevent.events import Document, Event, Mention
from spacy_bioevent.model.extractor import Extractor
from spacy_bioevent.workflow import drills
from spacy_bioevent.workflow.grammar import Grammar, lines, word_class

GENES = """
    AKT1 ATM BAX BRCA1 CDK2 CDKN1A CTNNB1 CXCL8 E2F1 EGFR ESR1 EZH2 FOXO3 GATA4 HDAC6 HIF1A
    IL-17 IRF3 KEAP1 KLF4 LATS1 MCL1 MYC NANOG NLRP3 NOTCH1 Nrf2 PARP1 PTEN RIPK1 SMAD3 SOX2
    STAT5 TBK1 TGF-β1 TP53 ULK1 USP7 VEGFA YAP1
""".split()
# The other classes have one verb a type, so theirs cannot be held back.
CLASSES = drills.CLASSES | {
    "REG": word_class(
        Positive_regulation="augment/augmentation potentiate/potentiation boost accelerate elicit",
        Negative_regulation="attenuate/attenuation abrogate/abrogation diminish dampen disrupt",
        Regulation="influence alter/alteration",
    ),
    "LOSS": word_class(Negative_regulation="/ablation /absence /disruption /blockade"),
}
PHRASES = {
    "NP": lines("""
        EVENT.noun of B => EVENT(Theme=B)
        B EVENT.noun => EVENT(Theme=B)
        the EVENT.noun of endogenous B => EVENT(Theme=B)
    """),
    "WHERE": ["in neurons", "in HeLa cells", "in the liver", "under hypoxia", "in mice"],
}
FORMS = {
    "active": """
        our data demonstrate that A REG.s NP. => REG(Cause=A, Theme=NP)
        WHERE, A markedly REG.ed NP. => REG(Cause=A, Theme=NP)
        the enzyme A MOD.s B WHERE. => by(A, MOD(Theme=B))
        A physically JOIN.s with B WHERE. => JOIN(Theme=A, Theme2=B)
        activated fibroblasts SIMPLE.base B. => SIMPLE(Theme=B)
    """,
    "passive": """
        WHERE, NP is REG.ed by A. => REG(Cause=A, Theme=NP)
        B has been shown to be MOD.ed by A. => by(A, MOD(Theme=B))
        B was rapidly EVENT.ed WHERE. => EVENT(Theme=B)
        WHERE, B was tightly BIND.ed to A. => BIND(Theme=B, Theme2=A)
    """,
    "nominal": """
        we describe the REG.noun of NP by A. => REG(Cause=A, Theme=NP)
        MOD.noun of B by A occurs WHERE. => by(A, MOD(Theme=B))
        EVENT.noun of B takes place WHERE. => EVENT(Theme=B)
        we confirmed an JOIN.noun between A and B. => JOIN(Theme=A, Theme2=B)
    """,
    "coordinated": """
        both A and D REG.ed NP. => REG(Cause=A, Theme=NP); REG(Cause=D, Theme=NP)
        A REG.s the EVENT.noun of both B and C. => REG(Cause=A, Theme=EVENT(Theme=B)); REG(Cause=A, Theme=EVENT(Theme=C))
        B and C are MOD.ed by A WHERE. => by(A, MOD(Theme=B)); by(A, MOD(Theme=C))
        A BIND.s both B and C. => BIND(Theme=A, Theme2=B); BIND(Theme=A, Theme2=C)
    """,
    "denied": """
        surprisingly, A does not REG.base NP. => no(REG(Cause=A, Theme=NP))
        WHERE, A fails to MOD.base B. => no(by(A, MOD(Theme=B)))
        WHERE, B is not EVENT.ed. => no(EVENT(Theme=B))
        A and B do not JOIN.base WHERE. => no(JOIN(Theme=A, Theme2=B))
    """,
    "hedged": """
        these results suggest that A might REG.base NP. => maybe(REG(Cause=A, Theme=NP))
        it is unclear whether A MOD.s B. => maybe(by(A, MOD(Theme=B)))
        B might be EVENT.ed WHERE. => maybe(EVENT(Theme=B))
        we asked whether A BIND.s to B. => maybe(BIND(Theme=A, Theme2=B))
    """,
    "knock-down": """
        genetic LOSS.noun of A REG.ed NP WHERE. => REG(Cause=LOSS(Theme=A), Theme=NP)
        WHERE, A LOSS.noun REG.s NP. => REG(Cause=LOSS(Theme=A), Theme=NP)
        NP was markedly REG.ed by the LOSS.noun of A. => REG(Cause=LOSS(Theme=A), Theme=NP)
    """,
}


def suite(per_template: int) -> Iterator[tuple[str, Document]]:
    random, grammar = Random(0), Grammar([], PHRASES, CLASSES, [(g, "Protein") for g in GENES])
    for form, templates in FORMS.items():
        for template in lines(templates) * per_template:
            yield form, grammar.write(template, form, random)


def _meaning(value: Event | Mention) -> object:
    if isinstance(value, Mention):
        return value.start_char, value.end_char
    args = frozenset((arg.role, _meaning(arg.value)) for arg in value.args)
    return value.type, args, value.attributes


def is_right(gold: Document, answer: Document) -> bool:
    return set(map(_meaning, gold.events)) == set(map(_meaning, answer.events))


def report(extractor: Extractor, per_template: int = 40) -> Iterator[str]:
    forms, gold = zip(*suite(per_template), strict=True)
    answers = extractor.extract(gold, entities="predict")
    asked = Counter(forms)
    right = Counter(f for f, g, a in zip(forms, gold, answers, strict=True) if is_right(g, a))
    yield "| form | sentences | right |\n|---|---|---|"
    for form in FORMS:
        yield f"| {form} | {asked[form]} | {right[form] / asked[form]:.1%} |"
    yield f"| all | {asked.total()} | {right.total() / asked.total():.1%} |"
