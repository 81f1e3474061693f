import numpy as np
import pytest


@pytest.fixture
def examples():
    """Make sparse features, and labels that depend on them and on each other."""

    def make(rows=120, features=8, labels=4, seed=0):
        random = np.random.default_rng(seed)
        X = random.normal(size=(rows, features)) * (random.random((rows, features)) < 0.5)
        shared_noise = random.normal(size=(rows, 2)) @ random.normal(size=(2, labels))
        return X, (X @ random.normal(size=(features, labels)) + shared_noise > 0.5).astype(int)

    return make
