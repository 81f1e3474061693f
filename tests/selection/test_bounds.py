from fractions import Fraction
from math import comb, log, sqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexacq.selection.bounds import exact_bound, paper_bound


def tail(errors, wrong, seen, unseen):
    ways = sum(comb(wrong, e) * comb(seen + unseen - wrong, seen - e) for e in range(errors + 1))
    return Fraction(ways, comb(seen + unseen, seen))


@given(st.integers(1, 40), st.integers(1, 60), st.floats(0, 1), st.floats(0.01, 30))
def test_exact_bound_inverts_the_hypergeometric_tail(seen, unseen, risk, cost):
    errors = round(risk * seen)
    most = max(
        wrong
        for wrong in range(errors, errors + unseen + 1)
        if log(tail(errors, wrong, seen, unseen)) >= log(0.05) - cost
    )
    assert exact_bound(errors, seen=seen, unseen=unseen, cost=cost) == (most - errors) / unseen


def test_a_fixed_lexicon_is_certified_at_no_cost():
    assert exact_bound(30, seen=100, unseen=19_900) == pytest.approx(0.384, abs=0.001)


def test_a_prior_too_small_for_a_float_still_gives_a_bound():
    sizes = {"seen": 40_000, "unseen": 960_000, "cost": 3000}
    assert 0.25 < exact_bound(10_000, **sizes) < paper_bound(0.25, **sizes) < 0.5


def test_equation_1():
    slack = sqrt((600 / 500) * (501 / 500) * (7 + log(20)) / 200)
    assert paper_bound(0.3, seen=100, unseen=500, cost=7) == pytest.approx(0.3 + slack)


def test_no_unseen_word_can_be_wrong():
    assert exact_bound(3, seen=5, unseen=0) == paper_bound(0.6, seen=5, unseen=0, cost=1) == 0
