"""The command as users run it, with the bundled model."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from subprocess import DEVNULL, PIPE
from threading import Thread

import distributed
import pytest

from spacy_bioevent import ModelError
from spacy_bioevent.batch import Job
from spacy_bioevent.batch.shards import SHARD_DOCUMENTS

COMMAND = [sys.executable, "-m", "spacy_bioevent"]
SENTENCE = "IL-4 inhibits the phosphorylation of STAT1."
# Enough shards that the first is written while two workers still hold others.
RECORDS = [
    json.dumps({"id": f"d{n}", "text": f"Day {n}." if n % 20 else SENTENCE}) + "\n"
    for n in range(12 * SHARD_DOCUMENTS)
]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


def bioevent(*args, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, args)], capture_output=True, encoding="utf-8", check=False, **options
    )
    assert "Traceback" not in done.stderr
    return done


@contextmanager
def running(*args, **options):
    with subprocess.Popen(list(map(str, args)), encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def midway(out, *options):
    """A run that has finished some shards and waits on standard input for the last three."""
    command = *COMMAND, "extract", "-", "--from", "jsonl", "-o", out, *options
    with running(*command, stdin=PIPE, stderr=PIPE, start_new_session=True) as process:
        process.stdin.writelines(RECORDS[: 9 * SHARD_DOCUMENTS])
        process.stdin.flush()
        wait_until(lambda: any(out.parent.glob(".*.partial/*.shard")))
        yield process


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    path = tmp_path_factory.mktemp("input") / "records.jsonl"
    path.write_text("".join(RECORDS))
    return path


@pytest.fixture(scope="module")
def unbroken(records):
    return bioevent("extract", records).stdout.splitlines()


def lines(path):
    return path.read_text("utf-8").splitlines()


def test_text_goes_to_standard_output_and_the_summary_to_standard_error():
    done = bioevent("extract", "--text", SENTENCE)
    assert "Phosphorylation" in {event["type"] for event in json.loads(done.stdout)["events"]}
    assert done.stderr.endswith("events in 1 document\n")
    assert done.returncode == 0


def test_the_suffix_of_the_output_chooses_its_format(tmp_path):
    bioevent("extract", "--text", SENTENCE, "-o", tmp_path / "new" / "rows.TSV")
    assert lines(tmp_path / "new" / "rows.TSV")[1].startswith("text\tIL-4\tSTAT1\t")


def test_options_reach_the_model():
    found = json.loads(bioevent("extract", "--text", SENTENCE, "--min-score", 1).stdout)
    assert (found["events"], len(found["entities"])) == ([], 2)
    record = json.dumps({"text": SENTENCE, "entities": []})
    done = bioevent("extract", "-", "--entities", "predict", input=record)
    assert json.loads(done.stdout)["entity_origin"] == "predicted"


def test_answers_for_given_entities_can_be_scored(tmp_path):
    (gold := tmp_path / "gold").mkdir()
    (gold / "a.b.txt").write_text(SENTENCE)
    (gold / "a.b.a1").write_text("T7\tProtein 37 42\tSTAT1\n")
    (gold / "a.b.a2").write_text(
        "T8\tPhosphorylation 18 33\tphosphorylation\nE1\tPhosphorylation:T8 Theme:T7\n"
    )
    bioevent("extract", gold, "--to", "a2", "-o", tmp_path / "answers")
    assert [path.name for path in (tmp_path / "answers").iterdir()] == ["a.b.a2"]
    report = json.loads(bioevent("evaluate", gold, tmp_path / "answers", "--json").stdout)
    assert report["total"]["gold_matched"] == 1


def test_a_bad_document_is_named_and_sets_the_exit_status(tmp_path):
    (tmp_path / "good.txt").write_text(SENTENCE)
    (tmp_path / "bad.txt").write_text("A NUL\0byte")
    done = bioevent("extract", tmp_path)
    assert (json.loads(done.stdout)["id"], done.returncode) == ("good", 3)
    assert "bad.txt" in done.stderr
    assert "1 failed and left out" in done.stderr


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["absent.txt", "-o", "out"], "absent.txt: no such file"),
        (["--text", "A", "--model", "absent", "-o", "out"], "absent"),
        (["--text", "A", "--to", "brat"], "name one with -o"),
        (["--text", "A", "--to", "tsv", "-o", "."], "written to a file"),
        (["--text", "A", "-o", "out.jsonl.gz"], "not compressed"),
        (["--text", "A", "--scheduler", "nonsense://"], "no Dask scheduler answers"),
        ([], "either INPUT or --text"),
    ],
)
def test_a_mistake_gets_one_message_and_leaves_nothing(tmp_path, args, message):
    done = bioevent("extract", *args, cwd=tmp_path)
    assert message in done.stderr
    assert (done.returncode != 0, done.stdout, list(tmp_path.iterdir())) == (True, "", [])


def test_a_scheduler_that_is_not_there_gets_one_message(monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "0.5s")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = bioevent(
            "extract", "--text", "A", "--scheduler", f"127.0.0.1:{deaf.getsockname()[1]}"
        )
    assert done.stderr.startswith("Error: no Dask scheduler answers at 127.0.0.1")


def test_a_closed_pipe_is_quiet(records):
    with running(*COMMAND, "extract", records, "--workers", 2, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert "Error" not in process.stderr.read()


@posix
def test_after_ctrl_c_the_command_resumes(tmp_path, records, unbroken):
    with midway(out := tmp_path / "out.jsonl", "--workers", 2) as process:
        os.killpg(process.pid, signal.SIGINT)
        messages = process.stderr.read()
        assert process.wait() == 130
    assert "Run the same command to resume" in messages
    assert "Traceback" not in messages
    assert not out.exists()
    assert "resumed from an earlier run" in bioevent("extract", records, "-o", out).stderr
    assert lines(out) == unbroken


@posix
def test_workers_end_when_the_command_is_killed(tmp_path):
    with midway(tmp_path / "out.jsonl", "--workers", 2) as process:
        process.kill()
        # Standard error stays open for as long as any worker lives.
        assert "Traceback" not in process.communicate(timeout=60)[1]


@posix
def test_after_the_disk_refuses_a_write_the_command_resumes(tmp_path, records, unbroken):
    import resource

    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, 2**21))

    done = bioevent("extract", records, "-o", out := tmp_path / "out.jsonl", preexec_fn=cap_files)
    assert (done.returncode, out.exists()) == (1, False)
    assert done.stderr.endswith("Error: File too large\n")
    assert "resumed from an earlier run" in bioevent("extract", records, "-o", out).stderr
    assert lines(out) == unbroken


@posix
def test_a_dask_cluster_gives_the_same_output_though_a_worker_is_killed(tmp_path, unbroken):
    contact = tmp_path / "scheduler.json"
    shared = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
    with ExitStack() as stack:

        def dask(*args):
            command = sys.executable, "-m", "dask", *args, *shared, "--scheduler-file", contact
            return stack.enter_context(running(*command, stderr=DEVNULL))

        dask("scheduler", "--port", 0)
        wait_until(contact.exists)
        options = "--no-nanny", "--nthreads", 1, "--local-directory", tmp_path
        workers = [dask("worker", *options) for _ in range(2)]
        client = stack.enter_context(distributed.Client(scheduler_file=str(contact)))
        client.wait_for_workers(2, timeout=120)
        addresses = {pid: address for address, pid in client.run(os.getpid).items()}
        with midway(out := tmp_path / "out.jsonl", "--scheduler", client.scheduler.address) as run:
            # Frozen first, so that it is sure to die with a shard in its hands.
            workers[0].send_signal(signal.SIGSTOP)
            rest = "".join(RECORDS[9 * SHARD_DOCUMENTS :])
            feeding = Thread(target=run.communicate, args=[rest])
            feeding.start()
            wait_until(lambda: client.processing()[addresses[workers[0].pid]])
            workers[0].kill()
            feeding.join(120)
        assert (run.returncode, len(client.nthreads())) == (0, 1)
    assert lines(out) == unbroken


def test_a_worker_with_another_model_refuses_to_work():
    with pytest.raises(ModelError, match="install the same on every machine"):
        Job().extract([], "the fingerprint of another model")
