"""Readers for the treebank and the gene corpora, each in the layout that its makers chose."""

import html
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from ..analysis.parser_training import Word
from ..errors import InputError
from ..events import Document, Mention

Tree = list[Word]

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}


def find(folder: Path, name: str) -> Path:
    """The file or folder of that name, however deep its archive put it."""
    for path in sorted(folder.rglob(name)):
        return path
    raise InputError(f"it holds no {name}; run the assets step first", folder)


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").rstrip("\n").split("\n")


def read_trees(path: Path) -> list[Tree]:
    """The sentences of a CoNLL-U file."""
    trees = []
    for filled, lines in groupby(_lines(path), key=bool):
        if filled:
            rows = [line.split("\t") for line in lines if not line.startswith("#")]
            trees.append([Word(_form(row[1]), row[4], int(row[6]) - 1, row[7]) for row in rows])
    return trees


def format_trees(trees: list[Tree]) -> str:
    return "".join(
        "".join(
            f"{n}\t{w.form}\t_\t_\t{w.tag}\t_\t{w.head + 1}\t{w.relation}\t_\t_\n"
            for n, w in enumerate(tree, 1)
        )
        + "\n"
        for tree in trees
    )


def _form(escaped: str) -> str:
    return "-".join(html.unescape(_ESCAPES.get(escaped, escaped)).split())


def read_treebank(folder: Path, split: str) -> list[tuple[Document, list[Tree]]]:
    """Each abstract of a split of the GENIA treebank, with its trees."""
    pmids = _lines(find(folder, f"{split}_per_sentence.pmids"))
    abstracts: dict[str, list[Tree]] = defaultdict(list)
    for pmid, tree in zip(pmids, read_trees(find(folder, f"{split}.conllu")), strict=True):
        abstracts[pmid].append(tree)
    return [
        (Document(pmid, "\n\n".join(" ".join(w.form for w in tree) for tree in trees)), trees)
        for pmid, trees in abstracts.items()
    ]


def _document(name: str, text: str, spans: list[tuple[int, int, str]]) -> Document:
    return Document(name, text, [Mention(text[a:b], label, a, b) for a, b, label in sorted(spans)])


def read_nlm_gene(folder: Path) -> list[Document]:
    documents = []
    for filled, lines in groupby(_lines(find(folder, "NLMgene_Train.PubTator")), key=bool):
        if filled:
            title, abstract, *rows = lines
            pmid, _, text = title.split("|", 2)
            fields = [row.split("\t") for row in rows]
            spans = [(int(row[1]), int(row[2]), row[4]) for row in fields]
            documents.append(_document(pmid, f"{text}\n{abstract.split('|', 2)[2]}", spans))
    return documents


def read_drugprot(folder: Path) -> list[Document]:
    spans = defaultdict(list)
    for line in _lines(find(folder, "drugprot_training_entities.tsv")):
        pmid, _, label, start, end, _ = line.split("\t")
        spans[pmid].append((int(start), int(end), label))
    rows = [line.split("\t") for line in _lines(find(folder, "drugprot_training_abstracs.tsv"))]
    return [_document(pmid, f"{title}\n{body}", spans[pmid]) for pmid, title, body in rows]


def read_bc2gm(folder: Path) -> list[Document]:
    """Its offsets skip white space, and include the end."""
    sentences = find(folder, "train.in")
    marked = defaultdict(list)
    for line in _lines(sentences.with_name("GENE.eval")):
        name, offsets, _ = line.split("|", 2)
        marked[name].append([int(offset) for offset in offsets.split()])
    documents = []
    for name, text in (line.split(" ", 1) for line in _lines(sentences)):
        solid = [index for index, character in enumerate(text) if not character.isspace()]
        spans = [(solid[first], solid[last] + 1, "GENE") for first, last in marked[name]]
        documents.append(_document(name, text, spans))
    return documents
