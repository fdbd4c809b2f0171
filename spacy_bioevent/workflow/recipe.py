"""How the bundled model is trained from the files of `corpus/`."""

import logging
from functools import cached_property
from pathlib import Path

import srsly

from ..analysis.analyser import Analyser
from ..analysis.entity_training import train_tagger
from ..analysis.parser_training import attachment_scores, prepare, train_parser
from ..events import Document
from ..learning.corpora import TrainingData, held_back_texts
from ..learning.trainer import Trainer
from ..model.settings import Settings
from ..pipeline.corpus import read_documents
from .drills import FAMILIES, write_drills
from .genes import FAMILY, PROTEIN, tagger_corpora
from .sources import read_trees

logger = logging.getLogger("spacy_bioevent")

SETTINGS = Settings(aliases={FAMILY: PROTEIN}, train_tagger=False, held_back=0.1)

_N_DRILLS = 3000
#: The last abstracts of NLM-Gene are kept to report entity scores by.
NLM_GENE_HELD_BACK = 75


class Recipe:
    def __init__(self, corpus: Path) -> None:
        self.corpus = corpus

    def _read(self, name: str) -> list[Document]:
        return read_documents(self.corpus / f"{name}.spacy")

    @cached_property
    def event_corpora(self) -> list[list[Document]]:
        return [self._read(name) for name in ("ge", "epi", "id")]

    @cached_property
    def nlm_gene(self) -> list[Document]:
        return self._read("nlm-gene")[:-NLM_GENE_HELD_BACK]

    @cached_property
    def drills(self) -> list[Document]:
        names = {m.text for d in self.nlm_gene for m in d.entities or () if m.label == "Gene"}
        return write_drills(
            sorted(name for name in names - set(FAMILIES) if " " not in name), _N_DRILLS
        )

    def unlabelled(self) -> list[Document]:
        return [
            Document(r["id"], r["text"]) for r in srsly.read_jsonl(self.corpus / "unlabelled.jsonl")
        ]

    def train_analyser(self) -> Analyser:
        """It does not see the event corpora's held-back slices, so that calibration meets its errors."""
        held = set().union(
            *(held_back_texts(corpus, SETTINGS.held_back) for corpus in self.event_corpora)
        )
        ge, epi, infectious = (
            [d for d in corpus if d.text not in held] for corpus in self.event_corpora
        )
        corpora = tagger_corpora(
            ge=ge,
            other_events=epi + infectious,
            nlm_gene=self.nlm_gene,
            drugprot=self._read("drugprot"),
            bc2gm=self._read("bc2gm"),
            drills=self.drills,
        )
        tagger = train_tagger(corpora, [PROTEIN, FAMILY])
        unseen = {d.id for d in self.event_corpora[0] if d.text in held}
        treebank = read_trees(self.corpus / "treebank.conllu")
        trees = [tree for name, own in treebank.items() if name not in unseen for tree in own]
        parser = train_parser(prepare(trees, tagger))
        dev = [
            tree for own in read_trees(self.corpus / "treebank-dev.conllu").values() for tree in own
        ]
        scores = attachment_scores(parser, prepare(dev, tagger))
        logger.info(
            "Treebank dev: %s", ", ".join(f"{name} {score:.1f}" for name, score in scores.items())
        )
        return Analyser(tagger, parser)

    def trainer(self, analyser: Analyser) -> Trainer:
        data = TrainingData(
            self.event_corpora, analyser, aliases=SETTINGS.aliases, drills=self.drills
        )
        return Trainer(data, SETTINGS)
