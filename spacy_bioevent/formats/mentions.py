"""Places in a text, as files give them, to checked mentions."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import pairwise

from ..errors import BioeventError
from ..events import Mention

Spans = Sequence[tuple[int, int]]

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_PUNCTUATION = re.compile(r"[^0-9A-Za-z\x80-\U0010ffff]+")


def make_mention(
    text: str,
    label: str,
    spans: Spans,
    *,
    listed: str = "",
    respelled: bool = False,
    kb_id: str = "",
    id: str = "",
) -> Mention:
    """The mention at `spans`, which must hold the words `listed` for it, if any were.

    With `respelled`, the words may be listed in ASCII, as PubTator lists TNF-α as TNF-a.
    """
    if not spans:
        raise BioeventError(f"the mention {listed[:60]!r} has no offsets")
    for start, end in spans:
        if not 0 <= start < end <= len(text):
            raise BioeventError(
                f"offsets {start} to {end} mark no part of a text of {len(text)} characters"
            )
    if len(spans) == 1:
        start, end = spans[0]
        mention = Mention(text[start:end], label, start, end, kb_id, (), id)
    else:
        parts = _join_lines(text, spans)
        words = " ".join(text[start:end] for start, end in parts)
        start, end = min(start for start, _ in parts), max(end for _, end in parts)
        mention = Mention(words, label, start, end, kb_id, parts if len(parts) > 1 else (), id)
    agree = _respells if respelled else _same_letters
    if listed and listed != mention.text and not agree(listed, mention.text):
        raise BioeventError(
            f"the text at {start} to {end} is {mention.text[:60]!r}, not {listed[:60]!r}; "
            "was it edited after it was annotated?"
        )
    return mention


def spans_of(mention: Mention) -> Spans:
    return mention.fragments or ((mention.start_char, mention.end_char),)


def _join_lines(text: str, spans: Spans) -> tuple[tuple[int, int], ...]:
    """brat cuts a span into fragments at each line end; it is still one stretch of text."""
    parts = [spans[0]]
    for (_, previous_end), (start, end) in pairwise(spans):
        gap = text[previous_end:start]
        if gap.isspace() and ("\n" in gap or "\r" in gap):
            parts[-1] = parts[-1][0], end
        else:
            parts.append((start, end))
    return tuple(parts)


def _same_letters(listed: str, words: str) -> bool:
    # Tools join fragments with nothing, a space or "[...]", and write line ends as spaces.
    return "".join(listed.replace("[...]", "").split()) == "".join(words.split())


def _respells(listed: str, words: str) -> bool:
    """Whether letters and digits agree in any case, where one outside ASCII may stand for any."""
    pattern = _NOT_ASCII.sub("*", _PUNCTUATION.sub("", words))
    return fnmatchcase(_PUNCTUATION.sub("", listed).lower(), pattern.lower())


def identifier(written: str) -> str:
    """PubTator's ways of saying that it has none would otherwise merge unrelated genes."""
    written = written.strip()
    return "" if written in ("-", "-1", "None") else written
