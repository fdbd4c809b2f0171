"""What the names of event types and roles mean. No other module knows."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True, slots=True, kw_only=True)
class Meaning:
    """How an event type bears on a sign: 1 keeps it, -1 flips it, 0 leaves it unknown."""

    #: What it does to its Theme. None for a process, which just happens to its Theme.
    regulates: int | None = None
    #: What a process says of its Theme when it is a Cause: degraded X is less X.
    as_cause: int = 1
    #: Whether its Themes are partners, which gives an undirected row for each pair.
    pairs: bool = False


_MODIFICATIONS = """
    Acetylation Glycosylation Hydroxylation Methylation Phosphorylation Ubiquitination
""".split()
_PROCESSES = """
    Gene_expression Transcription Translation Synthesis Localization Transport Protein_modification
    Protein_processing DNA_demethylation Pathway Process Planned_process
""".split()

MEANINGS: Mapping[str, Meaning] = MappingProxyType(
    {
        "Positive_regulation": Meaning(regulates=1),
        "Activation": Meaning(regulates=1),
        "Catalysis": Meaning(regulates=1),
        "Negative_regulation": Meaning(regulates=-1),
        "Inactivation": Meaning(regulates=-1),
        "Inhibition": Meaning(regulates=-1),
        "Regulation": Meaning(regulates=0),
        "Binding": Meaning(pairs=True),
        "Dissociation": Meaning(as_cause=-1, pairs=True),
        "Protein_catabolism": Meaning(as_cause=-1),
        "Catabolism": Meaning(as_cause=-1),
        "Degradation": Meaning(as_cause=-1),
        "DNA_methylation": Meaning(as_cause=-1),
        "Mutation": Meaning(as_cause=0),
        **dict.fromkeys(_PROCESSES + _MODIFICATIONS, Meaning()),
        **{f"De{name.lower()}": Meaning() for name in _MODIFICATIONS},
    }
)
#: Stands for every type that regulates, where facts merge: the sign already tells them apart.
REGULATION = "Regulation"

CAUSE_ROLES = frozenset({"Cause", "Agent"})
THEME_ROLES = frozenset({"Theme", "Participant", "Target", "Patient"})
SITE_ROLES = frozenset({"Site", "ToLoc", "AtLoc"})
#: In "treatment of cells with X raises Y" it is X that acts, not the cells.
INSTRUMENT_ROLES = frozenset({"Instrument"})
