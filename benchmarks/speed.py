"""Speed through the Python interfaces, beside en_core_web_sm on the same core."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

import spacy
from spacy.language import Language
from spacy.tokens import DocBin

from spacy_bioevent.analysis.lexemes import describe_cached
from spacy_bioevent.analysis.sentences import split_sentences
from spacy_bioevent.events import Document
from spacy_bioevent.model.storage import load_model

from .timing import interleaved, table

ROUNDS = 3


def words(texts: list[str]) -> int:
    return sum(len(text.split()) for text in texts)


def pipeline(**config: Any) -> Language:
    nlp = spacy.blank("en")
    nlp.add_pipe("bioevent", config=config)
    nlp("IL-4 inhibits the phosphorylation of STAT1.")
    return nlp


def _piping(nlps: list[Language], parts: list[list[str]]) -> Callable[[int], float]:
    """Each round has its own text and its own pipeline, so that spaCy's caches start cold too."""
    counts = list(map(words, parts))

    def task(number: int) -> float:
        for doc in nlps[number].pipe(parts[number]):
            doc._.events  # noqa: B018
        return counts[number]

    return task


def _bert(parts: list[list[str]]) -> Callable[[int], float]:
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, model = (
        kind.from_pretrained("google-bert/bert-base-cased") for kind in (AutoTokenizer, AutoModel)
    )
    sentences = [
        sorted((t[a:b] for t in part for a, b in split_sentences(t)), key=len) for part in parts
    ]
    batches = [
        [
            tokenizer(own[at : at + 8], padding=True, truncation=True, return_tensors="pt")
            for at in range(0, len(own), 8)
        ]
        for own in sentences
    ]

    def task(number: int) -> float:
        with torch.inference_mode():
            for batch in batches[number]:
                model(**batch)
        return words(parts[number])

    return task


def throughput(texts: list[str]) -> Iterator[str]:
    parts = [texts[number::ROUNDS][:: max(len(texts) // 20_000, 1)] for number in range(ROUNDS)]
    # Thirty abstracts are as long as a paper.
    papers = [["\n\n".join(part[at : at + 30]) for at in range(0, len(part), 30)] for part in parts]
    peer = [spacy.load("en_core_web_sm")] * ROUNDS
    tasks = {
        "en_core_web_sm": _piping(peer, [part[::24] for part in parts]),
        "`nlp.pipe`, abstracts": _piping([pipeline() for _ in parts], parts),
        "`nlp.pipe`, abstracts, linear": _piping([pipeline(linear=True) for _ in parts], parts),
        "`nlp.pipe`, paper-length texts": _piping([pipeline() for _ in parts], papers),
        "spaCy's tokenizer alone": _piping([spacy.blank("en") for _ in parts], parts),
    }
    if find_spec("transformers"):
        tasks["bert-base-cased, forward pass alone"] = _bert([part[::150] for part in parts])
    times = interleaved(tasks, ROUNDS)
    yield table(
        "raw text to `doc._.events`", "µs a word", "times en_core_web_sm", "times the default model"
    )
    for name, seconds in times.items():
        ratios = (times[other] / seconds for other in ("en_core_web_sm", "`nlp.pipe`, abstracts"))
        yield f"| {name} | {seconds * 1e6:,.1f} | {' | '.join(f'{ratio:.3g}' for ratio in ratios)} |"


def single_sentences(texts: list[str]) -> Iterator[str]:
    sentences = [
        text[a:b] for text in texts[:: max(len(texts) // 120, 1)] for a, b in split_sentences(text)
    ]
    ours = pipeline()
    eventful = [doc.text for doc in pipeline().pipe(sentences) if doc._.events]
    peer = spacy.load("en_core_web_sm")

    def calling(nlp: Language, own: list[str]) -> Callable[[int], float]:
        return lambda number: len([nlp(text)._.events for text in own[number::ROUNDS]])

    yield table("`nlp(text)` on one sentence", "ms", "times en_core_web_sm")
    for name, own in (("any sentence", sentences), ("a sentence with events", eventful)):
        times = interleaved({"peer": calling(peer, own), "ours": calling(ours, own)}, ROUNDS)
        yield f"| {name} | {times['ours'] * 1e3:.2f} | {times['peer'] / times['ours']:.1f} |"


def stages(texts: list[str]) -> Iterator[str]:
    texts = texts[:: max(len(texts) // 3000, 1)]
    nlp, extractor = pipeline(), load_model()
    component: Any = nlp.get_pipe("bioevent")
    linear = extractor.without_encoder()
    extractor.extract([Document("", texts[0])])
    describe_cached.cache_clear()
    spent: Counter[str] = Counter()

    def timed(stage: str, function: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        result = function(*arguments)
        spent[stage] += time.perf_counter() - start
        return result

    for at in range(0, len(texts), 128):
        docs = timed("spaCy's tokenizer", list, map(nlp.make_doc, texts[at : at + 128]))
        documents = [Document("", text) for text in texts[at : at + 128]]
        read, analysis = timed("tokens, sentences, entities", extractor.read, documents, "auto")
        for problem in timed(
            "parse, candidates, features", list, extractor.problems(read, analysis)
        ):
            timed("linear scores", linear.scorer.predict, problem)
            if encoder := extractor.scorer.attrs["encoder"]:
                timed("encoder", encoder, problem, extractor.labels)
            timed(
                "decoding, building events",
                extractor.finish,
                read,
                problem,
                extractor.scorer.predict(problem),
                None,
            )
        timed("writing to the Doc", component.set_annotations, docs, read)
        timed("reading `doc._.events`", list, (doc._.events for doc in docs))
        timed("(tokens and sentences, given entities)", extractor.read, read, "given")
        stored = timed("(saving a DocBin)", DocBin, DocBin().attrs, True, docs)
        timed("(loading a DocBin)", list, stored.get_docs(nlp.vocab))
    yield table("stage", "µs a word")
    for stage, seconds in spent.items():
        yield f"| {stage} | {seconds / words(texts) * 1e6:.2f} |"
