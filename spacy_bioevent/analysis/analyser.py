"""Documents to masked tokens, with their own entities or the tagger's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ..events import Document, Mention
from ..limits import MAX_SENTENCE_PIECES
from .entities import EntityTagger
from .lexemes import Column
from .masking import Analysis, mask
from .parser import Parser
from .sentences import split
from .tokens import Tokens

EntityMode = Literal["auto", "given", "predict"]
#: The model's label for a user's label, or None if the model has no use for such mentions.
LabelMap = Callable[[str], str | None]

# A mention's pieces, with the mention and the model's label for it.
_Placed = tuple[int, int, Mention, str]


@dataclass
class Analyser:
    tagger: EntityTagger
    parser: Parser

    def read(
        self, documents: Sequence[Document], mode: EntityMode, label_of: LabelMap
    ) -> tuple[list[Document], Analysis]:
        """Copies of the documents with entities, sentences and no events; and their tokens.

        Nothing is parsed yet, since only some sentences will need it.
        """
        given = [_usable_entities(document, mode, label_of) for document in documents]
        spans = [[_extent(mention) for mention, _ in own or ()] for own in given]
        pieces, cuts = split([document.text for document in documents], spans)
        results = [
            replace(document, events=[], sentences=sentences, notices=[], entities_predicted=False)
            for document, sentences in zip(documents, pieces.sentence_spans(), strict=True)
        ]
        _report_cuts(cuts, pieces, results)
        placed = _place(given, pieces) if any(given) else []
        if None in given:
            placed += self._tag(pieces, results, [own is None for own in given], label_of)
        placed.sort(key=lambda entry: (entry[0], -entry[1]))
        starts, ends = np.array([entry[:2] for entry in placed], np.int64).reshape(-1, 2).T
        tokens, owners = mask(pieces, starts, ends, [entry[3] for entry in placed])
        order = owners.argsort(kind="stable").tolist()
        mentions, labels = [placed[i][2] for i in order], [placed[i][3] for i in order]
        return results, Analysis(tokens, mentions, labels, owners[order])

    def _tag(
        self, pieces: Tokens, documents: list[Document], wanted: list[bool], label_of: LabelMap
    ) -> list[_Placed]:
        if all(wanted):
            found = self.tagger(pieces)
        else:
            chosen, rows = pieces.select(np.array(wanted)[pieces.documents].nonzero()[0])
            found = self.tagger(chosen)
            found[:, 0], found[:, 1] = rows[found[:, 0]], rows[found[:, 1] - 1] + 1
        owners = pieces.documents[pieces.sentences[found[:, 0]]]
        starts = pieces.table[found[:, 0], Column.start] - pieces.offsets[owners]
        ends = pieces.table[found[:, 1] - 1, Column.end] - pieces.offsets[owners]
        entities: list[list[Mention]] = [[] for _ in documents]
        placed, read_as = [], [label_of(label) for label in self.tagger.labels]
        for first, last, number, owner, start, end in np.array(
            (*found.T, owners, starts, ends)
        ).T.tolist():
            mention = Mention(
                documents[owner].text[start:end], self.tagger.labels[number], start, end
            )
            entities[owner].append(mention)
            if label := read_as[number]:
                placed.append((first, last, mention, label))
        for document, own, tagged in zip(documents, entities, wanted, strict=True):
            if tagged:
                document.entities, document.equivalents = own, []
                document.entities_predicted = True
        return placed


def _usable_entities(
    document: Document, mode: EntityMode, label_of: LabelMap
) -> list[tuple[Mention, str]] | None:
    """The given mentions that the model knows, or None where the tagger is to find them."""
    if mode == "predict":
        return None
    known = [(m, label) for m in document.entities or () if (label := label_of(m.label))]
    return known if known or mode == "given" or document.entities == [] else None


def _extent(mention: Mention) -> tuple[int, int]:
    """A discontinuous mention is read by its last part, where English puts the head."""
    return mention.fragments[-1] if mention.fragments else (mention.start_char, mention.end_char)


def _place(given: list[list[tuple[Mention, str]] | None], pieces: Tokens) -> list[_Placed]:
    flat = [
        (offset, mention, label)
        for own, offset in zip(given, pieces.offsets.tolist(), strict=False)
        for mention, label in own or ()
    ]
    spans = np.array([_extent(mention) for _, mention, _ in flat])
    starts, ends = pieces.covering(spans + [[offset] for offset, _, _ in flat])
    return [
        (start, end, mention, label)
        for start, end, (_, mention, label) in zip(
            starts.tolist(), ends.tolist(), flat, strict=True
        )
        if start < end
    ]


def _report_cuts(cuts: list[int], pieces: Tokens, documents: list[Document]) -> None:
    cut_at = set(cuts)
    for cut in cuts:
        sentence = pieces.sentences[cut] - 1
        if (first := pieces.bounds[sentence]) not in cut_at:
            owner = pieces.documents[sentence]
            documents[owner].notices.append(
                f"the sentence at character {pieces.table[first, Column.start] - pieces.offsets[owner]} "
                f"has over {MAX_SENTENCE_PIECES} tokens and was read in parts; no event spans two parts"
            )
