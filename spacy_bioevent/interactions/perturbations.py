"""Wording that makes a name stand for the lack of the thing: "X deficiency", "loss of X"."""

import re
from collections.abc import Iterable
from functools import cached_property

from ..events import Document, Mention

_REACH = 100
_MASK = "\ue000"
_DASH = r"[-\u2010-\u2015\u2212]"
_HYPHEN = re.compile(_DASH)

# The patterns see each name as a run of masks, so a cue reaches over a list or an alias.
_NAME = rf"{_MASK}+(?:\s*\({_MASK}+\))?"
_AND = r"(?:,?\s+(?:and/or|and|or|nor)\s+|/)"
_REST_OF_LIST = rf"(?:\s*\({_MASK}+\)|\))?(?:(?:-?,\s+{_NAME})*-?{_AND}{_NAME})*"
_START_OF_LIST = rf"(?:{_NAME}(?:,\s+{_NAME})*{_AND})*(?:{_MASK}+\s*\()?"
_MIDDLE_OF_LIST = re.compile(rf"(?:,\s+{_NAME})*{_AND}{_MASK}")
_EARLIER_ITEMS = re.compile(rf"(?:{_NAME},\s+)+$")

_RNA = (
    r"(?:si|sh|sg)RNAs?|RNAi|morpholinos?|antisense|(?:small\s+interfering|short\s+hairpin)\s+RNAs?"
)
_LOSS = rf"""
    knock(?:{_DASH}|\s)?(?:down|out)s?|deficienc(?:y|ies)|depletion|deletion|ablation|silencing
    |inhibition|inactivation|blockade|suppression|neutrali[sz]ation|disruption|down{_DASH}?regulation
    |(?:haplo)?insufficiency|loss(?:(?:{_DASH}|\s)of(?:{_DASH}|\s)function)?|antagonism
"""
_DRUG = r"inhibitors?|antagonists?|blockers?"
_DOMINANT_NEGATIVE = rf"dominant(?:{_DASH}|\s)negative"
_BLOCKING = r"(?:neutrali[sz]ing|blocking)"
_ANTIBODY = r"(?:monoclonal\s+)?(?:antibod(?:y|ies)|m?Abs?)"


def _before(cues: str) -> re.Pattern[str]:
    filler = r"(?:(?:the|a|an|both|either|endogenous|functional|human|murine|mouse)\s+)*"
    return re.compile(rf"\b(?P<cue>{cues})\s*{filler}{_START_OF_LIST}$", re.I | re.X)


def _after(cues: str) -> re.Pattern[str]:
    words = (
        "gene|protein|kinase|receptor|specific|selective|targeting|conditional|double|signall?ing"
    )
    filler = rf"(?:(?:{_DASH}|\s)+(?:{words}|pathway|activity))*"
    return re.compile(rf"{_REST_OF_LIST}{filler}(?:\s|{_DASH})*?(?P<cue>{cues})", re.I | re.X)


_LESS_BEFORE = _before(
    rf"""
    (?:{_LOSS}|{_DRUG}|absence|lack|removal|reduction)\s+of\s
    |(?:deficien(?:t|cy|cies)|defective|null)\s+(?:in|for)\s
    |(?:{_RNA}|{_DRUG}|{_BLOCKING}\s+{_ANTIBODY})\s+(?:(?:directed|specific)\s+)?
        (?:against|targeting|to|for)\s
    |(?:lacking|silencing|depleting|deleting|inhibiting|knock(?:ing)?\s?(?:down|out)|antisense)\s
    |{_BLOCKING}\s+(?:anti{_DASH})?
    |{_DOMINANT_NEGATIVE}\s+(?:(?:mutant|form)s?\s+(?:of\s)?)?
    |(?-i:si|sh|dn|DN)(?:RNA)?{_DASH}?(?!\s)
    """
)
_LESS_AFTER = _after(
    rf"""
    (?:{_LOSS})\b(?!\s+of\b)
    |(?:{_DRUG}|{_RNA}|{_DOMINANT_NEGATIVE}|{_BLOCKING}\s+{_ANTIBODY})\b
    |(?:deficient|null|depleted|silenced|deleted|(?-i:c?KO|KD))\b
    |\(?(?:{_DASH}|\+)\s?/\s?{_DASH}
    """
)
# An antibody may block its antigen or trigger it, and a mutant may have lost or gained.
_UNKNOWN_BEFORE = _before(
    rf"anti{_DASH}|{_ANTIBODY}\s+(?:against|to)\s|mutant\s|mutated\s|mutations?\s+(?:of|in)\s"
)
_UNKNOWN_AFTER = _after(rf"(?:mutants?|mutations?|{_ANTIBODY})\b")
_CUES = [(-1, _LESS_BEFORE, _LESS_AFTER), (0, _UNKNOWN_BEFORE, _UNKNOWN_AFTER)]


class Perturbations:
    """Reads the cues that stand next to the names of one document."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _masked(self) -> str:
        text, parts, done = self._document.text, [], 0
        for name in sorted(self._document.entities or (), key=lambda name: name.start_char):
            if (start := max(name.start_char, done)) < name.end_char:
                parts += [text[done:start], _MASK * (name.end_char - start)]
                done = name.end_char
        return "".join(parts) + text[done:]

    def sign(self, name: Mention, triggers: Iterable[Mention]) -> int:
        """-1 where the words around `name` mean less of it, 0 where they leave that open, else 1.

        `triggers` are those of the effect that `name` causes and of the events that hold it.
        """
        if not (found := self._find_cue(name)):
            return 1
        sign, (start, end) = found
        for trigger in triggers:
            # In "inhibition of X-induced Y", what is inhibited is the induction.
            joined = _HYPHEN.fullmatch(self._masked, name.end_char, trigger.start_char)
            if joined or (trigger.start_char < end and start < trigger.end_char):
                return 1
        return sign

    def _find_cue(self, name: Mention) -> tuple[int, tuple[int, int]] | None:
        text, start, end = self._masked, name.start_char, name.end_char
        # Commas join names only in a list that "and" closes: not in "without X, Y raises Z".
        if _MIDDLE_OF_LIST.match(text, end, end + _REACH) and (
            earlier := _EARLIER_ITEMS.search(text, max(start - _REACH, 0), start)
        ):
            start = earlier.start()
        for sign, before, after in _CUES:
            if match := after.match(text, end, end + _REACH) or before.search(
                text, max(start - _REACH, 0), start
            ):
                return sign, match.span("cue")
        return None
