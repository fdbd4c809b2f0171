import json
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from spacy_bioevent import BioeventError, Document
from spacy_bioevent.batch import OUTPUTS, Workers, local_workers, run_batch, shards
from spacy_bioevent.formats.inputs import read_inputs
from spacy_bioevent.formats.standoff import read_corpus
from tests.batch.scripted import ScriptedJob, documents

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(shards, "SHARD_DOCUMENTS", 4)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def contents(path):
    if path.is_file():
        return path.read_bytes()
    return {file.name: file.read_bytes() for file in path.iterdir()}


def listing(folder):
    return sorted(path.name for path in folder.iterdir())


def ids(path):
    return [json.loads(line)["id"] for line in path.read_text().splitlines()]


def interrupt(out, items, **options):
    with pytest.raises(KeyboardInterrupt):
        run_batch(items, out, ScriptedJob(halt="interrupt", **options))


@pytest.mark.parametrize("to", OUTPUTS)
def test_two_workers_write_what_one_does(tmp_path, to):
    run_batch(documents(50), tmp_path / "one", ScriptedJob(to=to))
    with local_workers(2) as workers:
        run_batch(documents(50), tmp_path / "two", ScriptedJob(to=to), workers=workers)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert listing(tmp_path) == ["one", "two"]


@pytest.mark.parametrize(
    ("to", "mark"),
    [
        ("jsonl", '"negated": true'),
        ("a2", "Negation E1"),
        ("brat", "Negation E1"),
        ("tsv", "positive\\t\\ttrue"),
        ("graphml", '<data key="negated">True'),
        ("html", '"negated": true'),
    ],
)
def test_a_denial_reaches_every_export(out, to, mark):
    run_batch(documents(1), out, ScriptedJob(to=to))
    assert mark in str(contents(out))


def test_brat_gets_a_configuration_for_the_whole_folder(out):
    run_batch([*documents(1), Document("none", "No events.")], out, ScriptedJob(to="brat"))
    conf = (out / "annotation.conf").read_text()
    assert "Positive_regulation\tCause*:Protein, Theme*:Protein" in conf
    assert "Negation\tArg:<EVENT>" in conf


def test_reading_keeps_only_a_little_ahead_of_writing(out):
    ahead = []

    def stream():
        for number, document in enumerate(documents(200)):
            ahead.append(number - 4 * len(list(out.parent.glob(".out.partial/*.shard"))))
            yield document

    with ThreadPoolExecutor(2) as pool:
        run_batch(stream(), out, ScriptedJob(), workers=Workers(pool, lambda: 3))
    assert max(ahead) < 3 * 4


def test_a_failing_document_is_named_and_the_rest_are_kept(out, caplog):
    tally = run_batch(documents(8, d1="refuse", d2="crash", d5="limit"), out, ScriptedJob())
    assert ids(out) == ["d0", "d3", "d4", "d5", "d6", "d7"]
    assert caplog.messages == [
        "document d1: it is too long",
        "document d2: IndexError: a bug",
        "document d5: a sentence was cut",
    ]
    assert str(tally) == "6 events in 6 documents; 2 failed and left out; 1 place past a limit"


def test_a_damaged_record_costs_only_itself(tmp_path, out, caplog):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.jsonl").write_text('{"id": "a", "text": "A"}\n{"te\0\n{"id": "c", "text": "C"}\n')
    (folder / "LICENSE").write_text("MIT")
    tally = run_batch(read_inputs([folder]), out, ScriptedJob())
    assert (ids(out), tally.failed, tally.skipped) == (["a", "c"], 1, 1)
    assert "a.jsonl:2" in caplog.text


def test_where_everything_fails_nothing_is_left_behind(tmp_path, out):
    with pytest.raises(BioeventError, match="nothing to write"):
        run_batch(documents(1, d0="refuse"), out, ScriptedJob(to="tsv"))
    assert listing(tmp_path) == []


@pytest.mark.parametrize("to", OUTPUTS)
def test_a_resumed_run_writes_what_an_unbroken_one_does(tmp_path, out, to):
    items = documents(20, d2="refuse", d13="halt")
    interrupt(out, items, to=to)
    assert not out.exists()
    tally = run_batch(items, out, ScriptedJob(to=to))
    assert (tally.documents, tally.resumed, tally.failed) == (19, 11, 1)
    run_batch(items, tmp_path / "unbroken", ScriptedJob(to=to))
    assert contents(out) == contents(tmp_path / "unbroken")
    assert listing(tmp_path) == ["out", "unbroken"]


@pytest.mark.parametrize(
    ("halt", "error", "message"),
    [
        pytest.param("kill", BioeventError, "a worker was lost at or soon after", marks=posix),
        ("full disk", OSError, "No space left"),
    ],
)
def test_a_run_resumes_after_a_fault_in_a_worker(out, caplog, halt, error, message):
    items = documents(60, d50="halt")
    with local_workers(2) as workers, pytest.raises(error, match=message):
        run_batch(items, out, ScriptedJob(halt=halt), workers=workers)
    assert "Run the same command to resume" in caplog.text
    assert run_batch(items, out, ScriptedJob()).resumed > 0
    assert ids(out) == [item.id for item in items]


@pytest.mark.parametrize("change", [{"version": "2"}, {"min_score": 0.5}, {"to": "tsv"}])
def test_work_done_under_other_settings_is_not_reused(out, change):
    interrupt(out, documents(20, d13="halt"))
    assert run_batch(documents(20), out, ScriptedJob(**change)).resumed == 0


def test_a_changed_document_and_a_torn_shard_are_done_again(out):
    interrupt(out, documents(20, d13="halt"))
    (torn,) = (p for p in out.parent.glob(".out.partial/*.shard") if b'"d4"' in p.read_bytes())
    torn.write_bytes(torn.read_bytes()[:-10])
    assert run_batch(documents(20, d1="Edited."), out, ScriptedJob()).resumed == 4
    assert ids(out) == [item.id for item in documents(20)]
    assert "Edited." in out.read_text()


def test_a_journal_of_another_version_is_left_alone(tmp_path, out):
    (tmp_path / ".out.partial").mkdir()
    (marker := tmp_path / ".out.partial" / "bioevent-journal-2").touch()
    with pytest.raises(BioeventError, match="delete it to start afresh"):
        run_batch(documents(1), out, ScriptedJob())
    assert marker.exists()


def test_an_existing_file_is_replaced_only_when_asked_and_only_at_the_end(out):
    out.write_text("mine")
    with pytest.raises(BioeventError, match="--overwrite"):
        run_batch(documents(1), out, ScriptedJob())
    with pytest.raises(KeyboardInterrupt):
        run_batch(documents(9, d8="halt"), out, ScriptedJob(halt="interrupt"), overwrite=True)
    assert out.read_text() == "mine"
    run_batch(documents(1), out, ScriptedJob(), overwrite=True)
    assert ids(out) == ["d0"]


def test_a_file_that_appears_during_the_run_is_kept(out):
    def stream():
        yield from documents(1)
        out.write_text("mine")

    with pytest.raises(BioeventError, match="already exists"):
        run_batch(stream(), out, ScriptedJob())
    assert out.read_text() == "mine"


def test_overwriting_a_folder_keeps_its_other_files(out):
    out.mkdir()
    interrupt(out, documents(9, d8="halt"), to="a2")
    assert run_batch(documents(8), out, ScriptedJob(to="a2")).resumed == 8
    (out / "notes.md").write_text("mine")
    with pytest.raises(BioeventError, match="--overwrite"):
        run_batch(documents(1), out, ScriptedJob(to="a2"))
    run_batch(documents(1, d0="New."), out, ScriptedJob(to="a2"), overwrite=True)
    assert (out / "notes.md").read_text() == "mine"
    assert (out / "d0.txt").read_text().endswith("New.")


@posix
def test_a_named_pipe_is_written_to_and_not_replaced(out):
    os.mkfifo(out)
    with ThreadPoolExecutor() as pool:
        received = pool.submit(out.read_text)
        run_batch(documents(2), out, ScriptedJob(to="tsv"))
    assert out.is_fifo()
    assert len(received.result().splitlines()) == 3


def test_no_id_can_overwrite_another_document_or_leave_the_folder(tmp_path, out):
    names = ["a", "a", "A", "a~2", "x/y", "x_y", "../up", "", "NUL", "é", "e\u0301", "v1.2 β"]
    names += ["β" * 200, "β" * 201]
    items = [Document(name, f"Text {number}") for number, name in enumerate(names)]
    run_batch(items, out, ScriptedJob(to="a2"))
    stems = {document.text: document.id for document in read_corpus(out)}
    assert [stems[item.text] for item in items] == [
        *("a", "a~2", "A~3", "a~2~2", "x_y", "x_y~2", "_._up", "_", "_NUL", "é", "e\u0301~2"),
        *("v1.2 β", "β" * 115, "β" * 115 + "~2"),
    ]
    assert listing(tmp_path) == ["out"]
