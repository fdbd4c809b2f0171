"""Every choice that makes one system differ from another. `docs/training.md` explains each."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar, get_args, get_origin

from ..errors import BioeventError
from ..features import edges, nodes
from ..graph.assembly import CyclePolicy
from ..graph.labels import LabelMode

_Self = TypeVar("_Self", bound="Checked")


@dataclass(frozen=True)
class Checked:
    @classmethod
    def of(cls: type[_Self], given: Mapping[str, Any]) -> _Self:
        """Settings from a config, checked."""
        kinds = {setting.name: setting.type for setting in fields(cls)}
        for name, value in given.items():
            if name not in kinds:
                raise BioeventError(f"there is no setting '{name}'; there are {', '.join(kinds)}")
            if not _is_a(value, kinds[name]):
                raise BioeventError(f"the setting '{name}' takes {kinds[name]}, not {value!r}")
        return cls(**given)


@dataclass(frozen=True, kw_only=True)
class Settings(Checked):
    # The model.
    model: Literal[1, 2, 3] = 2
    labels: LabelMode = "composite"
    #: "baek-park": score a type's absence too, and decode under their two constraints alone.
    form: Literal["schema", "baek-park"] = "schema"
    cycles: CyclePolicy = "weakest"
    node_features: list[str] = field(default_factory=lambda: ["words", "syntax", "entity_paths"])
    edge_features: list[str] = field(default_factory=lambda: ["surface", "paths"])
    candidates: Literal["anchors", "words"] = "anchors"
    min_reliability: float = 0.015
    bits: int = 22
    # The learner.
    update: Literal["adagrad", "passive-aggressive"] = "adagrad"
    rate: float = 0.06
    miss_cost: float = 2.5
    epochs: int = 12
    sentences_per_update: int = 4
    seed: int = 0
    #: The share of documents held back to choose the epoch and to calibrate; 0 skips both.
    held_back: float = 0.15
    # Informed EM.
    em_after: int | None = None
    em_basic: bool = True
    em_confidence: float | None = 0.2
    em_non_overlapping: bool = True
    em_distance: int | None = 2
    #: Stacking: the settings of another model of ours, or a folder of another system's answers.
    stack: dict[str, Any] | str | None = None
    stack_folds: int = 5
    # Entities.
    #: Whether to train the entity tagger on the corpus, or keep the analyser's own.
    train_tagger: bool = True
    aliases: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for chosen, groups in (
            (self.node_features, nodes.GROUPS),
            (self.edge_features, edges.GROUPS),
        ):
            if unknown := set(chosen) - set(groups):
                raise BioeventError(
                    f"there are no features '{min(unknown)}', only {', '.join(groups)}"
                )
        limits = {"bits": (10, 28), "held_back": (0, 0.5), "stack_folds": (2, 100)}
        limits |= dict.fromkeys(("epochs", "sentences_per_update"), (1, 10_000))
        for name, (lowest, highest) in limits.items():
            if not lowest <= getattr(self, name) <= highest:
                raise BioeventError(f"the setting '{name}' must be from {lowest} to {highest}")


def _is_a(value: Any, kind: Any) -> bool:
    origin = get_origin(kind)
    if origin is Literal:
        return value in get_args(kind)
    if origin in (list, dict, None):
        return isinstance(value, (int, float) if kind is float else origin or kind)
    return any(_is_a(value, option) for option in get_args(kind))
