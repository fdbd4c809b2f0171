import os

from tests.running import python

PROGRAM = """
from spacy_bioevent.sparse.weights import Bag, new_table, score
import numpy as np
print(score(new_table(4) + 1, [Bag.of(np.zeros((1, 3), np.uint32))], 1, 1).item())
"""
# numba tries a folder by making a temporary file in it.
READ_ONLY = """
import tempfile
def refuse(*_, **__): raise PermissionError
tempfile.TemporaryFile = refuse
"""


def test_only_the_first_run_compiles_and_says_so(tmp_path):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    first, second = (python("-c", PROGRAM, env=environment) for _ in range(2))
    assert first.stdout == second.stdout == "3.0\n"
    assert ("Compiling" in first.stderr, "Compiling" in second.stderr) == (True, False)


def test_kernels_run_where_no_folder_is_writable():
    done = python("-c", READ_ONLY + PROGRAM)
    assert done.stdout == "3.0\n"
    assert "Compiling" in done.stderr
