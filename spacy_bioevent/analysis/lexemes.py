"""What a word's spelling says: one row of the token table, computed once per word type."""

import re
import struct
import unicodedata
from enum import IntEnum, auto
from functools import lru_cache
from zlib import crc32

_MARKS = r"!-/:-@\[-`{-~\u2010-\u2015\u2018-\u201f\u2032\u2212\u00b1\u2192\uff0d"
# Emoji, byte order marks and control characters count as white space.
_BLANK = rf"[^\w{_MARKS}]*"
#: A run of letters and digits, or one mark, with the white space before it.
PIECE = re.compile(rf"{_BLANK}(?:[^\W_]+(?:\u00ad[^\W_]+)*|[{_MARKS}]|\Z)")
_LEADING_BLANK = re.compile(_BLANK)
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")


class Column(IntEnum):
    """The token table. Words and labels are held as `symbol`s."""

    gap = 0  # characters of white space before it
    size = auto()
    newlines = auto()
    kind = auto()
    word = auto()
    lower = auto()
    stem = auto()
    root = auto()  # the stem less a prefix such as "over"
    prefix = auto()  # that prefix
    shape = auto()
    brief = auto()  # the shape with runs collapsed
    first2 = auto()
    first3 = auto()
    first4 = auto()
    last2 = auto()
    last3 = auto()
    last4 = auto()
    ordinary = auto()  # the stem of an ordinary word, which an entity's token keeps
    # From here on, columns depend on the context.
    start = auto()
    end = auto()
    space = auto()
    opener = auto()  # the first piece of a hyphenated word
    tag = auto()
    head = auto()  # how far away the governor is; 0 for the root
    relation = auto()
    dep = auto()  # the relation with its preposition or conjunction
    form = auto()  # stem and tag, or an entity's label
    hint = auto()  # the type that this word most often triggers


COLUMNS = [column.name for column in Column]


class Kind:
    WORD, NUMBER, ENTITY, HYPHEN, SLASH, JOINER, STOP, MARK = range(1, 9)


_MARK_KINDS = {
    "-": Kind.HYPHEN,
    "/": Kind.SLASH,
    **dict.fromkeys("+'_", Kind.JOINER),
    **dict.fromkeys(".?!", Kind.STOP),
}
_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma sigma tau upsilon phi chi psi omega"
)
_PLAIN = str.maketrans(
    {chr(0x3B1 + index): name for index, name in enumerate(_GREEK.split())}
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | {"\u00ad": "", "\u0394": "Delta"}
)
_PREFIXES = "over|under|up|down|hyper|hypo|auto|mono|poly|di|tri|co"
_PREFIX = re.compile(rf"({_PREFIXES})(?:$|(?=[a-z]{{6}}))")
_ENDING = re.compile(
    r"(?<=[a-z]{3})(?:at(?:ions?|ing|ed|es?)|i[sz](?:ations?|ing|ed|es?)"
    r"|e?ments?|ions?|ings?|ed|es?|(?<![sui])s|ly|ies|ied|y)$"
)
_DOUBLED = re.compile(r"([bgmnprtl])\1$")
_DIGITS = re.compile(r"\d+")
_RUN = re.compile(r"(.)\1+")
_LONG_RUN = re.compile(r"(.)\1{4,}")
_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "d" * 10
)
_ROW = struct.Struct(f"{Column.start}i{4 * (len(Column) - Column.start)}x")
#: Longer pieces are sequences or noise: they are described by their start, and never cached.
LONGEST_WORD = 64


def symbol(text: str) -> int:
    """A non-negative 32-bit number that stands for a string; 0 for the empty one."""
    return crc32(text.encode()) >> 1


def spelling(piece: str) -> str:
    """A match of `PIECE` without its white space."""
    return _LEADING_BLANK.sub("", piece, count=1)


def plain(text: str) -> str:
    """With Greek letters spelt out and one kind of dash and quote, as in the training corpora."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)


def describe(piece: str) -> bytes:
    """The table row for a match of `PIECE`."""
    text = spelling(piece)
    gap = len(piece) - len(text)
    word = plain(text[:LONGEST_WORD])
    lower = word.lower()
    prefix = match[1] if (match := _PREFIX.match(lower)) else ""
    root = _DOUBLED.sub(r"\1", _ENDING.sub("", _DIGITS.sub("0", lower[len(prefix) :])))
    shape = word.translate(_SHAPES)
    if word.isalnum():
        kind = Kind.NUMBER if word.isdigit() else Kind.WORD
    else:
        kind = _MARK_KINDS.get(word, Kind.MARK)
    ordinary = len(word) > 3 and word.isalpha() and word[1:].islower()
    strings = (
        *(root, prefix, _LONG_RUN.sub(r"\1\1\1\1", shape), _RUN.sub(r"\1", shape)),
        *(lower[:2], lower[:3], lower[:4], lower[-2:], lower[-3:], lower[-4:]),
        root if ordinary else "",
    )
    return _ROW.pack(
        *(gap, len(text), len(_LINE_BREAK.findall(piece)), kind, symbol(word), symbol(lower)),
        symbol(root) ^ symbol(prefix),
        *map(symbol, strings),
    )


describe_cached = lru_cache(maxsize=70_000)(describe)
