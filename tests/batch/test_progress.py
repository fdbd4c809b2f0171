from spacy_bioevent.batch.progress import Progress
from spacy_bioevent.batch.shards import Result


def test_the_bar_shows_the_rate_of_fresh_work_and_the_time_left():
    progress = Progress(1000, show=True)
    with progress.bar as bar:
        bar.start_t -= 100
        progress.finished(Result(documents=5000), 100, resumed=True)
        progress.finished(Result(documents=300), 250, resumed=False)
        line = str(bar)
    assert line.startswith(" 25%")
    assert "5,300 documents, 3/s, 05:0" in line
    assert line.endswith(" left")
