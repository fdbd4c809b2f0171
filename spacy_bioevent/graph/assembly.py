"""A labelled graph back to events, repairing what the decoder left inconsistent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from math import prod
from typing import Literal, NamedTuple

from ..limits import MAX_EVENTS, MAX_NESTING
from ..schema import EVENT, Frame
from .labels import LabelSet

CyclePolicy = Literal["weakest", "drop"]


class Edge(NamedTuple):
    """A chosen edge."""

    number: int
    source: int
    target: int
    role: str
    #: One of `Schema.kinds`.
    kind: str
    margin: float


@dataclass(slots=True, eq=False)
class Draft:
    """An event in terms of nodes. An argument's value is a Draft or the node of a mention."""

    node: int
    type: str
    edges: tuple[Edge, ...]
    args: list[tuple[str, "Draft | int"]]
    depth: int
    #: How many events it holds when written out in full.
    size: int


class TooManyEvents(Exception):
    """A sentence's graph unfolds past a limit."""


class Assembler:
    """Builds the events of one batch. `partners` holds the edge pairs that may share an event."""

    def __init__(
        self, labels: LabelSet, partners: set[tuple[int, int]], cycles: CyclePolicy = "weakest"
    ) -> None:
        self.labels, self.partners, self.cycles = labels, partners, cycles

    def sentence(self, nodes: Mapping[int, int], edges: list[Edge]) -> list[Draft]:
        """Drafts for the labelled triggers `nodes`, each after the drafts inside it."""
        outgoing = {node: list(own) for node, own in groupby(edges, lambda edge: edge.source)}
        while True:
            order, cycle = _arguments_first(nodes, outgoing)
            if not cycle:
                break
            if self.cycles == "drop":
                return []
            weakest = min(cycle, key=lambda edge: edge.margin)
            outgoing[weakest.source].remove(weakest)
        drafts: list[Draft] = []
        referents: dict[int, list[Draft]] = {}
        for node in order:
            label = self.labels.labels[nodes[node]]
            own = [e for e in outgoing.get(node, ()) if e.kind != EVENT or referents.get(e.target)]
            parts: dict[int, list[Draft]] = {}
            for part in reversed(range(len(label.types))):
                link = (label.link, parts[1]) if label.link and part == 0 else None
                parts[part] = self._drafts(node, label.types[part], own, referents, link)
                drafts += parts[part]
            entries = self.labels.composites.get(label, (0,))
            referents[node] = [draft for part in entries for draft in parts[part]]
            if len(drafts) > MAX_EVENTS:
                raise TooManyEvents
        return drafts

    def _drafts(
        self,
        node: int,
        type: str,
        edges: list[Edge],
        referents: Mapping[int, list[Draft]],
        link: tuple[str, list[Draft]] | None,
    ) -> list[Draft]:
        frame = self.labels.schema.frames[type]
        linked = [link[0]] if link else []
        usable = [e for e in edges if (e.role, e.kind) in frame.slots and e.role not in linked]
        drafts: list[Draft] = []
        for group in self._groups(usable, frame):
            roles = linked + [edge.role for edge in group]
            if not frame.required.issubset(roles) or not (roles or frame.bare):
                continue
            choices: list[Sequence[Draft | int]] = [link[1]] if link else []
            choices += [referents[e.target] if e.kind == EVENT else [e.target] for e in group]
            if len(drafts) + prod(map(len, choices)) > MAX_EVENTS:
                raise TooManyEvents
            for values in product(*choices):
                inner = [value for value in values if isinstance(value, Draft)]
                depth = 1 + max([draft.depth for draft in inner], default=0)
                size = 1 + sum([draft.size for draft in inner])
                if depth > MAX_NESTING or size > MAX_EVENTS:
                    raise TooManyEvents
                args = list(zip(roles, values, strict=True))
                drafts.append(Draft(node, type, group, args, depth, size))
        return drafts

    def _groups(self, edges: list[Edge], frame: Frame) -> list[tuple[Edge, ...]]:
        """The largest sets of edges in which every two may share an event."""
        if len(edges) < 2:
            return [tuple(edges)]
        groups: list[frozenset[Edge]] = [frozenset()]
        for index, edge in enumerate(edges):
            friends = {
                other
                for other in edges[:index]
                if (other.number, edge.number) in self.partners
                and (min(other.role, edge.role), max(other.role, edge.role)) in frame.pairs
            }
            joinable = {group & friends for group in groups}
            groups = [group for group in groups if not group <= friends]
            groups += [g | {edge} for g in joinable if not any(g < other for other in joinable)]
            if len(groups) > MAX_EVENTS:
                raise TooManyEvents
        return sorted(tuple(sorted(group)) for group in groups)


def _arguments_first(
    nodes: Mapping[int, int], outgoing: Mapping[int, list[Edge]]
) -> tuple[list[int], list[Edge]]:
    """The nodes, each after those that it points to; or else the edges of a cycle."""
    done: dict[int, None] = {}
    for node in nodes:
        if node not in done and (cycle := _visit(node, nodes, outgoing, done, [])):
            return [], cycle
    return list(done), []


def _visit(
    node: int,
    nodes: Mapping[int, int],
    outgoing: Mapping[int, list[Edge]],
    done: dict[int, None],
    path: list[Edge],
) -> list[Edge]:
    for edge in outgoing.get(node, ()):
        if edge.target in nodes and edge.target not in done:
            longer = [*path, edge]
            for index, earlier in enumerate(longer):
                if earlier.source == edge.target:
                    return longer[index:]
            if cycle := _visit(edge.target, nodes, outgoing, done, longer):
                return cycle
    done[node] = None
    return []
