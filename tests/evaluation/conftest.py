import re

import pytest

from spacy_bioevent.formats.standoff import parse_document

TEXT = "IL-4 (BSF1) strongly inhibits the binding of p50 to the p65 tail. So does TNF."
PROTEINS = ("IL-4", "BSF1", "p50", "p65", "TNF")


def standoff_files(*events, proteins=PROTEINS, more=""):
    """Writes "Binding:binding Theme:p50" as standoff. A "_" in the words stands for a space."""
    ids, lines = {}, {".a1": "", ".a2": ""}

    def define(words, label, suffix):
        words = words.replace("_", " ")
        if (words, label) not in ids:
            start, ids[words, label] = TEXT.index(words), f"T{len(ids) + 1}"
            lines[suffix] += f"{ids[words, label]}\t{label} {start} {start + len(words)}\t{words}\n"
        return ids[words, label]

    given = {words: define(words, "Protein", ".a1") for words in proteins}
    for number, event in enumerate(events, 1):
        (kind, trigger), *args = (pair.split(":") for pair in event.split())
        pairs = [f"{kind}:{define(trigger, kind, '.a2')}"]
        for role, value in args:
            ref = value if re.fullmatch(r"E\d", value) else given.get(value)
            pairs.append(f"{role}:{ref or define(value, 'Entity', '.a2')}")
        lines[".a2"] += f"E{number}\t{' '.join(pairs)}\n"
    return {".txt": TEXT, ".a1": lines[".a1"], ".a2": lines[".a2"] + more}


@pytest.fixture
def files():
    return standoff_files


@pytest.fixture
def annotate():
    return lambda *events, **options: parse_document("d", standoff_files(*events, **options))
