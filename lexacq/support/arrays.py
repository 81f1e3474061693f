"""Names for the array types that stages pass each other."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Bools: TypeAlias = NDArray[np.bool_]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Sparse: TypeAlias = Any  # a scipy.sparse array; scipy ships no types
Block: TypeAlias = Sparse | Floats  # features, with a row for each word
Blocks: TypeAlias = dict[str, Block]
