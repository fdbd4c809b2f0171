"""Brings GE13 and ID to the conventions of GE09, so that the three can train one model."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ..events import Argument, Document, Event, innermost_first

GE_TYPES = """
    Gene_expression Transcription Protein_catabolism Phosphorylation Localization Binding
    Regulation Positive_regulation Negative_regulation
""".split()
#: ID's groups of proteins become families; its chemicals and organisms go.
LABELS = {
    "Protein": "Protein",
    "Two-component-system": "Protein_family",
    "Regulon-operon": "Protein_family",
    "Entity": "Entity",
}


def restrict(document: Document, types: Collection[str], labels: Mapping[str, str]) -> Document:
    """The document with other types and labels gone, and the events that were about them."""
    kept: dict[int, Event] = {}

    def convert(arg: Argument) -> Argument | None:
        if isinstance(arg.value, Event):
            return replace(arg, value=kept[id(arg.value)]) if id(arg.value) in kept else None
        label = labels.get(arg.value.label)
        return replace(arg, value=replace(arg.value, label=label)) if label else None

    for event in innermost_first(document.events):
        args = [arg for arg in map(convert, event.args) if arg]
        if not event.type.lower().endswith("regulation"):
            args = [arg for arg in args if arg.role != "Cause"]
        if event.type in types and any(arg.role == "Theme" for arg in args):
            kept[id(event)] = replace(event, args=tuple(args))
    return replace(
        document,
        entities=[
            replace(m, label=labels[m.label]) for m in document.entities or () if m.label in labels
        ],
        events=[kept[id(event)] for event in document.events if id(event) in kept],
        equivalents=[
            tuple(replace(m, label=labels[m.label]) for m in group)
            for group in document.equivalents
            if all(m.label in labels for m in group)
        ],
    )
