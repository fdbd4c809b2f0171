import shutil
import tarfile
from random import Random

import pytest
import spacy

from spacy_bioevent import Document, InputError
from spacy_bioevent.workflow.assets import gather
from spacy_bioevent.workflow.conversion import verify
from spacy_bioevent.workflow.grammar import Grammar, word_class
from spacy_bioevent.workflow.leaks import EvaluationSets
from tests.running import DEMO, ROOT, python

LONG = "This sentence is long enough that no two papers would share it by chance, however dull it is to read."


def test_the_demo_workflow_trains_scores_and_packages(tmp_path):
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(DEMO, tmp_path / "assets" / "demo")
    assert "Gene_expression" in python("-m", "spacy", "project", "run", "demo", tmp_path).stdout
    [packaged] = tmp_path.glob("packages/*/en_bioevent_demo/*/config.cfg")
    assert spacy.load(packaged.parent)("TRAF6 binds CD40.")._.events[0].type == "Binding"


def test_a_leak_is_found_by_id_or_by_a_shared_sentence():
    evaluation = EvaluationSets([Document("PMID-12", LONG), Document("PMC-34-01-Results", "")])
    leaks = (
        Document("12", ""),
        Document("PMC34-02", ""),
        Document("x", f"New. {LONG.upper()} More."),
    )
    assert all(document in evaluation for document in leaks)
    assert Document("34", "This sentence is short.") not in evaluation


def test_assets_come_from_a_local_folder_or_else_their_address(tmp_path):
    (local := tmp_path / "local").mkdir()
    with tarfile.open(local / "one.tar.xz", "w:xz") as archive:
        archive.add(DEMO / "treebank.conllu", "trees")
    address = (DEMO / "treebank.conllu").as_uri()
    (project := tmp_path / "project.yml").write_text(
        f"assets: [{{dest: one.tar.gz, url: 'file:///none'}}, {{dest: two.txt, url: '{address}'}}]"
    )
    gather(project, local, tmp_path / "raw")
    assert (tmp_path / "raw/one/trees").read_bytes() == (tmp_path / "raw/two/two.txt").read_bytes()
    with pytest.raises(InputError, match="BIOEVENT_ASSETS"):
        gather(project, None, tmp_path / "raw")


def test_other_content_is_refused(demo):
    with pytest.raises(InputError, match="not the release"):
        verify("2009", demo[0], DEMO)


def test_a_template_gives_its_events_at_their_words():
    grammar = Grammar([], {}, {"MOD": word_class(Acetylation="acetylate")}, [("p53", "P")] * 4)
    document = grammar.write("so A never MOD.s B. => no(by(A, MOD(Theme=B)))", "", Random(0))
    assert document.text == "So p53 never acetylates p53."
    inner, outer = document.events
    assert (outer.type, outer.negated, inner.negated) == ("Catalysis", True, True)
    assert (outer.args[0].value.start_char, inner.args[0].value.start_char) == (3, 24)
