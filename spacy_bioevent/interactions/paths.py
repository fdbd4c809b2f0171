"""The ways through nested events from a source to a target, each with its sign."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from ..events import Document, Event, Mention, innermost_first
from .meanings import CAUSE_ROLES, INSTRUMENT_ROLES, SITE_ROLES, THEME_ROLES, Meaning
from .perturbations import Perturbations


@dataclass(frozen=True, slots=True)
class End:
    """A mention reached through `events`, outermost first, whose signs multiply to `sign`."""

    mention: Mention
    sign: int = 1
    events: tuple[Event, ...] = ()
    #: Whether one of the events already stands for the loss of the mention.
    lost: bool = False

    def under(self, event: Event, sign: int) -> "End":
        return End(self.mention, self.sign * sign, (event, *self.events), self.lost or sign < 0)


@dataclass(frozen=True, slots=True)
class Path:
    source: Mention
    target: Mention
    sign: int
    #: Those on the source's side, then those on the target's; the last is the mechanism.
    events: tuple[Event, ...]
    sites: tuple[Mention, ...]
    directed: bool = True
    #: Whether the source itself is the Cause, rather than its loss or something it undergoes.
    plain: bool = True


def find_paths(document: Document, meanings: Mapping[str, Meaning]) -> Iterator[Path]:
    """Every path, those of outer events first."""
    wording = Perturbations(document)
    # The model often repeats a Cause at two levels; the outer one tells the whole story.
    told: set[tuple[Mention, int]] = set()
    triggers_above: defaultdict[int, set[Mention]] = defaultdict(set)
    for event in reversed(innermost_first(document.events)):
        above = triggers_above[id(event)]
        for theme in _values(event, THEME_ROLES):
            if isinstance(theme, Event):
                triggers_above[id(theme)] |= above | {event.trigger}
        causes = _values(event, CAUSE_ROLES)
        targets = _targets(event, meanings) if causes else []
        for source in (end for cause in causes for end in _sources(cause, meanings)):
            if (source.mention, id(event)) not in told:
                yield from _directed(source, targets, wording, above)
            told.update((source.mention, id(inner)) for end in targets for inner in end.events[1:])
        if meanings.get(event.type, Meaning(pairs=not causes)).pairs:
            yield from _partners(event)


def _directed(
    source: End, targets: list[End], wording: Perturbations, above: set[Mention]
) -> Iterator[Path]:
    for target in targets:
        # "X blocks its own binding to Y" is about X and Y.
        if target.mention == source.mention and len(targets) > 1:
            continue
        triggers = [*above, *(event.trigger for event in target.events)]
        cue = 1 if source.lost else wording.sign(source.mention, triggers)
        yield Path(
            source.mention,
            target.mention,
            cue * source.sign * target.sign,
            source.events + target.events,
            _sites(target.events[-1], target.mention),
            plain=not source.events and cue == 1,
        )


def _partners(event: Event) -> Iterator[Path]:
    partners = [theme for theme in _values(event, THEME_ROLES) if isinstance(theme, Mention)]
    for first, second in combinations(sorted(partners, key=lambda m: m.start_char), 2):
        sites = _sites(event, first) + _sites(event, second)
        yield Path(first, second, 0, (event,), sites, directed=False)


def _targets(event: Event, meanings: Mapping[str, Meaning]) -> list[End]:
    # A process with no Theme, such as angiogenesis, is itself the target.
    themes = _values(event, THEME_ROLES) or [event.trigger]
    ends = [
        end
        for theme in themes
        for end in (_targets(theme, meanings) if isinstance(theme, Event) else [End(theme)])
    ]
    return [end.under(event, _weight(event, end, meanings)) for end in ends]


def _sources(cause: Mention | Event, meanings: Mapping[str, Meaning]) -> list[End]:
    if isinstance(cause, Mention):
        return [End(cause)]
    inner = _values(cause, INSTRUMENT_ROLES) or _values(cause, THEME_ROLES) or [cause.trigger]
    weight = _weight_as_cause(cause, meanings)
    undergoing = [end.under(cause, weight) for one in inner for end in _sources(one, meanings)]
    # Whatever brings the cause about brings its effect about: "X lowers Z by inhibiting Y".
    agents = _values(cause, CAUSE_ROLES)
    return undergoing + [end.under(cause, 1) for one in agents for end in _sources(one, meanings)]


def _weight(event: Event, below: End, meanings: Mapping[str, Meaning]) -> int:
    if event.type not in meanings:
        # With a Cause, or with another event inside it, it may be a regulation of either sign.
        return 0 if below.events or _values(event, CAUSE_ROLES) else 1
    regulates = meanings[event.type].regulates
    return 1 if regulates is None else regulates


def _weight_as_cause(event: Event, meanings: Mapping[str, Meaning]) -> int:
    meaning = meanings.get(event.type, Meaning(as_cause=0))
    return meaning.as_cause if meaning.regulates is None else meaning.regulates


def _values(event: Event, roles: frozenset[str]) -> list[Mention | Event]:
    return [arg.value for arg in event.args if arg.role in roles]


def _sites(event: Event, theme: Mention) -> tuple[Mention, ...]:
    numbers = {arg.number for arg in event.args if arg.role in THEME_ROLES and arg.value == theme}
    return tuple(
        arg.value
        for arg in event.args
        if arg.role in SITE_ROLES and arg.number in numbers and isinstance(arg.value, Mention)
    )
