"""Readers for the treebank and the gene corpora, each in the layout that its makers chose."""

import html
from collections import defaultdict
from itertools import groupby
from pathlib import Path

from ..analysis.parser_training import Word
from ..errors import InputError
from ..events import Document, Mention

Tree = list[Word]

_NEW_DOCUMENT = "# newdoc id = "
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}


def find(folder: Path, name: str) -> Path:
    """The file or folder of that name, however deep its archive put it."""
    for path in sorted(folder.rglob(name)):
        return path
    raise InputError(f"it holds no {name}; run the assets step first", folder)


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8").rstrip("\n").split("\n")


def read_trees(path: Path) -> dict[str, list[Tree]]:
    """The sentences of a CoNLL-U file, by the id of their document ("" before any is named)."""
    trees, name = defaultdict(list), ""
    for filled, lines in groupby(_lines(path), key=bool):
        if filled:
            tree = []
            for line in lines:
                if line.startswith(_NEW_DOCUMENT):
                    name = line.removeprefix(_NEW_DOCUMENT)
                elif not line.startswith("#"):
                    row = line.split("\t")
                    tree.append(Word(_form(row[1]), row[4], int(row[6]) - 1, row[7]))
            trees[name].append(tree)
    return trees


def write_trees(documents: dict[str, list[Tree]], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for name, trees in documents.items():
            print(_NEW_DOCUMENT + name, file=file)
            for tree in trees:
                for n, (form, tag, head, relation) in enumerate(tree, 1):
                    print(
                        n,
                        form,
                        "_",
                        "_",
                        tag,
                        "_",
                        head + 1,
                        relation,
                        "_",
                        "_",
                        sep="\t",
                        file=file,
                    )
                print(file=file)


def _form(escaped: str) -> str:
    return "-".join(html.unescape(_ESCAPES.get(escaped, escaped)).split())


def read_treebank(folder: Path, split: str) -> list[tuple[Document, list[Tree]]]:
    """Each abstract of a split of the GENIA treebank, with its trees."""
    pmids = _lines(find(folder, f"{split}_per_sentence.pmids"))
    abstracts: dict[str, list[Tree]] = defaultdict(list)
    for pmid, tree in zip(pmids, read_trees(find(folder, f"{split}.conllu"))[""], strict=True):
        abstracts[pmid].append(tree)
    return [
        (Document(pmid, "\n\n".join(" ".join(w.form for w in tree) for tree in trees)), trees)
        for pmid, trees in abstracts.items()
    ]


def _document(name: str, text: str, spans: list[tuple[int, int, str]]) -> Document:
    return Document(name, text, [Mention(text[a:b], label, a, b) for a, b, label in sorted(spans)])


def read_nlm_gene(folder: Path) -> list[Document]:
    documents = []
    # The file has one name where it is published and another once downloaded.
    for filled, lines in groupby(_lines(find(folder, "[Nn][Ll][Mm]*")), key=bool):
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
