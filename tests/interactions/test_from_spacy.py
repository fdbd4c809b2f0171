import spacy

from spacy_bioevent.interactions import find_interactions
from spacy_bioevent.view import draw


def test_a_processed_doc_gives_rows_and_a_picture():
    nlp = spacy.blank("en")
    nlp.add_pipe("bioevent")
    doc = nlp("We read. IL-4 inhibits the phosphorylation of STAT1.")
    (row,) = find_interactions(doc, id="paper")
    assert (row.document, row.source, row.target, row.sign) == (
        "paper",
        "IL-4",
        "STAT1",
        "negative",
    )
    assert row.sentence == "IL-4 inhibits the phosphorylation of STAT1."
    assert ">Negative regulation<" in draw(doc).svg
