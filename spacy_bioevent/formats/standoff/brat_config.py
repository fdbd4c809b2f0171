"""brat's `annotation.conf`, without which it shows events as errors and cannot edit them."""

from dataclasses import dataclass, field

from ...events import Document, Event, innermost_first
from .writing import one_word


@dataclass
class BratConfig:
    """Gathers the types that documents use. `str(config)` is the file."""

    entities: set[str] = field(default_factory=set)
    events: set[str] = field(default_factory=set)
    #: (event type, role, what fills it)
    arguments: set[tuple[str, str, str]] = field(default_factory=set)
    attributes: set[tuple[str, str]] = field(default_factory=set)

    def add(self, document: Document) -> None:
        self.entities.update(entity.label for entity in document.entities or ())
        for event in innermost_first(document.events):
            self.events.add(event.type)
            self.attributes.update(event.attributes)
            for arg in event.args:
                if isinstance(arg.value, Event):
                    self.arguments.add((event.type, arg.role, "<EVENT>"))
                else:
                    self.arguments.add((event.type, arg.role, arg.value.label))
                    self.entities.add(arg.value.label)

    def __str__(self) -> str:
        lines = [
            "[entities]",
            *sorted(map(one_word, self.entities)),
            "\n[relations]",
            "Equiv\tArg1:<ENTITY>, Arg2:<ENTITY>, <REL-TYPE>:symmetric-transitive",
            "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
            "\n[events]",
            *map(self._event_line, sorted(self.events)),
            "\n[attributes]",
            *map(self._attribute_line, sorted({name for name, _ in self.attributes})),
        ]
        return "\n".join(lines) + "\n"

    def _event_line(self, event_type: str) -> str:
        fillers: dict[str, list[str]] = {}
        for _, role, filler in sorted(arg for arg in self.arguments if arg[0] == event_type):
            fillers.setdefault(one_word(role), []).append(one_word(filler))
        # Any number of each role: the annotator is here to correct what the model gave.
        roles = ", ".join(f"{role}*:{'|'.join(kinds)}" for role, kinds in fillers.items())
        return f"{one_word(event_type)}\t{roles}".rstrip()

    def _attribute_line(self, attribute: str) -> str:
        values = sorted(one_word(v) for name, v in self.attributes if name == attribute and v)
        choice = f", Value:{'|'.join(values)}" if values else ""
        return f"{one_word(attribute)}\tArg:<EVENT>{choice}"
