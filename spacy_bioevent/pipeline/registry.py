"""What spaCy finds through the entry point.

spaCy imports this whenever any pipeline is made, so everything slow is imported on use.
"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry

from ..errors import BioeventError
from ..schema import DEFAULT_LABEL_MAP
from .corpus import CorpusReader
from .store import to_document


@Language.factory(
    "bioevent",
    assigns=["doc._.events", "doc._.event_graph", "doc.spans"],
    default_config={
        "entities": "auto",
        "min_score": None,
        "linear": False,
        "label_map": DEFAULT_LABEL_MAP,
        "settings": {},
        "scorer": {"@scorers": "spacy_bioevent.Scorer.v1", "task": 2},
    },
    default_score_weights={
        "events_f": 1.0,
        "events_p": 0.0,
        "events_r": 0.0,
        "events_per_type": None,
    },
)
def make_bioevent(
    nlp: Language,
    name: str,
    entities: str,
    min_score: float | None,
    linear: bool,
    label_map: dict[str, str],
    settings: dict[str, Any],
    scorer: Callable[..., dict[str, Any]] | None,
) -> Any:
    from .component import BioEventExtractor

    return BioEventExtractor(
        nlp.vocab,
        name,
        entities=entities,
        min_score=min_score,
        linear=linear,
        label_map=label_map,
        settings=settings,
        scorer=scorer,
    )


@registry.readers("spacy_bioevent.Corpus.v1")
def make_reader(path: str | list[str] | None) -> CorpusReader:
    """Each of several paths is a corpus of its own, which supervises only its own types."""
    if not path:
        raise BioeventError("a corpus path is not set: pass --paths.train and --paths.dev")
    return CorpusReader([Path(one) for one in ([path] if isinstance(path, str) else path)])


@registry.scorers("spacy_bioevent.Scorer.v1")
def make_scorer(task: int) -> Callable[..., dict[str, Any]]:
    return partial(score_examples, task=task)


def score_examples(examples: Iterable[Example], *, task: int, **_: Any) -> dict[str, Any]:
    from ..evaluation.measure import evaluate

    pairs = [(to_document(eg.reference), to_document(eg.predicted)) for eg in examples]
    report = evaluate([gold for gold, _ in pairs], [answer for _, answer in pairs], task=task)
    total, *types = (
        {"p": counts.precision / 100, "r": counts.recall / 100, "f": counts.f1 / 100}
        for counts in (report.total, *report.types.values())
    )
    per_type = dict(zip(report.types, types, strict=True))
    return {f"events_{key}": value for key, value in total.items()} | {"events_per_type": per_type}
