"""What of a corpus the model cannot express, however well it is trained."""

from collections import Counter
from collections.abc import Sequence

from ..graph.candidates import find_candidates
from ..graph.labels import LabelSet
from ..graph.lexicon import Lexicon
from ..graph.projection import Projection
from .examples import Passage


def count_losses(passages: Sequence[Passage], lexicon: Lexicon, labels: LabelSet) -> Counter[str]:
    """The events that no graph holds whole, by reason."""
    losses: Counter[str] = Counter()
    for passage in passages:
        graph = find_candidates(passage.analysis, lexicon, labels)
        losses.update(
            Projection([passage.document], passage.analysis, graph, labels).losses.values()
        )
    return losses
