"""A text's events as a graph: a node for each event and mention, and an edge for each argument."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from .events import Event, Mention

if TYPE_CHECKING:
    import networkx


class Edge(NamedTuple):
    #: Places in `EventGraph.nodes`.
    source: int
    target: int
    role: str


@dataclass
class EventGraph:
    #: The events, in the order given, then the mentions that are their arguments.
    nodes: list[Event | Mention]
    edges: list[Edge]

    @classmethod
    def of(cls, events: Sequence[Event]) -> EventGraph:
        nodes: list[Event | Mention] = list(events)
        numbers = {id(event): number for number, event in enumerate(events)}
        edges = []
        for source, event in enumerate(events):
            for arg in event.args:
                if numbers.setdefault(id(arg.value), len(nodes)) == len(nodes):
                    nodes.append(arg.value)
                edges.append(Edge(source, numbers[id(arg.value)], arg.role))
        return cls(nodes, edges)

    def to_networkx(self) -> networkx.MultiDiGraph:
        """Attributes are plain values, so the graph can be saved as GraphML."""
        import networkx

        graph = networkx.MultiDiGraph()
        for number, node in enumerate(self.nodes):
            span = node.trigger if isinstance(node, Event) else node
            graph.add_node(
                number, label=span.label, text=span.text, start=span.start_char, end=span.end_char
            )
            if isinstance(node, Event):
                marks = {"negated": node.negated, "speculated": node.speculated}
                graph.nodes[number].update(kind="event", score=node.score, **marks)
            else:
                graph.nodes[number].update(kind="mention", kb_id=node.kb_id)
        graph.add_edges_from(
            (source, target, {"role": role}) for source, target, role in self.edges
        )
        return graph
