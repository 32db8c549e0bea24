import numpy as np
import pytest
from scipy.stats import binomtest

from classify_edu.intervals import binomial_interval


@pytest.mark.parametrize(("hits", "trials"), [(0, 7), (1, 1), (9, 10), (450, 500)])
def test_bounds_are_the_exact_ones_of_scipy(hits, trials):
    def exact(alternative):
        return binomtest(hits, trials, alternative=alternative).proportion_ci(0.9)

    assert binomial_interval(hits, trials, 0.9) == pytest.approx(exact("two-sided"))
    one_sided = exact("greater").low, exact("less").high
    assert binomial_interval(hits, trials, 0.9, sides=1) == pytest.approx(one_sided)


def test_no_trials_rule_nothing_out_even_in_an_array():
    low, high = binomial_interval([0, 10], [0, 10])
    np.testing.assert_allclose(low, [0, 0.025**0.1])
    np.testing.assert_array_equal(high, [1, 1])
