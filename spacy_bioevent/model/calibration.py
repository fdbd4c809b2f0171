"""The probability that a whole event is right, from the margins of its parts."""

from dataclasses import dataclass

import numpy as np

from ..graph.assembly import Draft
from ..schema import EVENT
from ..sparse.arrays import Floats
from .finishing import Finisher

#: What `describe` measures, before one column for each event type.
MEASURES = """
    bias gain label label_margin weakest_edge mean_edge rival_edge weakest_pair siblings
    several nested inner_gain inner_edge inner_label predicted_entities
""".split()
_NONE = 6.0  # The margin of a decision that did not have to be made.


@dataclass
class Calibration:
    """A logistic model. With no `weights`, scores follow the decoder's margins uncalibrated."""

    weights: list[float] | None = None
    #: Events below this are dropped unless the user asks otherwise.
    threshold: float = 0.0
    #: Added to every label's score before decoding, so that more events are there to be judged.
    boost: float = 0.0

    def __call__(self, measures: Floats) -> Floats:
        odds = measures @ self.weights if self.weights else measures[:, MEASURES.index("gain")]
        # Rounding hides the last bits, in which matrix products vary with their batch.
        return (1 / (1 + np.exp(-odds))).round(4)


def describe(drafts: list[Draft], finisher: Finisher) -> Floats:
    """A row of `MEASURES` for each draft."""
    nodes = _describe_nodes(finisher)
    graph, schema = finisher.problem.graph, finisher.labels.schema
    tokens = finisher.problem.analysis.tokens
    predicted = np.array([document.entities_predicted for document in finisher.documents])
    guessed = predicted[tokens.documents[tokens.sentences[graph.tokens]]] & (graph.mentions >= 0)
    weakest_pairs: dict[int, float] = {}
    for ends, odds in finisher.pair_scores.items():
        for edge in ends:
            weakest_pairs[edge] = min(abs(odds), weakest_pairs.get(edge, _NONE))
    siblings = np.bincount([draft.node for draft in drafts]).tolist()
    lows: dict[Draft, tuple[float, float, float, int]] = {}
    rows = []
    for draft in drafts:
        label, label_margin, rival = nodes[draft.node]
        margins = [edge.margin for edge in draft.edges] or [0.0]
        total, weakest = sum(margins), min(margins)
        pair = min([weakest_pairs.get(edge.number, _NONE) for edge in draft.edges], default=_NONE)
        n_guessed = sum([guessed.item(e.target) for e in draft.edges if e.kind != EVENT])
        inner = _NONE, _NONE, _NONE
        if draft.depth > 1:
            *below, counts = zip(
                *(lows[v] for _, v in draft.args if isinstance(v, Draft)), strict=True
            )
            inner, n_guessed = (
                (min(below[0]), min(below[1]), min(below[2])),
                n_guessed + sum(counts),
            )
        gain = label + total
        lows[draft] = min(gain, inner[0]), min(weakest, inner[1]), min(label, inner[2]), n_guessed
        rows.append(
            (
                *(1, gain, label, label_margin, weakest, total / len(margins), rival, pair),
                *(
                    siblings[draft.node] - 1,
                    len(draft.args) > 1,
                    draft.depth - 1,
                    *inner,
                    n_guessed,
                ),
            )
        )
    numbers = {name: number for number, name in enumerate(schema.frames)}
    types = np.eye(len(numbers))[[numbers[draft.type] for draft in drafts]]
    return np.concatenate((np.arcsinh(rows), types), axis=1)


def _describe_nodes(finisher: Finisher) -> dict[int, list[float]]:
    """Each trigger's score, its lead over other labels, and the best edge that it went without."""
    graph, (labels, roles, _) = finisher.problem.graph, finisher.labelling
    triggers = finisher.questions.triggers
    rows, own = finisher.scores.nodes[triggers], (np.arange(len(triggers)), labels[triggers])
    chosen = rows[own]
    rows[own], rows[:, 0] = -np.inf, -_NONE
    unused = ((roles == 0) & (labels[graph.sources] > 0)).nonzero()[0]
    sources = graph.sources[unused]
    permitted = finisher.labels.permits[labels[sources], graph.kinds[graph.targets[unused]]]
    rivals = np.full(len(labels), -_NONE)
    np.maximum.at(
        rivals, sources, np.where(permitted, finisher.scores.edges[unused], -_NONE).max(axis=1)
    )
    table = np.array((chosen, chosen - rows.max(axis=1), rivals[triggers])).T
    return dict(zip(triggers.tolist(), table.tolist(), strict=True))
