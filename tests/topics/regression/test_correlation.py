import numpy as np
from scipy import stats

from tests.support.problems import large_table, solved


def oracle(x, y, setting):
    scatter = np.cov(x, y, bias=True)
    return {
        "x_mean": np.mean(x),
        "y_mean": np.mean(y),
        "cov": scatter[0, 1],
        "var_x": scatter[0, 0],
        "var_y": scatter[1, 1],
        "r": stats.pearsonr(x, y).statistic,
    }


def homework():
    large = large_table()
    return {"x": large.x, "y": large.y}


def test_exam_scores_from_openstax():
    """Illowsky and Dean, Introductory Statistics, "The Regression Equation"."""
    third = [65, 67, 71, 71, 66, 75, 67, 70, 71, 69, 69]
    final = [175, 133, 185, 163, 126, 198, 153, 163, 159, 151, 159]
    assert round(solved("correlation", "value", x=third, y=final)["r"], 4) == 0.6631
