"""When two names are the same: spelling, and the abbreviations that texts define."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from ..events import Document
from .text import one_line

# Gene symbols spell Greek letters so, which joins IL-1β to IL1B and NF-κB to NF-kB.
_GREEK = [
    ("α", "alpha", "a"),
    ("β", "beta", "b"),
    ("γ", "gamma", "g"),
    ("δ", "delta", "d"),
    ("ε", "epsilon", "e"),
    ("ζ", "zeta", "z"),
    ("θ", "theta", "q"),
    ("η", r"\beta\b", "h"),
    ("ι", "iota", "i"),
    ("κ", "kappa", "k"),
    ("λ", "lambda", "l"),
    ("μ", r"\bmu\b", "m"),
    ("σ", "sigma", "s"),
    ("τ", r"\btau\b", "tau"),
    ("ω", "omega", "w"),
]
_GREEK_LETTER = re.compile("|".join(f"({letter}|{name})" for letter, name, _ in _GREEK))
_SEPARATOR = r"[\s\-\u00ad\u2010-\u2015\u2212_]"
_BRACKETED = re.compile(r"\s\(([^\s(),;]{2,12}(?: [^\s(),;]{1,6}){0,2})[),;]")
_LONG_FORM_CHARS = 120


@lru_cache(maxsize=1 << 14)
def normalise_name(name: str) -> str:
    """A key that ignores case, spaces, hyphens and how Greek letters are written."""
    # A sharp s in a gene's name is a mistyped beta.
    key = unicodedata.normalize("NFKC", name).replace("ß", "β").casefold()
    key = _GREEK_LETTER.sub(lambda match: _GREEK[(match.lastindex or 0) - 1][2], key)
    # Digits stay apart: CDK1-2 is not CDK12.
    key = re.sub(rf"(?<=\d){_SEPARATOR}+(?=\d)", ".", key)
    return re.sub(_SEPARATOR, "", key) or name


def find_aliases(document: Document) -> dict[str, str]:
    """For each "long form (ABBR)" in the text, each form's key mapped to the other's words."""
    aliases: dict[str, str] = {}
    text = document.text
    for match in _BRACKETED.finditer(text):
        before = text[max(match.start() - _LONG_FORM_CHARS, 0) : match.start()]
        if long_form := _long_form(match[1], one_line(before)):
            aliases.setdefault(normalise_name(match[1]), long_form)
            aliases.setdefault(normalise_name(long_form), match[1])
    return aliases


def _long_form(abbreviation: str, before: str) -> str:
    """The shortest ending of `before` that spells the abbreviation (Schwartz and Hearst, 2003)."""
    letters = [char for char in normalise_name(abbreviation) if char.isalnum()]
    if len(letters) < 2 or re.fullmatch("[a-z ]+", abbreviation):
        return ""
    words = re.split(r"[.;:()] ", before)[-1].split()[-min(len(letters) + 5, 2 * len(letters)) :]
    for first in reversed(range(len(words))):
        candidate = " ".join(words[first:])
        key = normalise_name(candidate)
        rest = iter(key[1:])
        if key[0] == letters[0] and all(letter in rest for letter in letters[1:]):
            return candidate if len(key) > len(letters) + 2 else ""
    return ""


class Glossary:
    """Joins long forms to their abbreviations across documents.

    An abbreviation stands for its commonest long form. Where a text defines it as something else
    (AR as aldose reductase, among papers on the androgen receptor), that thing stays apart.
    """

    def __init__(self, names: Iterable[tuple[str, str]]) -> None:
        """`names` holds (name, alias) pairs, with "" where a name has no alias."""
        long_forms: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for name, alias in names:
            if alias:
                short, long = _short_then_long(name, alias)
                long_forms[short][long] += 1
        abbreviations: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for short, counts in long_forms.items():
            usual = commonest(counts)
            for long, count in counts.items():
                if _alike(long, usual):
                    abbreviations[long][short] += count
        self._abbreviation = {long: commonest(counts) for long, counts in abbreviations.items()}

    def key(self, name: str, alias: str) -> str:
        long = _short_then_long(name, alias)[1] if alias else normalise_name(name)
        return self._abbreviation.get(long, long)


def commonest(counts: Counter[str]) -> str:
    """Ties go to the shorter, then by alphabet, so the order of documents does not matter."""
    return min(counts, key=lambda name: (-counts[name], len(name), name))


def _short_then_long(name: str, alias: str) -> list[str]:
    return sorted((normalise_name(name), normalise_name(alias)), key=len)


def _alike(first: str, second: str) -> bool:
    """Spellings of one long form open alike, or differ by a few letters (oestrogen, estrogen)."""
    return first[:4] == second[:4] or SequenceMatcher(None, first, second).ratio() > 0.9
