"""Imports run one way."""

import ast
from importlib.util import resolve_name

from tests.running import ROOT

LAYERS = """
    errors limits events event_graph schema sparse formats evaluation analysis graph features
    decoding model learning teaching pipeline interactions view batch cli workflow __main__
    __init__
""".split()
#: Libraries that only some layers may know.
CONFINED = {
    "spacy": {"pipeline", "interactions", "view", "cli", "workflow"},
    "torch": {"teaching"},
    "numba": {"sparse"},
}


def imports():
    for path in (ROOT / "spacy_bioevent").rglob("*.py"):
        parts = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((parts[1], alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                yield parts[1], [*module.split("."), node.names[0].name]


def test_a_layer_imports_only_those_before_it():
    pairs = {(layer, name[1]) for layer, name in imports() if name[0] == "spacy_bioevent"}
    assert [pair for pair in pairs if LAYERS.index(pair[0]) < LAYERS.index(pair[1])] == []
    assert not pairs & {("features", "decoding"), ("decoding", "features")}


def test_heavy_libraries_stay_in_their_layers():
    assert [
        (layer, name) for layer, name in imports() if layer not in CONFINED.get(name[0], {layer})
    ] == []
