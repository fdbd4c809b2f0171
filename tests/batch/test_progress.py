from spacy_bioevent.batch import progress
from spacy_bioevent.batch.shards import Result


def test_long_work_shows_the_rate_of_fresh_documents_and_the_time_left(monkeypatch, capsys):
    clock = iter([0, 0.5, 100])
    monkeypatch.setattr(progress, "monotonic", lambda: next(clock))
    shown = progress.Progress(1000, show=True)
    shown.finished(Result(documents=5000), 100, resumed=True)
    assert capsys.readouterr().err == ""
    shown.finished(Result(documents=300), 250, resumed=False)
    line = capsys.readouterr().err.strip()
    shown.close()
    assert line.startswith("25%")
    assert line.endswith("5,300 documents, 3/s, ? left")
