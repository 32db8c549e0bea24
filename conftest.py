"""Settings shared by the unit tests and the doctests."""

import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

plt.switch_backend("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")
