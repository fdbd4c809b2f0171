"""Writes annotated sentences from templates.

A template is a sentence and its events: `A UP.s NP. => UP(Cause=A, Theme=NP)`. A, B, C and D are
genes. `UP.s` is a form of a word of the class UP, and `UP(...)` the event that it triggers;
`[word]Type` is a fixed trigger. `NP` stands for any of its phrases. `no(...)` denies an event,
`maybe(...)` hedges it, and `by(A, ...)` is an enzyme's Catalysis of it.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from ..events import NEGATION, SPECULATION, Argument, Document, Event, Mention, innermost_first

_SLOT = re.compile(r"\b([A-D])\b|\b([A-Z]+)\.(base|s|ed|ing|noun)\b|\[([^]]+)\](\w+)")
# A phrase may be empty, which is written as an underscore.
_NOTHING = re.compile(r"(?:^| )_(?!\w)")
_MARKS = {"no": NEGATION, "maybe": SPECULATION}


def lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def word_class(**types: str) -> list[tuple[str, dict[str, str]]]:
    """Each type's words, given as `verb/noun`, `verb` or `/noun`; `verb/noun/past` if irregular."""
    words = []
    for name, entries in types.items():
        for entry in entries.split():
            verb, noun, past, *_ = [*entry.split("/"), "", ""]
            forms = {"noun": noun} if noun else {}
            if verb:
                stem = past.removesuffix("ed") if past.endswith("ed") else verb.removesuffix("e")
                plural = verb + ("es" if verb.endswith(("s", "sh")) else "s")
                forms |= {"base": verb, "s": plural, "ed": past or stem + "ed", "ing": stem + "ing"}
            words.append((name, forms))
    return words


@dataclass
class Grammar:
    templates: Sequence[str]
    phrases: Mapping[str, Sequence[str]]
    classes: Mapping[str, list[tuple[str, dict[str, str]]]]
    #: Each gene's name and label.
    genes: Sequence[tuple[str, str]]

    def write(self, template: str, name: str, random: Random) -> Document:
        pattern, _, meaning = template.partition(" => ")
        for slot, options in self.phrases.items():
            if re.search(rf"\b{slot}\b", pattern):
                words, _, sense = random.choice(options).partition(" => ")
                pattern = re.sub(rf"\b{slot}\b", words, pattern)
                meaning = re.sub(rf"\b{slot}\b", sense, meaning)
        text, slots = self._fill(_NOTHING.sub("", pattern).strip(), random)
        built: dict[Event, Event] = {}
        roots = [_build(line.value, slots, built) for line in ast.parse(meaning).body]  # type: ignore[attr-defined]
        events = innermost_first(root for root in roots if isinstance(root, Event))
        events.sort(key=lambda event: event.trigger.start_char)
        entities = [mention for slot, mention in slots.items() if len(slot) == 1]
        return Document(name, text, entities, events)

    def _fill(self, pattern: str, random: Random) -> tuple[str, dict[str, Mention]]:
        genes = dict(zip("ABCD", random.sample(self.genes, 4), strict=True))
        text, slots, done = "", {}, 0
        for match in _SLOT.finditer(pattern):
            gene, kind, form, fixed, fixed_type = match.groups()
            if gene:
                word, label = genes[gene]
            elif kind:
                label, forms = random.choice([e for e in self.classes[kind] if form in e[1]])
                word = forms[form]
            else:
                word, label = fixed, fixed_type
            text, done = text + pattern[done : match.start()], match.end()
            if not gene and not text:
                word = word[0].upper() + word[1:]
            slots[gene or kind or fixed_type] = Mention(
                word, label, len(text), len(text) + len(word)
            )
            text += word
        text += pattern[done:]
        return (text if _SLOT.match(pattern) else text[0].upper() + text[1:]), slots


def _marked(event: Event, mark: str) -> Event:
    """A mark on a word covers each of its events: an enzyme's Catalysis and the modification."""
    args = (
        replace(arg, value=_marked(arg.value, mark))
        if isinstance(arg.value, Event) and arg.value.trigger.start_char == event.trigger.start_char
        else arg
        for arg in event.args
    )
    return replace(event, args=tuple(args), attributes=((mark, ""),))


def _build(node: ast.expr, slots: dict[str, Mention], built: dict[Event, Event]) -> Event | Mention:
    if isinstance(node, ast.Name):
        return slots[node.id]
    assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    values = [_build(arg, slots, built) for arg in node.args]
    if not values:
        trigger = slots[node.func.id]
        args = tuple(
            Argument(role.rstrip("2"), _build(keyword.value, slots, built), 1 + role.endswith("2"))
            for keyword in node.keywords
            if (role := keyword.arg)
        )
        event = Event(trigger.label, trigger, args)
    else:
        inner = values[-1]
        assert isinstance(inner, Event)
        if node.func.id == "by":
            args = Argument("Cause", values[0]), Argument("Theme", inner)
            event = Event("Catalysis", replace(inner.trigger, label="Catalysis"), args)
        else:
            event = _marked(inner, _MARKS[node.func.id])
    return built.setdefault(event, event)
