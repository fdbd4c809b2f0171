"""Whether one system's lead over another would survive another draw of documents."""

from dataclasses import astuple, dataclass

import numpy as np

from ..errors import BioeventError
from .measure import Counts, Report


@dataclass(slots=True, frozen=True)
class Difference:
    #: The first system's F1 less the second's, and its 95% interval.
    f1: float
    low: float
    high: float
    #: Two-sided: how often chance would give a difference this large.
    p_value: float
    samples: int


def paired_bootstrap(
    first: Report, second: Report, *, samples: int = 10_000, seed: int = 0
) -> Difference:
    """Resamples documents, the same ones for both systems (Berg-Kirkpatrick et al. 2012)."""
    if [counts.gold for counts in first.documents] != [counts.gold for counts in second.documents]:
        raise BioeventError("both reports must score the same gold documents on the same task")
    size = len(first.documents)
    if size < 2:
        raise BioeventError("a bootstrap needs at least two documents")
    pairs = zip(first.documents, second.documents, strict=True)
    table = np.array([astuple(ours) + astuple(theirs) for ours, theirs in pairs])
    random = np.random.default_rng(seed)
    leads = np.empty(samples)
    for sample in range(samples):
        sums = (np.bincount(random.integers(size, size=size), minlength=size) @ table).tolist()
        leads[sample] = Counts(*sums[:4]).f1 - Counts(*sums[4:]).f1
    lead = first.total.f1 - second.total.f1
    as_large = int(np.count_nonzero(np.abs(leads - lead) >= abs(lead)))
    low, high = np.percentile(leads, [2.5, 97.5]).tolist()
    return Difference(lead, low, high, (as_large + 1) / (samples + 1), samples)
