"""Time and memory of the command line, and of each format."""

import csv
import json
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

from spacy_bioevent.batch.outputs import OUTPUTS, FileOutput
from spacy_bioevent.events import Document
from spacy_bioevent.formats.inputs import read_all
from spacy_bioevent.model.storage import load_model

from .speed import words
from .timing import bioevent, python, table

_START = "import spacy; nlp = spacy.{}; nlp('IL-4 inhibits the phosphorylation of STAT1.')"
_OURS = _START.format("blank('en'); nlp.add_pipe('bioevent')")
_PIPE = """
import json, spacy, sys
nlp = spacy.blank("en"); nlp.add_pipe("bioevent")
for doc in nlp.pipe(json.loads(line)["text"] for line in open(sys.argv[1])): doc._.events
"""


def _jsonl(texts: list[str], path: Path) -> Path:
    path.write_text(
        "".join(json.dumps({"id": str(n), "text": t}) + "\n" for n, t in enumerate(texts))
    )
    return path


def start_up(scratch: Path) -> Iterator[str]:
    cache = str(scratch / "kernels")
    cold = python("-c", _OURS, NUMBA_CACHE_DIR=cache).seconds
    rounds = [
        (
            python("-c", _START.format("load('en_core_web_sm')")),
            python("-c", _OURS, NUMBA_CACHE_DIR=cache),
            bioevent("--help"),
        )
        for _ in range(5)
    ]
    peer, warm, usage = (
        sorted(run.seconds for run in runs)[2] for runs in zip(*rounds, strict=True)
    )
    yield table("to the first result", "seconds", "times en_core_web_sm")
    for name, seconds in (
        ("en_core_web_sm", peer),
        ("first run", cold),
        ("later runs", warm),
        ("`bioevent --help`", usage),
    ):
        yield f"| {name} | {seconds:.2f} | {seconds / peer:.1f} |"


def batches(texts: list[str], scratch: Path) -> Iterator[str]:
    whole, tenth = (
        _jsonl(texts, scratch / "all.jsonl"),
        _jsonl(texts[::10], scratch / "tenth.jsonl"),
    )
    to_table = "-o", scratch / "out.tsv", "--overwrite"
    runs = {
        "`nlp.pipe`": (len(texts), python("-c", _PIPE, whole)),
        "`extract` to jsonl": (len(texts), bioevent("extract", whole, "-o", scratch / "out.jsonl")),
        "`extract` to tsv": (len(texts), bioevent("extract", whole, *to_table)),
        "the same, a tenth": (len(texts[::10]), bioevent("extract", tenth, *to_table)),
        "the same, all, 2 workers": (
            len(texts),
            bioevent("extract", whole, *to_table, "--workers", 2),
        ),
    }
    yield table("whole process", "documents", "seconds", "documents a second", "peak MB")
    for name, (size, run) in runs.items():
        yield f"| {name} | {size:,} | {run.seconds:.1f} | {size / run.seconds:,.0f} | {run.megabytes:.0f} |"


def _write_inputs(texts: list[str], scratch: Path) -> None:
    flat = [" ".join(text.split()) for text in texts]
    with (scratch / "in.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
    empty = {"infons": {}, "annotations": [], "relations": []}
    bioc = [
        {"id": str(n), **empty, "passages": [{"offset": 0, "text": t, "sentences": [], **empty}]}
        for n, t in enumerate(flat)
    ]
    records = {
        "in.pubtator": ("", "{0}|t|Title.\n{0}|a|{1}\n\n", ""),
        "in.medline": ("", "PMID- {0}\nTI  - Title.\nAB  - {1}\n\n", ""),
        "in.pubmed": (
            "<PubmedArticleSet>",
            "<PubmedArticle><MedlineCitation><PMID>{0}</PMID><Article><Abstract><AbstractText>{2}"
            "</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>",
            "</PubmedArticleSet>",
        ),
        "in.jats": (
            "<article><front><article-meta/></front><body>",
            "<p>{2}</p>",
            "</body></article>",
        ),
    }
    for name, (head, record, tail) in records.items():
        body = "".join(record.format(n + 1, text, escape(text)) for n, text in enumerate(flat))
        suffix = ".xml" if head else ".txt"
        (scratch / (name + suffix)).write_text(head + body + tail, "utf-8")
    (scratch / "in.bioc.json").write_text(json.dumps({"documents": bioc}))


def formats(texts: list[str], scratch: Path) -> Iterator[str]:
    texts, extractor = texts[:: max(len(texts) // 1000, 1)], load_model()
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    extractor.extract(documents[:5])
    start = time.perf_counter()
    documents = extractor.extract(documents)
    times = {"extracting": time.perf_counter() - start}
    for name, output in OUTPUTS.items():
        path, start = scratch / f"written.{name}", time.perf_counter()
        parts = ["".join(map(output.render, documents)).encode()]
        if isinstance(output, FileOutput):
            with path.open("wb") as file:
                output.join(parts, file)
        else:
            path.mkdir()
            output.join(parts, path)
        times[f"writing {name}"] = time.perf_counter() - start
    _write_inputs(texts, scratch)
    for path in (
        scratch / "written.jsonl",
        scratch / "written.brat",
        *sorted(scratch.glob("in.*")),
    ):
        start = time.perf_counter()
        read_all([path])
        times[f"reading {path.name.split('.')[1]}"] = time.perf_counter() - start
    yield table("format", "µs a word", "share of extracting")
    for name, seconds in times.items():
        yield f"| {name} | {seconds / words(texts) * 1e6:.2f} | {seconds / times['extracting']:.2f} |"


def new_words(scratch: Path) -> Iterator[str]:
    """A worker's memory over sentences whose names never repeat."""
    random = Random(0)

    def text() -> str:
        names = (f"{random.getrandbits(40):X}" for _ in range(200))
        return " ".join(
            f"K{a} inhibits the expression of Z{b}." for a, b in zip(names, names, strict=True)
        )

    yield table("sentences of new words", "seconds", "peak MB")
    for size in (1_000, 10_000):
        run = bioevent("extract", _jsonl([text() for _ in range(size)], scratch / "new.jsonl"))
        yield f"| {size * 100:,} | {run.seconds:.0f} | {run.megabytes:.0f} |"
