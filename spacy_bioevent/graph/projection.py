"""Events to the graph that expresses them, with a count of what it cannot."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..analysis.masking import Analysis
from ..events import Argument, Document, Event, innermost_first
from ..schema import DETAIL
from ..sparse.arrays import Bools, Ints
from .anchors import Anchors, Place, place_of
from .bonds import Bonds
from .candidates import Candidates, Labelling
from .labels import DETAIL_NODE, TRIGGER, Label, LabelSet
from .lexicon import Lexicon


class PlacedEvent(NamedTuple):
    event: Event
    node: int
    edges: list[int]


class Projection:
    def __init__(
        self,
        documents: Sequence[Document],
        analysis: Analysis,
        candidates: Candidates,
        labels: LabelSet,
    ) -> None:
        self.candidates, self.labels = candidates, labels
        self.anchors = Anchors(documents, analysis.tokens, labels.schema)
        self.nodes = np.zeros(len(candidates.tokens), np.int64)
        self.edges = np.zeros(len(candidates.targets), np.int64)
        self.placed: list[PlacedEvent] = []
        #: The tokens of the annotated span at each labelled node.
        self.extents: dict[int, range] = {}
        #: Why each event that the graph does not hold whole is incomplete, by the event's `id`.
        self.losses: dict[int, str] = {}
        self._unplaced: set[int] = set()
        self._sentences = analysis.tokens.sentences[candidates.tokens]
        self._node_of_event: dict[int, int] = {}
        self._words: dict[tuple[int, int], int] = {}
        self._entities: dict[Place, int] = {}
        owners = analysis.tokens.documents[self._sentences]
        table = np.array((candidates.tokens, candidates.kinds, candidates.mentions, owners))
        for node, (token, kind, mention, owner) in enumerate(table.T.tolist()):
            if mention < 0:
                self._words[token, kind] = node
            else:
                self._entities[place_of(owner, analysis.mentions[mention])] = node
        for index, document in enumerate(documents):
            self._project(index, document)

    def labelling(self, bonds: Bonds | None = None) -> Labelling:
        if bonds is None:
            return Labelling(self.nodes, self.edges)
        targets = self.candidates.targets
        bound = {
            pair
            for _, _, edges in self.placed
            for pair in combinations(
                sorted(targets[e] for e in edges if self.edges[e] == bonds.role), 2
            )
        }
        chosen = [tuple(pair) in bound for pair in bonds.pairs.tolist()]
        return Labelling(self.nodes, self.edges, np.array(chosen, np.int64))

    def undecided(self, lexicon: Lexicon, annotated: frozenset[str]) -> Bools:
        """For each node, the labels besides its own that its corpus is no evidence against.

        They add only types that the corpus does not annotate and that the word is known to trigger.
        """
        names = lexicon.names
        members = np.array(
            [[name in label.types for name in names] for label in self.labels.labels]
        )
        inside = np.array([name in annotated for name in names])
        agree = (members[self.nodes, None][:, :, inside] == members[:, inside]).all(axis=2)
        known = lexicon.reliability[self.candidates.entries][:, ~inside] > 0
        free = agree & (known @ members[:, ~inside].T)
        # An event whose argument is out of reach still tells that its word is a trigger.
        free[[node for node in self._unplaced if not self.nodes[node]]] = True
        free[np.arange(len(free)), self.nodes] = False
        return free & self.labels.fits[self.candidates.kinds]

    def _word(self, place: Place, kind: int) -> int:
        node = self._words.get((self.anchors.heads.get(place, -1), kind), -1)
        if node >= 0:
            self.extents[node] = self.anchors.extents[place]
        return node

    def _project(self, index: int, document: Document) -> None:
        events = innermost_first(document.events)
        by_node: dict[int, list[Event]] = defaultdict(list)
        for event in events:
            node = self._word(place_of(index, event.trigger), TRIGGER)
            if node < 0 or event.type not in self.labels.schema.frames:
                self.losses[id(event)] = "its trigger is not a candidate"
            elif self._complete_enough(index, event, node):
                self._node_of_event[id(event)] = node
                by_node[node].append(event)
            else:
                self._unplaced.add(node)
        for node, own in by_node.items():
            self.nodes[node] = self.labels.nearest(Label.of(own))
        for event in events:
            if (node := self._node_of_event.get(id(event), -1)) >= 0:
                self._label_edges(index, event, node)

    def _target(self, index: int, arg: Argument) -> int:
        if isinstance(arg.value, Event):
            return self._node_of_event.get(id(arg.value), -1)
        if self.labels.schema.kind_of(arg.value) == DETAIL:
            return self._word(place_of(index, arg.value), DETAIL_NODE)
        return self._entities.get(place_of(index, arg.value), -1)

    def _complete_enough(self, index: int, event: Event, node: int) -> bool:
        reached = set()
        for arg in event.args:
            target = self._target(index, arg)
            if target == node or (target >= 0 and self.candidates.edge(node, target) >= 0):
                reached.add(arg.role)
                if isinstance(arg.value, Event) and id(arg.value) in self.losses:
                    self.losses.setdefault(id(event), "an event inside it is incomplete")
            elif target >= 0:
                near = self._sentences[target] == self._sentences[node]
                reason = "too far away" if near else "in another sentence"
                self.losses[id(event)] = f"an argument is {reason}"
            elif isinstance(arg.value, Event):
                self.losses[id(event)] = "an event inside it is incomplete"
            else:
                self.losses[id(event)] = "an argument is not a candidate"
        frame = self.labels.schema.frames[event.type]
        enough = frame.required <= reached and bool(reached or frame.bare)
        if not enough:
            self.losses.setdefault(id(event), "it lacks a role that its type requires")
        return enough

    def _label_edges(self, index: int, event: Event, node: int) -> None:
        label = self.labels.labels[self.nodes[node]]
        if event.type not in label.types:
            self.losses.setdefault(id(event), "its word triggers a rare set of types")
            return
        edges = []
        for arg in event.args:
            target = self._target(index, arg)
            edge = self.candidates.edge(node, target)
            if target == node and label.link != arg.role:
                self.losses.setdefault(id(event), "its word triggers a rare set of types")
            if edge < 0 or arg.role not in self.labels.roles:
                continue
            role, kind = self.labels.roles.index(arg.role), self.candidates.kinds[target]
            if self.edges[edge] not in (0, role):
                self.losses.setdefault(id(event), "one argument has two roles")
            elif self.labels.permits[self.nodes[node], kind, role]:
                self.edges[edge] = role
                edges.append(edge)
                if kind == DETAIL_NODE and not isinstance(arg.value, Event):
                    self.nodes[target] = self.labels.nearest(Label((arg.value.label,)))
        self.placed.append(PlacedEvent(event, node, edges))


def undecided_edges(free: Bools, nodes: Ints, candidates: Candidates, labels: LabelSet) -> Bools:
    """For each edge, the roles that only an undecided label at one of its ends would allow."""
    sources, targets = candidates.sources, candidates.targets
    kinds = candidates.kinds[targets]
    by_free = (free @ labels.permits.reshape(len(labels.labels), -1)).reshape(
        len(free), *labels.permits.shape[1:]
    )[sources, kinds]
    by_own = labels.permits[nodes[sources], kinds]
    open_target = free[targets].any(axis=1) & (nodes[targets] == 0)
    return (by_free & ~by_own) | (by_own & open_target[:, None])
