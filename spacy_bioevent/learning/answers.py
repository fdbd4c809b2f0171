"""Trains the model that answers `Questions`, on gold graphs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np

from ..features.extents import EXTENT, OFFSETS
from ..graph.labels import LabelSet
from ..model.questions import ATTRIBUTE_PRIOR, Questions
from ..sparse.arrays import Bools, Floats
from ..sparse.updates import Updater
from ..sparse.weights import Bag, compact, new_table, score
from .examples import Example

_EPOCHS = 6
_RATE = 0.1

#: Features, the right answers, which of the answers to learn from, and their prior log-odds.
_Lesson = tuple[list[Bag], Bools, Bools, float]


def train_answers(examples: Sequence[Example], labels: LabelSet, bits: int) -> Floats:
    lessons = [lesson for example in examples for lesson in _lessons(example, labels)]
    updater, random = Updater(new_table(bits)), np.random.default_rng(0)
    for _ in range(_EPOCHS):
        for index in random.permutation(len(lessons)):
            bags, answers, asked, prior = lessons[index]
            odds = prior + score(updater.weights, bags, *answers.shape)
            updater.adagrad([(bags, (0.5 + np.tanh(odds / 2) / 2 - answers) * asked)], _RATE)
    return compact(updater.average(), keep=2**bits // 8)


def _lessons(example: Example, labels: LabelSet) -> Iterator[_Lesson]:
    projection = example.projection
    questions = Questions(example.problem.context, projection.labelling(), labels)
    if not len(questions.nodes):
        return
    if len(questions.pairs):
        together = {
            pair for *_, edges in projection.placed for pair in combinations(sorted(edges), 2)
        }
        answers = np.array([[tuple(pair) in together] for pair in questions.pairs.tolist()])
        yield questions.pair_bags(), answers, np.ones_like(answers), 0

    # A part bears an attribute when every event that uses it does.
    users = defaultdict(list)
    placed = {id(event): (node, edges) for event, node, edges in projection.placed}
    for event, node, edges in projection.placed:
        inner = dict(placed[id(arg.value)] for arg in event.args if id(arg.value) in placed)
        users[node, -1, -1].append(event)
        for edge in edges:
            for below in (-1, *inner.get(example.problem.graph.targets[edge], ())):
                users[node, edge, below].append(event)
    if attributes := labels.schema.attributes:
        answers = np.array(
            [
                [
                    bool(users[key]) and all(mark in e.attributes for e in users[key])
                    for mark in attributes
                ]
                for key in questions.attribute_keys
            ]
        )
        yield questions.attribute_bags(), answers, np.ones_like(answers), ATTRIBUTE_PRIOR

    extents = np.array(
        [(r.start, r.stop) for r in map(projection.extents.__getitem__, questions.nodes.tolist())]
    )
    places = example.problem.graph.tokens[questions.nodes, None] + OFFSETS
    inside = ((places >= extents[:, :1]) & (places < extents[:, 1:])).reshape(-1, EXTENT)
    # A token is asked about only once the span has reached the one before it.
    asked = np.ones_like(inside)
    asked[:, 1:] = inside[:, :-1]
    yield questions.extent_bags()[0], inside.reshape(-1, 1), asked.reshape(-1, 1), 0
