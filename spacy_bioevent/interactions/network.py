"""Rows from many documents merged into one network of facts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .meanings import MEANINGS, REGULATION, Meaning
from .names import Glossary, commonest
from .rows import NEGATIVE, POSITIVE, Interaction

if TYPE_CHECKING:
    import networkx


def build_network(
    rows: Iterable[Interaction], *, meanings: Mapping[str, Meaning] = MEANINGS
) -> networkx.MultiDiGraph:
    """One node for each thing, and one edge for each source, target, mechanism and sign.

    A node's key is "id:" and its identifier where it has one, else its normalised name. Nodes hold
    `label`, `kb_id` and `names`; docs/interactions.md lists what edges hold.
    """
    import networkx  # Slow to import, and tables do not need it.

    rows = list(rows)
    glossary = Glossary((name, alias) for row in rows for name, alias, _ in _ends(row))
    spellings: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    claims: defaultdict[tuple[str, str, str, bool], list[Interaction]] = defaultdict(list)
    for row in rows:
        keys = []
        for name, alias, kb_id in _ends(row):
            keys.append(f"id:{kb_id}" if kb_id else glossary.key(name, alias))
            spellings[keys[-1], kb_id][name] += 1
        source, target = keys if row.directed else sorted(keys)
        regulates = meanings.get(row.mechanism, Meaning()).regulates is not None
        claims[source, target, REGULATION if regulates else row.mechanism, row.directed].append(row)

    network = networkx.MultiDiGraph()
    for (key, kb_id), names in spellings.items():
        network.add_node(key, label=commonest(names), kb_id=kb_id, names=sorted(names))
    for (source, target, mechanism, directed), group in claims.items():
        for fact in _facts(group):
            # GraphML makes the key an edge's id, which must be unique in the file.
            key = f"{source}|{target}|{mechanism}|{fact['sign'] if directed else 'undirected'}"
            network.add_edge(source, target, key, mechanism=mechanism, directed=directed, **fact)
    return network


def _ends(row: Interaction) -> list[tuple[str, str, str]]:
    return [
        (row.source, row.source_alias, row.source_id),
        (row.target, row.target_alias, row.target_id),
    ]


def _facts(rows: list[Interaction]) -> Iterator[dict[str, Any]]:
    """The edges for what is said of one source, target and mechanism."""
    # "X did not affect Y" counts against either sign, and needs an edge only where there is none.
    signs = {row.sign for row in rows if row.sign or not row.negated} or {""}
    for sign in sorted(signs):
        supporting = [row for row in rows if not row.negated and row.sign == sign]
        denying = [row for row in rows if row.negated and row.sign in (sign, "")]
        opposing = [r for r in rows if not r.negated and {r.sign, sign} == {POSITIVE, NEGATIVE}]
        own = supporting or denying
        yield {
            "sign": sign,
            "support": len(supporting),
            "against": len(denying) + len(opposing),
            "documents": len({row.document for row in supporting}),
            "negated": not supporting,
            "speculated": all(row.speculated for row in own),
            "score": max(row.score for row in own),
            "sites": sorted({row.site for row in own if row.site}),
            "evidence": supporting,
            "counter_evidence": denying + opposing,
        }
