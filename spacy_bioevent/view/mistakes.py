"""A page of misses and false alarms in their sentences, by cause. It holds no script."""

from collections.abc import Sequence
from html import escape

from ..evaluation.causes import CAUSES, FALSE_ALARM, MISS, Mistake, count_causes, mentions_in

#: Characters shown on each side of a mention, so that a run-on sentence cannot swell the page.
_CONTEXT = 300
_RIVALS_SHOWN = 5
_STYLE = """
body { max-width: 60em; margin: 2em auto; padding: 0 1em; color: #1c2430;
  font: 15px/1.5 system-ui, Helvetica, Arial, sans-serif; overflow-wrap: anywhere; }
table { border-collapse: collapse; overflow-wrap: normal; }
th, td { padding: 4px 14px 4px 0; border-bottom: 1px solid #dfe3ea; text-align: left; }
.count { text-align: right; }
summary { cursor: pointer; font-weight: 600; margin: 0.6em 0; }
article { margin: 0 0 1em; padding-left: 1em; border-left: 3px solid #dfe3ea; }
article p { margin: 0.2em 0; }
small { color: #5d6878; }
mark { background: #fdf0c8; }
mark.trigger { background: #cfe5fa; font-weight: 600; }
"""


def mistakes_page(mistakes: Sequence[Mistake], title: str = "Mistakes") -> str:
    counts = count_causes(mistakes)
    rows = "".join(
        f'<tr><td><a href="#cause-{number}">{cause}</a><td class="count">{kinds[MISS]}'
        f'<td class="count">{kinds[FALSE_ALARM]}<td>{CAUSES[cause]}'
        for number, (cause, kinds) in enumerate(counts.items())
    )
    sections = "".join(
        f'<h2 id="cause-{number}">{cause.capitalize()}</h2>'
        + _group("Misses", [m for m in mistakes if (m.cause, m.kind) == (cause, MISS)])
        + _group("False alarms", [m for m in mistakes if (m.cause, m.kind) == (cause, FALSE_ALARM)])
        for number, cause in enumerate(counts)
    )
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style><h1>{escape(title)}</h1>"
        f"<table><tr><th>Cause<th>Misses<th>False alarms<th>Meaning{rows}</table>"
        f"{sections}</html>\n"
    )


def _group(heading: str, mistakes: list[Mistake]) -> str:
    if not mistakes:
        return ""
    cards = "\n".join(map(_card, mistakes))
    return f"<details><summary>{heading} ({len(mistakes)})</summary>{cards}</details>"


def _card(mistake: Mistake) -> str:
    own, other = ("Gold", "Answer") if mistake.kind == MISS else ("Answer", "Gold")
    lines = [(own, str(mistake.event))]
    lines += [(other, str(event)) for event in mistake.instead[:_RIVALS_SHOWN]]
    if len(mistake.instead) > _RIVALS_SHOWN:
        lines.append((other, f"and {len(mistake.instead) - _RIVALS_SHOWN} more"))
    events = "".join(
        f"<p><small>{side}</small> <code>{escape(line)}</code>" for side, line in lines
    )
    source = f"<small>{escape(mistake.document.id)}</small>"
    return f"<article>{source}<p>{_marked_sentence(mistake)}{events}</article>"


def _marked_sentence(mistake: Mistake) -> str:
    text, at, parts = mistake.document.text, mistake.start_char, []
    for mention in sorted(mentions_in(mistake.event), key=lambda m: (m.start_char, -m.end_char)):
        if mention.end_char > at:
            start = max(mention.start_char, at)
            kind = ' class="trigger"' if mention == mistake.event.trigger else ""
            parts.append(_between(text, at, start))
            parts.append(f"<mark{kind}>{escape(text[start : mention.end_char])}</mark>")
            at = mention.end_char
    return "".join(parts) + _between(text, at, mistake.end_char)


def _between(text: str, start: int, end: int) -> str:
    if end - start <= 2 * _CONTEXT:
        return escape(text[start:end])
    return escape(f"{text[start : start + _CONTEXT]} … {text[end - _CONTEXT : end]}")
