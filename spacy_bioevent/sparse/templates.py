"""Feature templates, declared as text and hashed by one kernel.

A template such as `"s0.lower b0.tag distance"` joins up to four atoms. An atom is a column of the
token in some slot (`s0.lower`) or a value that comes with the item (`distance`).
"""

from collections.abc import Sequence
from copy import copy
from zlib import crc32

import numpy as np

from .arrays import Ints
from .compiler import kernel, subroutine

ARITY = 4


class Templates:
    def __init__(
        self, name: str, text: str, *, columns: Sequence[str], slots: str, extras: str = ""
    ) -> None:
        """`text` holds templates, one a line or between commas; `slots` and `extras` hold names."""
        parsed = [line.split() for line in text.replace(",", "\n").splitlines() if line.strip()]
        gathered = sorted({atom for template in parsed for atom in template if "." in atom})
        places = [atom.split(".") for atom in gathered]
        self.atoms = np.array(
            [(slots.split().index(slot), columns.index(column)) for slot, column in places],
            np.int32,
        ).reshape(-1, 2)
        values = [*gathered, *extras.split(), "bias"]
        self.n_values = len(values)
        # A template's seed comes from its text, so adding or moving one changes no other.
        self.recipes = np.array(
            [
                [values.index(atom) for atom in (template + ["bias"] * ARITY)[:ARITY]]
                + [crc32(f"{name} {template}".encode())]
                for template in parsed
            ],
            np.uint32,
        )

    def __len__(self) -> int:
        return len(self.recipes)

    def thinned(self, dropout: float, random: np.random.Generator) -> "Templates":
        """These templates less a random share, for one training step."""
        kept = copy(self)
        kept.recipes = self.recipes[random.random(len(self)) >= dropout]
        return kept

    def keys(self, table: Ints, slots: Ints, extras: Ints | None = None) -> Ints:
        """One key for each item and template. Slot -1 is the table's last row, its padding."""
        if extras is None:
            extras = np.empty((len(slots), 0), np.int32)
        keys = np.empty((len(slots), len(self)), np.uint32)
        values = np.zeros(self.n_values, np.uint32)
        _hash_items(table, slots, extras, self.atoms, self.recipes, values, keys)
        return keys


@subroutine
def hash_item(
    table: Ints, slots: Ints, extras: Ints, atoms: Ints, recipes: Ints, values: Ints, keys: Ints
) -> None:
    for atom in range(len(atoms)):
        values[atom] = table[slots[atoms[atom, 0]], atoms[atom, 1]]
    for extra in range(len(extras)):
        values[len(atoms) + extra] = extras[extra]
    for index in range(len(recipes)):
        key = (
            values[recipes[index, 0]] * np.uint64(0x9E3779B97F4A7C15)
            + values[recipes[index, 1]] * np.uint64(0xC2B2AE3D27D4EB4F)
            + values[recipes[index, 2]] * np.uint64(0x165667B19E3779F9)
            + values[recipes[index, 3]] * np.uint64(0xD6E8FEB86659FD93)
            + recipes[index, 4]
        )
        key = (key ^ (key >> np.uint64(29))) * np.uint64(0xBF58476D1CE4E5B9)
        keys[index] = key >> np.uint64(32)


@kernel
def _hash_items(
    table: Ints, slots: Ints, extras: Ints, atoms: Ints, recipes: Ints, values: Ints, keys: Ints
) -> None:
    for item in range(len(slots)):
        hash_item(table, slots[item], extras[item], atoms, recipes, values, keys[item])
