import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example

from spacy_bioevent import BioeventError, Document, LimitWarning
from spacy_bioevent.pipeline.corpus import to_doc
from tests.running import python

TEXT = "IL-4 inhibits the phosphorylation of STAT1. TRAF2 does not bind CD40."


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("bioevent", config=config)
    return nlp


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


def shown(doc):
    for event in doc._.events:
        assert doc.text[event.trigger.start_char : event.trigger.end_char] == event.trigger.text
        assert event.trigger.text in event.trigger.span.text
    return [(str(event), event.score) for event in doc._.events]


def test_the_doc_gets_events_spans_and_a_graph_and_nothing_else(nlp):
    doc = nlp(TEXT)
    outer, inner, binding = doc._.events
    assert outer.args[1].value is inner
    assert binding.negated and not binding.speculated
    assert [span.text for span in doc.spans["bioevent_triggers"]] == [
        "inhibits",
        "phosphorylation",
        "bind",
    ]
    assert [(s.text, s.label_) for s in doc.spans["bioevent_entities"]][:2] == [
        ("IL-4", "Protein"),
        ("STAT1", "Protein"),
    ]
    assert doc._.event_graph.to_networkx()[0][1][0] == {"role": "Theme"}
    assert [t.text for t in doc] == [t.text for t in nlp.make_doc(TEXT)]
    assert not doc.has_annotation("ENT_IOB") and not doc.has_annotation("SENT_START")


def through_docbin(doc):
    return next(
        DocBin().from_bytes(DocBin(docs=[doc], store_user_data=True).to_bytes()).get_docs(doc.vocab)
    )


def retokenized(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    return doc


@pytest.mark.parametrize(
    "journey",
    [
        through_docbin,
        retokenized,
        Doc.copy,
        lambda doc: pickle.loads(pickle.dumps(doc)),
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: Doc(doc.vocab).from_json(doc.to_json(underscore=["bioevent_record"])),
    ],
)
def test_events_survive(nlp, journey):
    assert journey(nlp(TEXT))._.events == nlp(TEXT)._.events != []


def test_events_follow_their_words_when_docs_are_joined_and_sliced(nlp):
    doc = nlp(TEXT)
    assert shown(Doc.from_docs([nlp("Hello."), doc, doc])) == shown(doc) * 2
    cut = [token.text for token in doc].index("TRAF2")
    first, second = (part.as_doc(copy_user_data=True) for part in (doc[:cut], doc[cut:]))
    assert (shown(first), shown(second)) == (shown(doc)[:2], shown(doc)[2:])
    assert shown(Doc.from_docs([first, second])) == shown(doc)
    assert shown(Doc.from_docs([second, first])) == shown(doc)[2:] + shown(doc)[:2]
    assert shown(doc[1:cut].as_doc(copy_user_data=True)) == shown(doc)[1:2]


def test_events_pickle_and_a_second_run_replaces_the_first(nlp):
    doc = nlp(TEXT)
    assert pickle.loads(pickle.dumps(doc._.events)) == doc._.events == nlp(doc)._.events


@pytest.mark.parametrize("label", ["Protein", "GENE_OR_GENE_PRODUCT", "Gene"])
@pytest.mark.parametrize("group", [None, "ruler"])
def test_given_mentions_are_used_with_their_identifiers(nlp, label, group):
    doc = nlp.make_doc("We saw the expression of wombat and STAT1.")
    spans = [Span(doc, 5, 6, label, kb_id="42")]
    doc.spans.update({group: spans}) if group else doc.set_ents(spans)
    [event] = nlp(doc)._.events
    assert (event.args[0].value.text, event.args[0].value.kb_id) == ("wombat", "42")


def test_entities_of_other_kinds_leave_the_tagger_to_work_unless_it_is_forbidden(nlp):
    def with_person():
        doc = nlp.make_doc(TEXT)
        doc.ents = [Span(doc, 0, 1, "PERSON")]
        return doc

    assert shown(nlp(with_person())) == shown(nlp(TEXT))
    assert pipeline(entities="given")(with_person())._.events == []


def test_a_limit_is_warned_of_with_its_place(nlp):
    with pytest.warns(LimitWarning, match="character 0"):
        nlp("STAT1, " * 500)


def test_wrong_options_fail_at_once():
    for config in ({"entities": "gold"}, {"min_score": 80.0}):
        with pytest.raises(BioeventError):
            pipeline(**config)


def test_an_unused_pipeline_saves_its_weights_and_opens_with_no_import(nlp, tmp_path):
    pipeline().to_disk(tmp_path)
    program = f"import spacy; print(spacy.load({str(tmp_path)!r})({TEXT!r})._.events)"
    assert python("-c", program).stdout.strip() == str(nlp(TEXT)._.events)
    assert (tmp_path / "bioevent" / "events.npz").exists()


def test_a_pipeline_survives_bytes_pickle_and_a_bare_initialize(nlp):
    copy = pipeline().from_bytes(nlp.to_bytes())
    copy.initialize()
    assert shown(copy(TEXT)) == shown(pickle.loads(pickle.dumps(copy))(TEXT)) == shown(nlp(TEXT))


def test_two_spawned_processes(nlp, tmp_path):
    (tmp_path / "run.py").write_text(
        "import multiprocessing, spacy\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    nlp = spacy.blank('en'); nlp.add_pipe('bioevent'); nlp('p53 binds MDM2')\n"
        f"    for doc in nlp.pipe([{TEXT!r}] * 4, n_process=2, batch_size=1): print(doc._.events)\n"
    )
    assert python(tmp_path / "run.py").stdout.splitlines() == [str(nlp(TEXT)._.events)] * 4


def test_an_unrelated_pipeline_loads_neither_kernels_nor_weights():
    program = "import spacy, sys; spacy.blank('de'); print(*sys.modules)"
    loaded = set(python("-c", program).stdout.split())
    assert "spacy_bioevent.pipeline.registry" in loaded
    assert not loaded & {"numba", "onnxruntime", "spacy_bioevent.model"}


def test_update_goes_on_from_a_loaded_model():
    nlp, text = pipeline(), "IL-2 induces STAT6."
    [event] = nlp(text)._.events
    denial = to_doc(nlp, Document("", text, [arg.value for arg in event.args]))
    for _ in range(100):
        nlp.update([Example(nlp.make_doc(text), denial)])
    assert nlp(text)._.events == []


def test_training_on_docs_that_lost_their_events_fails(nlp):
    with pytest.raises(BioeventError, match="hold no events"):
        nlp.update([Example(nlp.make_doc(TEXT), nlp.make_doc(TEXT))])
