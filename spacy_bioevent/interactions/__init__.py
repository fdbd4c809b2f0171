"""Who does what to whom: events as the rows of a table and the edges of a network."""

from .graphml import write_graphml
from .meanings import MEANINGS, Meaning
from .names import normalise_name
from .network import build_network
from .rows import Interaction, find_interactions
from .tsv import write_tsv

__all__ = [
    "MEANINGS",
    "Interaction",
    "Meaning",
    "build_network",
    "find_interactions",
    "normalise_name",
    "write_graphml",
    "write_tsv",
]
