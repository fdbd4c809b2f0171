"""`bioevent evaluate`. Slow imports wait for the option that needs them."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError
from ..evaluation import measure
from ..evaluation.answers import Answers, read_answers, read_gold
from ..evaluation.causes import FALSE_ALARM, MISS, count_causes, find_mistakes
from ..evaluation.measure import Counts, Report
from ..events import Document
from ..formats.files import faults_in


def evaluate(
    gold_dir: Annotated[Path, typer.Argument(help="Texts with their .a1 and .a2, or .ann, files.")],
    answer_dir: Annotated[Path, typer.Argument(help="An .a2 or .ann file for each text.")],
    task: Annotated[
        int,
        typer.Option(
            min=1, max=3, help="1: core events; 2: all arguments; 3: negation, speculation."
        ),
    ] = 1,
    strict: Annotated[
        bool, typer.Option("--strict", help="Demand exact spans and whole nested events.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, not tables.")] = False,
    against: Annotated[
        Path | None,
        typer.Option(metavar="OTHER_DIR", help="Other answers, to compare by a paired bootstrap."),
    ] = None,
    errors: Annotated[
        Path | None,
        typer.Option(metavar="PAGE.html", help="Write the misses and false alarms, by cause."),
    ] = None,
) -> None:
    """Score events by the measure of the BioNLP Shared Tasks."""
    gold = read_gold(gold_dir)
    answers = _read_and_warn(gold_dir, answer_dir)
    report = measure.evaluate(gold, answers.documents, task=task, strict=strict)
    title = f"Task {task}, {'strict' if strict else 'approximate'} matching"
    result = report.to_json() | {"missing": answers.missing, "stray": answers.stray}
    tables = [_score_table(title, report)]
    if any(answer.entities_predicted for answer in answers.documents):
        entities = measure.evaluate_entities(gold, answers.documents)
        result["entities"] = entities.to_json()
        tables.append(_score_table("Entities, exact spans", entities))
    if against:
        others = _read_and_warn(gold_dir, against).documents
        other = measure.evaluate(gold, others, task=task, strict=strict)
        result["against"], line = _compare(report, other, against)
        tables.append(line)
    if errors:
        causes = _write_mistakes(errors, title, gold, answers.documents, task, strict)
        result["causes"] = causes
        rows = [[cause, str(n[MISS]), str(n[FALSE_ALARM])] for cause, n in causes.items()]
        tables.append(_align([["Cause", "misses", "false alarms"], *rows]))
    typer.echo(json.dumps(result, indent=2) if as_json else "\n\n".join(tables))


def _read_and_warn(gold_dir: Path, folder: Path) -> Answers:
    answers = read_answers(gold_dir, folder)
    for names, problem in (
        (answers.missing, "gold documents with no answer, whose events count as missed"),
        (answers.stray, "answers with no gold document, which are not scored"),
    ):
        if names:
            shown = ", ".join(names[:5]) + (", ..." if len(names) > 5 else "")
            typer.echo(f"Warning: {folder}: {problem}: {len(names)} ({shown})", err=True)
    return answers


def _compare(report: Report, other: Report, folder: Path) -> tuple[dict[str, Any], str]:
    from ..evaluation.significance import paired_bootstrap

    lead = paired_bootstrap(report, other)
    line = (
        f"Against {folder} (F1 {other.total.f1:.2f}): {lead.f1:+.2f}, "
        f"95% interval {lead.low:+.2f} to {lead.high:+.2f}, p = {lead.p_value:.4f} "
        f"(paired bootstrap, {lead.samples:,} samples)"
    )
    return {"total": other.total.to_json(), "difference": asdict(lead)}, line


def _write_mistakes(
    page: Path, title: str, gold: list[Document], answers: list[Document], task: int, strict: bool
) -> dict[str, dict[str, int]]:
    from ..analysis.sentences import split_sentences
    from ..view.mistakes import mistakes_page

    if page.suffix.lower() not in (".html", ".htm"):
        raise InputError("--errors writes a web page; give it a name that ends in .html", page)
    mistakes = find_mistakes(gold, answers, split_sentences, task=task, strict=strict)
    with faults_in(page):
        page.write_text(mistakes_page(mistakes, f"Mistakes: {title}"), "utf-8", "replace")
    typer.echo(f"Wrote {len(mistakes):,} mistakes to {page}", err=True)
    return count_causes(mistakes)


def _score_table(title: str, report: Report) -> str:
    header = [title, "gold", "matched", "answer", "matched", "precision", "recall", "F1"]
    rows = [_row(name, report.types[name]) for name in sorted(report.types)]
    table = _align([header, *rows, _row("Total", report.total)])
    if report.left_out:
        table += f"\nLeft out, for a type or label that the gold never uses: {report.left_out}"
    return table


def _row(name: str, counts: Counts) -> list[str]:
    scores = counts.precision, counts.recall, counts.f1
    return [name, *map(str, asdict(counts).values()), *(f"{score:.2f}" for score in scores)]


def _align(rows: list[list[str]]) -> str:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )
