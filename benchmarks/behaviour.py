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
        Positive_regulation="augment/augmentation potentiate/potentiation boost accelerate elicit evoke",
        Negative_regulation="attenuate/attenuation abrogate/abrogation diminish dampen disrupt blunt",
        Regulation="influence alter",
    ),
    "LOSS": word_class(Negative_regulation="/ablation /absence /disruption /blockade /lack"),
}
PHRASES = {
    "NP": lines("""
        EVENT.noun of B => EVENT(Theme=B)
        B EVENT.noun => EVENT(Theme=B)
        the subsequent EVENT.noun of B => EVENT(Theme=B)
    """),
    "WHERE": ["in astrocytes", "in HEK293 cells", "in the kidney", "after injury", "in zebrafish"],
}
FORMS = {
    "active": """
        previous work established that A REG.s NP. => REG(Cause=A, Theme=NP)
        WHERE, A potently REG.s NP. => REG(Cause=A, Theme=NP)
        in turn, A MOD.s B. => by(A, MOD(Theme=B))
        notably, A stably JOIN.ed with B WHERE. => JOIN(Theme=A, Theme2=B)
        mature osteoblasts SIMPLE.base B WHERE. => SIMPLE(Theme=B)
    """,
    "passive": """
        NP can be REG.ed by A WHERE. => REG(Cause=A, Theme=NP)
        B was found to be MOD.ed by A WHERE. => by(A, MOD(Theme=B))
        B is constitutively EVENT.ed WHERE. => EVENT(Theme=B)
        WHERE, B remains BIND.ed to A. => BIND(Theme=B, Theme2=A)
    """,
    "nominal": """
        the data reveal REG.noun of B SIMPLE.noun by A. => REG(Cause=A, Theme=SIMPLE(Theme=B))
        MOD.noun of B by A is an early step WHERE. => by(A, MOD(Theme=B))
        we monitored B EVENT.noun WHERE. => EVENT(Theme=B)
        the BIND.noun of A to B is transient. => BIND(Theme=A, Theme2=B)
    """,
    "coordinated": """
        either A or D REG.ed NP WHERE. => REG(Cause=A, Theme=NP); REG(Cause=D, Theme=NP)
        A REG.ed EVENT.noun of B, C and D. => REG(Cause=A, Theme=EVENT(Theme=B)); REG(Cause=A, Theme=EVENT(Theme=C)); REG(Cause=A, Theme=EVENT(Theme=D))
        WHERE, A MOD.s both B and C. => by(A, MOD(Theme=B)); by(A, MOD(Theme=C))
        both A and D JOIN.base with B. => JOIN(Theme=A, Theme2=B); JOIN(Theme=D, Theme2=B)
    """,
    "denied": """
        by itself, A did not appreciably REG.base NP. => no(REG(Cause=A, Theme=NP))
        A is unable to MOD.base B WHERE. => no(by(A, MOD(Theme=B)))
        B is never EVENT.ed WHERE. => no(EVENT(Theme=B))
        WHERE, A no longer BIND.s B. => no(BIND(Theme=A, Theme2=B))
    """,
    "hedged": """
        we hypothesized that A could REG.base NP. => maybe(REG(Cause=A, Theme=NP))
        A possibly MOD.s B WHERE. => maybe(by(A, MOD(Theme=B)))
        it is possible that B is EVENT.ed WHERE. => maybe(EVENT(Theme=B))
        whether A JOIN.s with B is unknown. => maybe(JOIN(Theme=A, Theme2=B))
    """,
    "knock-down": """
        WHERE, LOSS.noun of A modestly REG.ed NP. => REG(Cause=LOSS(Theme=A), Theme=NP)
        LOSS.noun of endogenous A REG.s NP. => REG(Cause=LOSS(Theme=A), Theme=NP)
        NP is REG.ed by LOSS.noun of A WHERE. => REG(Cause=LOSS(Theme=A), Theme=NP)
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
