from dataclasses import replace

import networkx
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_bioevent.interactions import build_network, find_interactions, write_graphml, write_tsv
from spacy_bioevent.interactions.tsv import COLUMNS, to_lines
from tests.interactions.notation import annotated

(DENIED,) = find_interactions(
    annotated('"X" never raised NF-κB', "Pos(raised, negated, Cause=X, Theme='NF-κB')")
)


def test_the_table_reads_back_with_its_denial(tmp_path):
    write_tsv([DENIED], tmp_path / "rows.tsv")
    table = pandas.read_csv(tmp_path / "rows.tsv", sep="\t", dtype=str, keep_default_na=False)
    assert dict(table.iloc[0, :12]) == {
        "document": "doc",
        "source": "X",
        "target": "NF-κB",
        "source_id": "",
        "target_id": "",
        "mechanism": "Positive_regulation",
        "sign": "positive",
        "site": "",
        "negated": "true",
        "speculated": "false",
        "score": "1.0",
        "sentence": '"X" never raised NF-κB',
    }


@pytest.mark.parametrize("cell", ["=1+1", "+1", "-1+1", "@SUM(1)", "\t=1", "\r\n =1"])
def test_a_formula_stays_text(cell):
    assert to_lines([replace(DENIED, document=cell)]).startswith(f"'{cell.strip()}\t")


@given(st.text(st.characters(exclude_categories=())))
def test_any_text_keeps_to_its_cell(text):
    (line,) = to_lines([replace(DENIED, source=text)]).encode().decode().splitlines()
    assert line.count("\t") == len(COLUMNS) - 1


def test_graphml_reads_back_with_its_denial_and_with_markup_as_text(tmp_path):
    odd = replace(DENIED, source="<b>&amp;\x00\ud800]]>", sentence="</data>\x1b")
    write_graphml(build_network([odd]), tmp_path / "network.graphml")
    network = networkx.read_graphml(tmp_path / "network.graphml")
    ((source, _, edge),) = network.edges(data=True)
    assert network.nodes[source]["label"] == "<b>&amp;\ufffd\ufffd]]>"
    assert (edge["negated"], edge["support"], edge["against"]) == (True, 0, 1)
    assert edge["counter_evidence"] == "[doc] </data>\ufffd"
