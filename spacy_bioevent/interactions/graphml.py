"""The network as GraphML, for Cytoscape, Gephi and igraph."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from .rows import Interaction
from .text import printable

if TYPE_CHECKING:
    import networkx


def write_graphml(network: networkx.MultiDiGraph, path: Path | str | BinaryIO) -> None:
    """Write what `build_network` gave. GraphML has no lists, so each becomes an item a line."""
    import networkx

    flat = networkx.MultiDiGraph()
    for node, data in network.nodes(data=True):
        flat.add_node(printable(node), **_flatten(data))
    for *names, data in network.edges(keys=True, data=True):
        flat.add_edge(*map(printable, names), **_flatten(data))
    networkx.write_graphml_xml(flat, path, named_key_ids=True)


def _flatten(data: dict[str, Any]) -> dict[str, Any]:
    joined = {k: "\n".join(map(_line, v)) if isinstance(v, list) else v for k, v in data.items()}
    return {k: printable(v) if isinstance(v, str) else v for k, v in joined.items()}


def _line(item: Interaction | str) -> str:
    return item if isinstance(item, str) else f"[{item.document}] {item.sentence}"
