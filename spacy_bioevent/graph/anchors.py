"""The one token that stands for a trigger or a detail: its syntactic head."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..analysis.lexemes import Column, Kind, symbol
from ..analysis.tokens import Tokens
from ..events import Document, Event, Mention
from ..schema import DETAIL, Schema

#: A document's number, and a span of its characters.
Place = tuple[int, int, int]

_FUNCTION_TAGS = {symbol(tag) for tag in ("IN", "DT", "TO", "CC", "MD")}


def place_of(document: int, mention: Mention) -> Place:
    return document, mention.start_char, mention.end_char


def anchored_spans(events: Sequence[Event], schema: Schema) -> Iterator[tuple[Mention, str]]:
    """Each trigger with its event's type, and each detail with its label."""
    for event in events:
        yield event.trigger, event.type
        for arg in event.args:
            if isinstance(arg.value, Mention) and schema.kind_of(arg.value) == DETAIL:
                yield arg.value, arg.value.label


class Anchors:
    """Finds the documents' triggers and details among parsed tokens."""

    def __init__(self, documents: Sequence[Document], tokens: Tokens, schema: Schema) -> None:
        places = sorted(
            {
                place_of(index, mention)
                for index, document in enumerate(documents)
                for mention, _ in anchored_spans(document.events, schema)
            }
        )
        table = np.array(places, np.int64).reshape(-1, 3)
        starts, ends = tokens.covering(table[:, 1:] + tokens.offsets[table[:, :1]])
        #: The tokens of each place that has any.
        self.extents = {
            place: range(start, end)
            for place, start, end in zip(places, starts.tolist(), ends.tolist(), strict=True)
            if start < end
        }
        self.heads = {place: _head(tokens, extent) for place, extent in self.extents.items()}


def _head(tokens: Tokens, extent: range) -> int:
    def merit(token: int) -> tuple[bool, bool, bool, int]:
        kind, tag, head = tokens.table[token, [Column.kind, Column.tag, Column.head]].tolist()
        outermost = head == 0 or token + head not in extent
        return (
            kind == Kind.WORD and tag not in _FUNCTION_TAGS,
            kind <= Kind.ENTITY,
            outermost,
            token,
        )

    return extent[0] if len(extent) == 1 else max(extent, key=merit)
