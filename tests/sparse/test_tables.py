import numpy as np
import pytest

from spacy_bioevent.sparse.templates import Templates
from spacy_bioevent.sparse.updates import Updater
from spacy_bioevent.sparse.weights import MAX_WIDTH, Bag, compact, new_table, score


def random_bag(random, n_items):
    keys = random.integers(0, 2**32, (12, 5), dtype=np.uint32)
    return Bag(keys, random.integers(0, n_items, 12), random.random(12, np.float32))


@pytest.mark.parametrize("width", [1, 3, 4, 9, MAX_WIDTH])
def test_a_score_is_the_sum_of_its_features_weights(width):
    random = np.random.default_rng(width)
    weights, bag = random.random(len(new_table(10)), np.float32), random_bag(random, 4)
    expected = np.zeros((4, width))
    for keys, owner, value in zip(*bag, strict=True):
        expected[owner] += value * sum(weights[key % 1024 :][:width] for key in keys)
    np.testing.assert_allclose(score(weights, [bag], 4, width), expected, rtol=1e-5)


def test_the_average_is_the_mean_of_the_weights_after_each_step():
    random, updater, history = np.random.default_rng(0), Updater(new_table(10)), []
    for _ in range(20):
        updater.adagrad([([random_bag(random, 4)], random.normal(size=(4, 3)))], rate=0.1)
        history.append(updater.weights.copy())
    np.testing.assert_allclose(updater.average(), np.mean(history, axis=0), atol=1e-5)


def test_a_passive_aggressive_step_removes_exactly_the_loss():
    random, updater = np.random.default_rng(0), Updater(new_table(10))
    bags, gradient = [random_bag(random, 4)], random.integers(-1, 2, (4, 3)).astype(np.float32)
    updater.passive_aggressive([(bags, gradient)], loss=2.5)
    assert (score(updater.weights, bags, 4, 3) * gradient).sum() == pytest.approx(-2.5, rel=1e-4)


def test_compacting_keeps_the_largest_weights_nearly_as_they_were():
    weights = np.float32([0.01, -3.3, 0.2, 1.7])
    np.testing.assert_allclose(compact(weights, keep=2), [0, -3.3, 0, 1.7], rtol=0.04)


def test_keys_tell_apart_templates_values_and_their_order():
    templates = Templates("t", "a.x, a.x b.x, b.x a.x", columns=["x"], slots="a b")
    keys = templates.keys(np.int32([[5], [7], [5]]), np.int32([[0, 1], [1, 0], [2, 1]]))
    assert len(set(keys[:2].ravel())) == 6
    assert (keys[0] == keys[2]).all()
