"""A document's events as rows, one for each fact in each sentence."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..events import Document
from .meanings import MEANINGS, Meaning
from .names import find_aliases, normalise_name
from .paths import Path, find_paths
from .text import as_document, one_line, sentence_around

if TYPE_CHECKING:
    from spacy.tokens import Doc

POSITIVE, NEGATIVE = "positive", "negative"
_SIGNS = {1: POSITIVE, -1: NEGATIVE, 0: ""}


@dataclass(frozen=True, slots=True)
class Interaction:
    """One statement that a source acts on a target. The fields are the columns of the table."""

    document: str
    source: str
    target: str
    source_id: str
    target_id: str
    #: The type of the innermost event.
    mechanism: str
    #: Whether more source means more of the mechanism; of the target, where that is a regulation.
    sign: str
    site: str
    negated: bool
    speculated: bool
    #: The lowest score of the events that it rests on.
    score: float
    sentence: str
    #: False for partners, as in a Binding: source and target may then change places.
    directed: bool
    #: The long form or the abbreviation, where the document defines one.
    source_alias: str
    target_alias: str
    section: str
    #: Where the sentence lies in the document.
    start_char: int
    end_char: int


def find_interactions(
    doc: Doc | Document, *, id: str | None = None, meanings: Mapping[str, Meaning] = MEANINGS
) -> list[Interaction]:
    """The interactions of a processed Doc or Document, in text order.

    `pandas.DataFrame` takes the list as it is. `id` fills the `document` column, and `meanings`
    says what the event types of your own model do to a sign.
    """
    document = as_document(doc)
    paths = sorted(
        find_paths(document, meanings), key=lambda p: (p.source.start_char, p.target.start_char)
    )
    aliases = find_aliases(document) if paths else {}
    best: dict[Hashable, Interaction] = {}
    for path in paths:
        row = _to_row(path, document, document.id if id is None else id, aliases)
        source = _identity(row.source, row.source_id, row.source_alias)
        target = _identity(row.target, row.target_id, row.target_alias)
        if source == target and not _acts_on_itself(path):
            continue
        ends = (source, target) if row.directed else frozenset((source, target))
        fact = (row.start_char, ends, row.mechanism, row.sign, row.site, row.negated)
        if fact not in best or row.score > best[fact].score:
            best[fact] = row
    return list(best.values())


def _to_row(path: Path, document: Document, id: str, aliases: Mapping[str, str]) -> Interaction:
    mentions = [path.source, path.target, *(event.trigger for event in path.events)]
    first = min(mention.start_char for mention in mentions)
    start, end = sentence_around(document, first, max(mention.end_char for mention in mentions))
    return Interaction(
        document=id,
        source=one_line(path.source.text),
        target=one_line(path.target.text),
        source_id=path.source.kb_id,
        target_id=path.target.kb_id,
        mechanism=path.events[-1].type,
        sign=_SIGNS[path.sign],
        site="; ".join(one_line(site.text) for site in path.sites),
        negated=any(event.negated for event in path.events),
        speculated=any(event.speculated for event in path.events),
        score=round(min(event.score for event in path.events), 4),
        sentence=one_line(document.text[start:end]),
        directed=path.directed,
        source_alias=aliases.get(normalise_name(path.source.text), ""),
        target_alias=aliases.get(normalise_name(path.target.text), ""),
        section=next(
            (s.label for s in document.sections if s.start_char <= first < s.end_char), ""
        ),
        start_char=start,
        end_char=end,
    )


def _identity(name: str, kb_id: str, alias: str) -> str:
    return kb_id or min(normalise_name(name), normalise_name(alias or name))


def _acts_on_itself(path: Path) -> bool:
    """True of autophosphorylation and homodimers; not of "X siRNA lowered X" or "long (ABBR)"."""
    return path.plain and normalise_name(path.source.text) == normalise_name(path.target.text)
