"""Operations on the rows of a sparse words × tags array."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from lexacq.support.arrays import Ints, Sparse
from lexacq.support.matrices import scale_rows


def from_mappings(rows: Sequence[Mapping[str, float]], tags: Sequence[str]) -> Sparse:
    """Lay out each word's values, with a column for each of `tags`."""
    columns = {tag: column for column, tag in enumerate(tags)}
    cells = (
        np.array([value for row in rows for value in row.values()], float),
        np.array([columns[tag] for row in rows for tag in row], np.int32),
        np.cumsum([0, *map(len, rows)]),
    )
    return sparse.csr_array(cells, shape=(len(rows), len(tags)))


def normalised(rows: Sparse) -> Sparse:
    """Scale each row, of which none is empty, to sum to 1."""
    return scale_rows(rows, 1 / rows.sum(axis=1))


def with_rows(table: Sparse, places: Ints, rows: Sparse) -> Sparse:
    """Return `table` with `rows` in the given places."""
    order = np.arange(table.shape[0])
    order[places] = table.shape[0] + np.arange(len(places))
    return sparse.vstack([table, rows], format="csr")[order]


def with_boundary(shares: Sparse) -> Sparse:
    """Add the sentence boundary as a last word, with a last tag of its own."""
    return sparse.block_diag([shares, sparse.eye_array(1)], format="csr")
