"""Which event types take which arguments, as learned from a corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from itertools import combinations
from typing import Any

from .errors import BioeventError
from .events import Document, Event, Mention

#: What an argument may be, besides an entity of some label: an event, or a detail. A detail is
#: a span, such as a site, that is not given with the entities but is found with its event.
EVENT, DETAIL = "<event>", "<detail>"

# A role that this share of a type's events have is required; the rest are slips of annotation.
_NEARLY_ALL = 0.97

#: Other tools' names for the bundled model's labels, in lower case.
DEFAULT_LABEL_MAP = {
    **dict.fromkeys(("gene", "gene_or_gene_product", "ggp", "geneorgeneproduct"), "Protein"),
    **dict.fromkeys(("familyname", "gene_family"), "Protein_family"),
}


@dataclass(frozen=True)
class Frame:
    """What one event type takes."""

    #: Each (role, kind of value) that occurs.
    slots: frozenset[tuple[str, str]]
    required: frozenset[str]
    #: Each two roles that occur together, in sorted order. A role that repeats is paired with itself.
    pairs: frozenset[tuple[str, str]]
    #: Whether an event may have no argument at all.
    bare: bool


@dataclass
class Schema:
    entity_labels: list[str]
    detail_labels: list[str]
    #: Labels that the event model reads as another label.
    aliases: dict[str, str]
    roles: list[str]
    attributes: list[tuple[str, str]]
    frames: dict[str, Frame]

    @classmethod
    def learn(cls, documents: Iterable[Document], aliases: Mapping[str, str]) -> "Schema":
        given: set[str] = set()
        by_type: dict[str, list[Event]] = defaultdict(list)
        for document in documents:
            given.update(aliases.get(m.label, m.label) for m in document.entities or ())
            for event in document.events:
                by_type[event.type].append(event)
        if not by_type:
            raise BioeventError("the training documents hold no events")
        events = [event for own in by_type.values() for event in own]
        values = [arg.value for event in events for arg in event.args]
        aliases = {label: meaning for label, meaning in aliases.items() if meaning in given}
        details = {v.label for v in values if isinstance(v, Mention)} - given - set(aliases)
        schema = cls(
            entity_labels=sorted(given),
            detail_labels=sorted(details),
            aliases=aliases,
            roles=[
                role for role, _ in Counter(a.role for e in events for a in e.args).most_common()
            ],
            attributes=sorted({attribute for event in events for attribute in event.attributes}),
            frames={},
        )
        schema.frames = {name: schema._frame(by_type[name]) for name in sorted(by_type)}
        return schema

    def _frame(self, events: list[Event]) -> Frame:
        roles = [sorted(arg.role for arg in event.args) for event in events]
        having = Counter(role for own in roles for role in set(own))
        return Frame(
            frozenset((a.role, self.kind_of(a.value)) for event in events for a in event.args),
            frozenset(role for role, n in having.items() if n >= _NEARLY_ALL * len(events)),
            frozenset(pair for own in roles for pair in combinations(own, 2)),
            sum(map(bool, roles)) < _NEARLY_ALL * len(events),
        )

    @property
    def kinds(self) -> list[str]:
        return [EVENT, DETAIL, *self.entity_labels]

    def kind_of(self, value: Mention | Event) -> str:
        if isinstance(value, Event):
            return EVENT
        label = self.aliases.get(value.label, value.label)
        return label if label in self.entity_labels else DETAIL

    @property
    def readings(self) -> dict[str, str]:
        """From each entity label of the corpus to the label that it is read as."""
        return {label: label for label in self.entity_labels} | self.aliases

    def label_lookup(self, label_map: Mapping[str, str]) -> dict[str, str]:
        """From each lower-cased label that this schema can use to the label it is read as."""
        own = self.readings
        mapped = {name.lower(): own[label] for name, label in label_map.items() if label in own}
        return mapped | {name.lower(): label for name, label in own.items()}

    def to_json(self) -> dict[str, Any]:
        fields = asdict(self)
        for frame in fields["frames"].values():
            frame.update({name: sorted(frame[name]) for name in ("slots", "required", "pairs")})
        return fields

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Schema":
        frames = {
            name: Frame(
                frozenset(map(tuple, frame["slots"])),
                frozenset(frame["required"]),
                frozenset(map(tuple, frame["pairs"])),
                frame["bare"],
            )
            for name, frame in fields["frames"].items()
        }
        attributes = [tuple(attribute) for attribute in fields["attributes"]]
        return cls(**{**fields, "frames": frames, "attributes": attributes})
