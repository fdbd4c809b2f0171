"""A decoded graph to `Event`s: grouped, marked, scored and placed in their texts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from ..analysis.lexemes import Column
from ..decoding.decoder import Scores
from ..events import Argument, Document, Event, Mention
from ..graph.assembly import Assembler, CyclePolicy, Draft, Edge, TooManyEvents
from ..graph.candidates import Labelling
from ..graph.labels import DETAIL_NODE, LabelSet
from ..limits import MAX_EVENTS, MAX_NESTING
from ..sparse.arrays import Floats
from .problem import Problem
from .questions import Questions
from .replies import Attributes, extents, pair_odds


class Finisher:
    """Holds one batch on its way from a labelling to drafts, and from drafts to events."""

    def __init__(
        self,
        documents: Sequence[Document],
        problem: Problem,
        scores: Scores,
        labelling: Labelling,
        labels: LabelSet,
        weights: Floats,
    ) -> None:
        self.documents, self.problem, self.labels = documents, problem, labels
        graph, tokens = problem.graph, problem.analysis.tokens
        self.scores, self.weights = scores, weights
        self.labelling = labelling = _repaired(labelling, problem, labels)
        self.questions = Questions(problem.context, labelling, labels)
        self._sentences = tokens.sentences[graph.tokens]
        self._owners = tokens.documents[self._sentences].tolist()
        #: The log-odds that two edges share an event.
        self.pair_scores = pair_odds(self.questions, weights, problem.bonds)

    def drafts(self, cycles: CyclePolicy) -> list[Draft]:
        """The batch's events, each after those inside it."""
        partners = {pair for pair, odds in self.pair_scores.items() if odds > 0}
        assembler = Assembler(self.labels, partners, cycles)
        sentences = self._sentences.tolist()
        edges = {
            key: list(own) for key, own in groupby(self._edges(), lambda e: sentences[e.source])
        }
        chosen = self.labelling.nodes.tolist()
        drafts = []
        for sentence, nodes in groupby(self.questions.triggers.tolist(), sentences.__getitem__):
            try:
                drafts += assembler.sentence({n: chosen[n] for n in nodes}, edges.get(sentence, []))
            except TooManyEvents:
                self._refuse(sentence)
        return drafts

    def _refuse(self, sentence: int) -> None:
        tokens = self.problem.analysis.tokens
        owner = tokens.documents[sentence]
        start = tokens.table[tokens.bounds[sentence], Column.start] - tokens.offsets[owner]
        self.documents[owner].notices.append(
            f"the sentence at character {start} gives over {MAX_EVENTS} events, or nests them over "
            f"{MAX_NESTING} deep; its events were left out"
        )

    def _edges(self) -> list[Edge]:
        graph, numbers = self.problem.graph, self.questions.edges
        roles, rows = self.labelling.edges[numbers], self.scores.edges[numbers]
        own = np.arange(len(numbers)), roles
        margins = rows[own]
        rows[own] = -np.inf
        margins -= rows.max(axis=1)
        targets, kinds = graph.targets[numbers], self.labels.schema.kinds
        table = np.array((numbers, graph.sources[numbers], targets, roles, graph.kinds[targets]))
        return [
            Edge(number, source, target, self.labels.roles[role], kinds[kind], margin)
            for (number, source, target, role, kind), margin in zip(
                table.T.tolist(), margins.tolist(), strict=True
            )
        ]

    def events(
        self, drafts: list[Draft], probabilities: list[float], floor: float
    ) -> list[Event | None]:
        """Add to each document its events that reach `floor`, and return them, draft by draft.

        An event is never more probable than one inside it, so a kept event keeps its arguments.
        """
        spans, marks = self._spans(), Attributes(self.questions, self.weights)
        graph, mentions = self.problem.graph, self.problem.analysis.mentions
        entities = graph.mentions.tolist()
        built: dict[Draft, Event | None] = {}

        def value_of(value: Draft | int) -> Event | Mention | None:
            if isinstance(value, Draft):
                return built[value]
            return spans[value] if entities[value] < 0 else mentions[entities[value]]

        for draft, probability in zip(drafts, probabilities, strict=True):
            built[draft] = None
            args = [Argument(role, v) for role, value in draft.args if (v := value_of(value))]
            if probability < floor or len(args) < len(draft.args):
                continue
            for arg in args:
                if isinstance(arg.value, Event) and arg.value.score < probability:
                    probability = arg.value.score
            trigger = spans[draft.node]
            if trigger.label != draft.type:
                trigger = replace(trigger, label=draft.type)
            attributes = marks.of(draft)
            event = Event(draft.type, trigger, self._arranged(args), probability, attributes)
            self.documents[self._owners[draft.node]].events.append(event)
            built[draft] = event
        return list(built.values())

    def _arranged(self, args: list[Argument]) -> tuple[Argument, ...]:
        """Number the arguments of a repeated role, and tie each detail to the nearest of them."""
        if len(args) < 2:
            return tuple(args)
        args.sort(key=lambda arg: _start(arg.value))
        counts: Counter[str] = Counter()
        details = self.labels.schema.detail_labels
        main = [a for a in args if isinstance(a.value, Event) or a.value.label not in details]
        for arg in main:
            counts[arg.role] += 1
            arg.number = counts[arg.role]
        repeated, taken = [arg for arg in main if counts[arg.role] > 1], set()
        for arg in args:
            if not counts[arg.role]:
                nearest = sorted(repeated, key=lambda a: abs(_start(a.value) - _start(arg.value)))
                numbers = [*(a.number for a in nearest), *range(1, len(args) + 1)]
                arg.number = next(n for n in numbers if (arg.role, n) not in taken)
                taken.add((arg.role, arg.number))
        return tuple(args)

    def _spans(self) -> dict[int, Mention]:
        nodes, spans = self.questions.nodes, {}
        table = np.array(
            (nodes, self.labelling.nodes[nodes], *extents(self.questions, self.weights))
        )
        for node, label, start, end in table.T.tolist():
            text = self.documents[self._owners[node]].text[start:end]
            spans[node] = Mention(text, self.labels.labels[label].types[-1], start, end)
        return spans


def _start(value: Event | Mention) -> int:
    return (value.trigger if isinstance(value, Event) else value).start_char


def _repaired(labelling: Labelling, problem: Problem, labels: LabelSet) -> Labelling:
    """Clear the edges that their source does not permit, or that lead to an unlabelled word."""
    graph, (nodes, edges, _) = problem.graph, labelling
    kinds = graph.kinds[graph.targets]
    sound = (kinds > DETAIL_NODE) | (nodes[graph.targets] > 0)
    return labelling._replace(
        edges=edges * (sound & labels.permits[nodes[graph.sources], kinds, edges])
    )
