import re

import numpy as np
from scipy.optimize import linprog


def test_the_saved_page_had_content_and_is_cleared_away(page):
    assert re.search(r"wines\.html: [1-9]\d* kB", page.printed)
    assert not page.path.parent.exists()


def test_no_line_separates_the_wines(page):
    signs = np.where(page.y_train == "Barbera", 1, -1)
    rows = page.X_train.assign(constant=1).mul(signs, axis=0)
    search = linprog(np.zeros(3), -rows, -np.ones(len(rows)), bounds=(None, None))
    assert "infeasible" in search.message
