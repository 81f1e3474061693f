from collections import Counter

import numpy as np
import pytest

from lexacq.support.matrices import incidence


@pytest.mark.parametrize(
    "keys",
    [[], [3, 3, -1, 5, 3], [2**62, -(2**62), 7, 7], [0.5, 0.25, 0.5], ["b", "a", "b", "c"]],
    ids=["none", "close", "far apart", "fractions", "strings"],
)
def test_incidence_has_a_column_for_each_distinct_key_in_order(keys):
    rows = np.arange(len(keys)) // 2
    counts = Counter(zip(rows.tolist(), keys, strict=True))
    expected = [[counts[row, key] for key in sorted(set(keys))] for row in range(4)]
    assert incidence(rows, keys, 4).toarray().tolist() == expected
