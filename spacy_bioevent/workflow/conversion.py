"""Unpacked corpora to the training files of `corpus/`: verified, and with no evaluation document."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path

import spacy
import srsly

from ..errors import InputError
from ..events import Document
from ..formats.inputs import read_all
from ..formats.standoff import read_corpus
from ..pipeline.corpus import to_doc, write_docs
from . import sources
from .harmonise import GE_TYPES, LABELS, restrict
from .leaks import EvaluationSets

logger = logging.getLogger("spacy_bioevent")

TASKS = ("2009", "2011-ge", "2013-ge", "2011-epi", "2011-id", "2013-cg")
#: A hash of the texts and annotations read. Archives of one commit differ in their bytes.
CONTENTS = {
    "2009": "a8d7f71efc13d42e",
    "2013-ge": "a69644aa43423a74",
    "2011-epi": "e67f7755ea8bfd9f",
    "2011-id": "8d43a8eb55ecc2ca",
    "nlm-gene": "f91f3611764698ba",
    "drugprot": "4c8a879ea2c69b7b",
    "bc2gm": "2ec970d49141e3e7",
    "treebank": "70000b0919b450e8",
}


def task_folder(raw: Path, task: str, split: str) -> Path:
    return sources.find(raw / f"bionlp-st-{task}", "original-data") / split


def convert(raw: Path, corpus: Path, unlabelled: Path | None) -> None:
    splits = [task_folder(raw, task, split) for task in TASKS for split in ("devel", "test")]
    evaluation = EvaluationSets(d for split in splits if split.exists() for d in read_corpus(split))

    def clean(name: str, documents: Sequence[Document]) -> list[Document]:
        verify(name, documents, raw)
        kept = [document for document in documents if document not in evaluation]
        n_events, n_leaks = sum(len(d.events) for d in kept), len(documents) - len(kept)
        logger.info(
            "%s: %d documents, %d events; %d dropped as leaks", name, len(kept), n_events, n_leaks
        )
        return kept

    def train(task: str) -> list[Document]:
        return clean(task, read_corpus(task_folder(raw, task, "train")))

    corpora = {
        "ge": [restrict(d, GE_TYPES, LABELS) for d in train("2009") + train("2013-ge")],
        "epi": train("2011-epi"),
        "id": [restrict(d, GE_TYPES, LABELS) for d in train("2011-id")],
        "nlm-gene": clean("nlm-gene", sources.read_nlm_gene(raw / "nlm-gene")),
        "drugprot": clean("drugprot", sources.read_drugprot(raw / "drugprot")),
        "bc2gm": clean("bc2gm", sources.read_bc2gm(raw / "bc2gm")),
    }
    nlp = spacy.blank("en")
    for name, documents in corpora.items():
        write_docs((to_doc(nlp, document) for document in documents), corpus / f"{name}.spacy")

    treebank = raw / "genia-dependency-trees"
    abstracts = [
        a
        for split in ("train", "future_use", "test")
        for a in sources.read_treebank(treebank, split)
    ]
    kept = {document.id for document in clean("treebank", [document for document, _ in abstracts])}
    sources.write_trees(
        {d.id: trees for d, trees in abstracts if d.id in kept}, corpus / "treebank.conllu"
    )
    dev = {document.id: trees for document, trees in sources.read_treebank(treebank, "dev")}
    sources.write_trees(dev, corpus / "treebank-dev.conllu")

    texts = read_all([unlabelled]) if unlabelled else corpora["drugprot"] + corpora["nlm-gene"]
    records = [{"id": d.id, "text": d.text} for d in texts if d not in evaluation]
    logger.info("unlabelled: %d documents", len(records))
    srsly.write_jsonl(corpus / "unlabelled.jsonl", records)


def verify(name: str, documents: Sequence[Document], raw: Path) -> None:
    digest = hashlib.sha256()
    for d in documents:
        spans = [(m.start_char, m.end_char, m.label) for m in d.entities or ()]
        events = sorted((e.trigger.start_char, e.type, len(e.args)) for e in d.events)
        digest.update(repr((d.id, d.text, sorted(spans), events)).encode())
    if (found := digest.hexdigest()[:16]) != CONTENTS[name]:
        raise InputError(
            f"{name} is not the release that project.yml names (its content hashes to {found})", raw
        )
