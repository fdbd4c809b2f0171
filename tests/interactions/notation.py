"""Documents with known events, written the way events print, so that no test rests on a model."""

import ast
import re

from spacy_bioevent import Argument, Document, Event, Mention
from spacy_bioevent.events import NEGATION, SPECULATION, innermost_first

SHORT = {"Pos": "Positive_regulation", "Neg": "Negative_regulation", "Reg": "Regulation"}
FLAGS = {"negated": NEGATION, "speculated": SPECULATION}


def annotated(text, *events, id="doc", ids=None):
    """`annotated("X binds Y", "Binding(binds, Theme=X, Theme2=Y)")`.

    Words are names or strings; `X[1]` is the second X. `ids` gives identifiers by name.
    """
    entities, known = {}, {}

    def mention(node, label):
        place = node.slice.value if isinstance(node, ast.Subscript) else 0
        node = node.value if isinstance(node, ast.Subscript) else node
        words = node.id if isinstance(node, ast.Name) else node.value
        span = list(re.finditer(re.escape(words), text))[place].span()
        return Mention(words, label, *span, (ids or {}).get(words, ""))

    def value(node, role):
        if isinstance(node, ast.Call):
            return event(node)
        if role in ("Site", "ToLoc"):
            return mention(node, "Entity")
        found = mention(node, "Protein")
        return entities.setdefault(found, found)

    def event(node):
        type_ = SHORT.get(node.func.id, node.func.id)
        args, score = [], 1.0
        for keyword in node.keywords:
            role, number = re.fullmatch(r"(\D+)(\d*)", keyword.arg).groups()
            if role == "score":
                score = keyword.value.value
            else:
                args.append(Argument(role, value(keyword.value, role), int(number or 1)))
        flags = tuple(sorted((FLAGS[flag.id], "") for flag in node.args[1:]))
        found = Event(type_, mention(node.args[0], type_), tuple(args), score, flags)
        return known.setdefault(found, found)

    nested = innermost_first([event(ast.parse(one, mode="eval").body) for one in events])
    return Document(
        id,
        text,
        entities=sorted(entities, key=lambda entity: entity.start_char),
        events=sorted(nested, key=lambda found: found.trigger.start_char),
        sentences=[match.span() for match in re.finditer(r"\S.*?(?:\.(?= |$)|$)", text, re.S)],
    )
