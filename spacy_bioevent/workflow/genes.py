"""The corpora of the bundled gene tagger, and how their labels are reconciled."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..analysis.entity_training import OUTSIDE, EntityCorpus
from ..analysis.lexemes import Column, Kind, plain
from ..analysis.sentences import split
from ..events import Document, Mention
from .drills import FAMILIES

PROTEIN, FAMILY = "Protein", "Protein_family"
NLM_GENE_LABELS = {"Gene": PROTEIN, "FamilyName": FAMILY}

_LONGEST_NAME = 7
_PERHAPS_FAMILY = "perhaps a family"


def tagger_corpora(
    *,
    ge: Sequence[Document],
    other_events: Sequence[Document],
    nlm_gene: Sequence[Document],
    drugprot: Sequence[Document],
    bc2gm: Sequence[Document],
    drills: Sequence[Document],
) -> list[EntityCorpus]:
    """The tagger keeps most of GE's conventions for proteins, and NLM-Gene's for today's papers."""
    counts = Counter(
        _key(m.text)
        for d in (*nlm_gene, *drugprot, *bc2gm)
        for m in d.entities or ()
        if m.label != "CHEMICAL"
    )
    names = {name: _PERHAPS_FAMILY for name, count in counts.items() if count > 1 and len(name) > 2}
    names |= dict.fromkeys(map(_key, FAMILIES), FAMILY)
    unsure = {_PERHAPS_FAMILY: [FAMILY, OUTSIDE]}
    nlm_meanings = {label: [meaning] for label, meaning in NLM_GENE_LABELS.items()}
    return [
        EntityCorpus([*(_with_families(d, names) for d in ge), *drills], unsure, share=0.9),
        EntityCorpus([_with_families(d, names) for d in other_events], unsure, share=0.0),
        EntityCorpus([*nlm_gene, *drills], nlm_meanings, share=0.75),
        EntityCorpus(drugprot, {"GENE-Y": [PROTEIN], "GENE-N": [PROTEIN, FAMILY]}, share=0.0),
        EntityCorpus(bc2gm, {"GENE": [PROTEIN, FAMILY]}, share=0.0),
    ]


def _key(name: str) -> str:
    return "".join(filter(str.isalnum, plain(name)))


def _with_families(document: Document, names: dict[str, str]) -> Document:
    """The event corpora mark no families, so a gene name that they leave unmarked may be one."""
    return replace(document, entities=[*(document.entities or ()), *_unmarked(document, names)])


def _unmarked(document: Document, names: dict[str, str]) -> Iterator[Mention]:
    text = document.text
    taken = {at for m in document.entities or () for at in range(m.start_char, m.end_char)}
    table = split([text], [()])[0].table[:-1, [Column.start, Column.end, Column.kind]].tolist()
    done = 0
    for index, (start, _, kind) in enumerate(table):
        if kind != Kind.WORD or start < done:
            continue
        key, found = "", None
        for begin, end, kind in table[index : index + _LONGEST_NAME]:
            if begin in taken or kind > Kind.SLASH:
                break
            key += _key(text[begin:end])
            if kind < Kind.ENTITY and key in names:
                found = Mention(text[start:end], names[key], start, end)
        if found:
            done = found.end_char
            yield found
