import json
import shutil
from dataclasses import asdict

import pytest

from spacy_bioevent.evaluation.answers import read_answers, read_gold
from spacy_bioevent.evaluation.measure import evaluate


@pytest.mark.parametrize(
    ("name", "task"), [("light", "2011-ge"), ("heavy", "2011-ge"), ("cg", "2013-cg")]
)
def test_counts_are_those_of_the_official_scorers(shared, corpus, tmp_path, name, task):
    shutil.unpack_archive(shared / "scoring" / "predictions.tar.gz", tmp_path)
    gold = read_gold(corpus(task) / "devel")
    answers = read_answers(corpus(task) / "devel", next(tmp_path.rglob(name))).documents
    expected = json.loads((shared / "scoring" / "expected.json").read_text())[name]
    for setting, rows in expected.items():
        report = evaluate(gold, answers, task=int(setting[4]), strict=setting.endswith("strict"))
        ours = report.types | {"total": report.total}
        for row, counts in rows.items():
            assert asdict(ours[row]) == pytest.approx(counts, abs=2), (setting, row)
