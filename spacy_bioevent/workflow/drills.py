"""Textbook sentences, model-written from templates, as training data.

Abstracts seldom state a thing plainly, and often name a cause that the corpora do not mark, such
as a drug. A model that has seen only them is shy of the Cause in "IL-4 inhibits ...".
"""

from random import Random

from ..events import Document
from .grammar import Grammar, lines, word_class

_UP = (
    "induce/induction increase/increase activate/activation enhance/enhancement promote/promotion "
    "stimulate/stimulation upregulate/upregulation up-regulate/up-regulation trigger "
    "elevate/elevation facilitate restore cause"
)
_DOWN = (
    "inhibit/inhibition block suppress/suppression reduce/reduction decrease/decrease prevent "
    "downregulate/downregulation down-regulate/down-regulation repress/repression abolish impair "
    "antagonize lower"
)
_MODIFICATIONS = {
    "Phosphorylation": "phosphorylate/phosphorylation",
    "Dephosphorylation": "dephosphorylate/dephosphorylation",
    "Ubiquitination": "ubiquitinate/ubiquitination ubiquitylate/ubiquitylation",
    "Deubiquitination": "deubiquitinate/deubiquitination",
    "Acetylation": "acetylate/acetylation",
    "Deacetylation": "deacetylate/deacetylation",
    "Methylation": "methylate/methylation",
    "Demethylation": "demethylate/demethylation",
    "Glycosylation": "glycosylate/glycosylation",
    "Deglycosylation": "deglycosylate/deglycosylation",
    "Hydroxylation": "hydroxylate/hydroxylation",
}
_REGULATIONS = word_class(
    Positive_regulation=_UP,
    Negative_regulation=_DOWN,
    Regulation="regulate/regulation control/control/controlled modulate/modulation affect",
)
_SIMPLE = word_class(
    Gene_expression="express/expression express/expression produce/production /synthesis",
    Transcription="transcribe/transcription",
    Protein_catabolism="degrade/degradation /proteolysis",
    Localization="secrete/secretion release/release /translocation",
)
_CHANGES = (
    word_class(**_MODIFICATIONS) + word_class(Phosphorylation=_MODIFICATIONS["Phosphorylation"]) * 3
)
CLASSES = {
    "REG": _REGULATIONS,
    "ALSO": _REGULATIONS,
    "ACT": word_class(
        Positive_regulation="activate/activation induce/induction upregulate/upregulation",
        Negative_regulation="inhibit/inhibition downregulate/downregulation inactivate/inactivation",
    ),
    "SIMPLE": _SIMPLE,
    "MOD": _CHANGES,
    "EVENT": _SIMPLE * 3 + _CHANGES,
    "OTHER": _SIMPLE * 3 + _CHANGES,
    "BIND": word_class(Binding="bind/binding/bound"),
    "JOIN": word_class(Binding="interact/interaction associate/association"),
    "LOSS": word_class(
        Negative_regulation="/knockdown /loss /depletion /silencing /deletion /inhibition /deficiency /knockout"
    ),
}


def _or_nothing(n_empty: int, options: str) -> list[str]:
    return ["_"] * n_empty + options.split("; ")


PHRASES = {
    "NP": lines("""
        the EVENT.noun of B => EVENT(Theme=B)
        the EVENT.noun of B => EVENT(Theme=B)
        EVENT.noun of B => EVENT(Theme=B)
        B EVENT.noun => EVENT(Theme=B)
        B EVENT.noun => EVENT(Theme=B)
        the EVENT.noun of nuclear B => EVENT(Theme=B)
        basal B EVENT.noun => EVENT(Theme=B)
        B => B
        B => B
        B ACT.noun => ACT(Theme=B)
        the ACT.noun of B => ACT(Theme=B)
        the BIND.noun of B to C => BIND(Theme=B, Theme2=C)
        the JOIN.noun between B and C => JOIN(Theme=B, Theme2=C)
    """),
    "WHO": lines("""
        A => A
        A => A
        A => A
        LOSS.noun of A => LOSS(Theme=A)
        A LOSS.noun => LOSS(Theme=A)
        LOSS.noun of A => LOSS(Theme=A)
        A => A
        the complete LOSS.noun of A => LOSS(Theme=A)
    """),
    "INTRO": _or_nothing(
        14,
        "we found that; here we show that; in addition,; in these cells,; however,; as expected,; "
        "these findings indicate that; it has been reported that; in macrophages,; upon stimulation,; "
        "interestingly,; during mitosis,; in the absence of serum,; thus,",
    ),
    "WHERE": _or_nothing(
        12,
        "in T cells; in vitro; in vivo; in human macrophages; after infection; in the brain; "
        "in a dose-dependent manner; during development; under these conditions; in tumours; "
        "in response to stress; in rats",
    ),
    "HOW": _or_nothing(
        12, "directly; strongly; also; significantly; efficiently; greatly; further"
    ),
    "NOT": _or_nothing(
        0,
        "does not; does not; did not; did not; cannot; failed to; was unable to; could not; is not able to",
    ),
    "MAY": _or_nothing(
        0, "may; may; might; might; could; appears to; is likely to; could potentially"
    ),
    "ASK": _or_nothing(
        0,
        "we tested whether; we examined whether; it is not known whether; we investigated if; it remains unknown whether",
    ),
    "SEEN": _or_nothing(
        0, "was observed; was detected; is common; has been described; was measured; can occur"
    ),
}

TEMPLATES = lines("""
    INTRO WHO HOW REG.s NP WHERE. => REG(Cause=WHO, Theme=NP)
    INTRO WHO HOW REG.s NP WHERE. => REG(Cause=WHO, Theme=NP)
    WHO REG.s NP. => REG(Cause=WHO, Theme=NP)
    WHO REG.s NP. => REG(Cause=WHO, Theme=NP)
    INTRO WHO HOW REG.ed NP WHERE. => REG(Cause=WHO, Theme=NP)
    WHO REG.ed NP. => REG(Cause=WHO, Theme=NP)
    INTRO NP is HOW REG.ed by WHO WHERE. => REG(Cause=WHO, Theme=NP)
    NP was REG.ed by WHO WHERE. => REG(Cause=WHO, Theme=NP)
    WHO can REG.base NP WHERE. => REG(Cause=WHO, Theme=NP)
    A is known to REG.base NP. => REG(Cause=A, Theme=NP)
    REG.noun of B EVENT.noun by A SEEN WHERE. => REG(Cause=A, Theme=EVENT(Theme=B))
    we observed the REG.noun of B by A WHERE. => REG(Cause=A, Theme=B)
    A and D REG.base NP WHERE. => REG(Cause=A, Theme=NP); REG(Cause=D, Theme=NP)
    WHO REG.s the EVENT.noun of B and C WHERE. => REG(Cause=WHO, Theme=EVENT(Theme=B)); REG(Cause=WHO, Theme=EVENT(Theme=C))
    WHO REG.ed B and C EVENT.noun. => REG(Cause=WHO, Theme=EVENT(Theme=B)); REG(Cause=WHO, Theme=EVENT(Theme=C))
    WHO REG.s B, C and D. => REG(Cause=WHO, Theme=B); REG(Cause=WHO, Theme=C); REG(Cause=WHO, Theme=D)
    WHO REG.s B EVENT.noun and ALSO.s C OTHER.noun. => REG(Cause=WHO, Theme=EVENT(Theme=B)); ALSO(Cause=WHO, Theme=OTHER(Theme=C))
    WHO REG.s the EVENT.noun of B but not C. => REG(Cause=WHO, Theme=EVENT(Theme=B)); no(REG(Cause=WHO, Theme=EVENT(Theme=C)))
    A, but not D, REG.ed NP. => REG(Cause=A, Theme=NP); no(REG(Cause=D, Theme=NP))
    WHO REG.s D-[induced]Positive_regulation B EVENT.noun WHERE. => REG(Cause=WHO, Theme=Positive_regulation(Cause=D, Theme=EVENT(Theme=B)))
    INTRO WHO NOT REG.base NP WHERE. => no(REG(Cause=WHO, Theme=NP))
    WHO NOT REG.base NP. => no(REG(Cause=WHO, Theme=NP))
    NP was not REG.ed by WHO WHERE. => no(REG(Cause=WHO, Theme=NP))
    WHO had no [effect]Regulation on NP WHERE. => no(Regulation(Cause=WHO, Theme=NP))
    neither A nor D REG.ed NP. => no(REG(Cause=A, Theme=NP)); no(REG(Cause=D, Theme=NP))
    WHO MAY REG.base NP WHERE. => maybe(REG(Cause=WHO, Theme=NP))
    NP may be REG.ed by WHO. => maybe(REG(Cause=WHO, Theme=NP))
    ASK WHO REG.s NP WHERE. => maybe(REG(Cause=WHO, Theme=NP))
    INTRO WHO MAY REG.base NP. => maybe(REG(Cause=WHO, Theme=NP))
    INTRO the REG.noun of NP by A SEEN. => REG(Cause=A, Theme=NP)
    this study reports REG.noun of NP by A. => REG(Cause=A, Theme=NP)
    INTRO A and D both REG.base NP. => REG(Cause=A, Theme=NP); REG(Cause=D, Theme=NP)
    ASK A MOD.s B WHERE. => maybe(by(A, MOD(Theme=B)))
    ASK A JOIN.s with B. => maybe(JOIN(Theme=A, Theme2=B))
    ASK A can BIND.base B. => maybe(BIND(Theme=A, Theme2=B))
    INTRO B MAY be EVENT.ed. => maybe(EVENT(Theme=B))
    INTRO B is not EVENT.ed WHERE. => no(EVENT(Theme=B))
    INTRO B is HOW EVENT.ed. => EVENT(Theme=B)
    INTRO A NOT MOD.base B. => no(by(A, MOD(Theme=B)))
    B is known to be MOD.ed by A WHERE. => by(A, MOD(Theme=B))
    INTRO B and C were MOD.ed by A. => by(A, MOD(Theme=B)); by(A, MOD(Theme=C))
    the protein A HOW MOD.s B. => by(A, MOD(Theme=B))
    INTRO A and B JOIN.base WHERE. => JOIN(Theme=A, Theme2=B)
    A and B did not BIND.base to each other. => no(BIND(Theme=A, Theme2=B))
    INTRO B is BIND.ed to A WHERE. => BIND(Theme=B, Theme2=A)
    we found a direct JOIN.noun between A and B WHERE. => JOIN(Theme=A, Theme2=B)
    A is [required]Positive_regulation for NP WHERE. => Positive_regulation(Cause=A, Theme=NP)
    INTRO A HOW MOD.s B WHERE. => by(A, MOD(Theme=B))
    A MOD.s B. => by(A, MOD(Theme=B))
    INTRO A MOD.ed B WHERE. => by(A, MOD(Theme=B))
    A can MOD.base B WHERE. => by(A, MOD(Theme=B))
    INTRO B is HOW MOD.ed by A WHERE. => by(A, MOD(Theme=B))
    B was MOD.ed by A. => by(A, MOD(Theme=B))
    MOD.noun of B by A SEEN WHERE. => by(A, MOD(Theme=B))
    we detected the MOD.noun of B by A WHERE. => by(A, MOD(Theme=B))
    A MOD.s B and C WHERE. => by(A, MOD(Theme=B)); by(A, MOD(Theme=C))
    A and D MOD.base B. => by(A, MOD(Theme=B)); by(D, MOD(Theme=B))
    A BIND.s and MOD.s B WHERE. => BIND(Theme=A, Theme2=B); by(A, MOD(Theme=B))
    A NOT MOD.base B WHERE. => no(by(A, MOD(Theme=B)))
    B was not MOD.ed by A. => no(by(A, MOD(Theme=B)))
    A MAY MOD.base B WHERE. => maybe(by(A, MOD(Theme=B)))
    INTRO B is EVENT.ed WHERE. => EVENT(Theme=B)
    B and C were EVENT.ed WHERE. => EVENT(Theme=B); EVENT(Theme=C)
    B was not EVENT.ed WHERE. => no(EVENT(Theme=B))
    no EVENT.noun of B was detected WHERE. => no(EVENT(Theme=B))
    B may be EVENT.ed WHERE. => maybe(EVENT(Theme=B))
    EVENT.noun of B SEEN WHERE. => EVENT(Theme=B)
    INTRO resting lymphocytes SIMPLE.base B. => SIMPLE(Theme=B)
    these cells SIMPLE.base B WHERE. => SIMPLE(Theme=B)
    INTRO A HOW BIND.s B WHERE. => BIND(Theme=A, Theme2=B)
    INTRO A BIND.s to B WHERE. => BIND(Theme=A, Theme2=B)
    INTRO A HOW JOIN.s with B WHERE. => JOIN(Theme=A, Theme2=B)
    B is BIND.ed by A WHERE. => BIND(Theme=B, Theme2=A)
    A JOIN.s with B and C WHERE. => JOIN(Theme=A, Theme2=B); JOIN(Theme=A, Theme2=C)
    A and D BIND.base to B. => BIND(Theme=A, Theme2=B); BIND(Theme=D, Theme2=B)
    the JOIN.noun of A with B SEEN WHERE. => JOIN(Theme=A, Theme2=B)
    A NOT BIND.base B WHERE. => no(BIND(Theme=A, Theme2=B))
    A NOT JOIN.base with B WHERE. => no(JOIN(Theme=A, Theme2=B))
    A MAY JOIN.base with B WHERE. => maybe(JOIN(Theme=A, Theme2=B))
""")

# Families and complexes that recent papers name most. No corpus here marks them consistently.
FAMILIES = """
    NF-κB NF-kappaB NF-kB NF-AT AP-1 ERK ERK1/2 MAPK JNK MEK PI3K PKC PKA AMPK mTORC1 mTORC2
    IKK NFAT STAT JAK Smad Wnt Ras Raf Rho GSK3 HDAC CDK MMP BMP FGF TLR caspase integrin PP2A
    TCR HIF RAR PPAR
""".split()


def write_drills(gene_names: list[str], size: int) -> list[Document]:
    """`size` sentences about those genes and the common families."""
    random = Random(0)
    genes = [(name, "Protein") for name in gene_names]
    genes += [(name, "Protein_family") for name in FAMILIES] * (
        len(genes) // (6 * len(FAMILIES)) + 1
    )
    grammar = Grammar(TEMPLATES, PHRASES, CLASSES, genes)
    return [grammar.write(TEMPLATES[n % len(TEMPLATES)], f"drill-{n}", random) for n in range(size)]
