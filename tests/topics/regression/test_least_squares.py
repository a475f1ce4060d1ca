import numpy as np
from scipy import stats
from sklearn import metrics

from tests.support.problems import large_table, parts_json


def oracle(x, y, setting, x_new=0):
    line = stats.linregress(x, y)
    scatter = np.cov(x, y) * (len(x) - 1)
    return {
        "x_mean": np.mean(x),
        "y_mean": np.mean(y),
        "sxx": scatter[0, 0],
        "sxy": scatter[0, 1],
        "w": line.slope,
        "b": line.intercept,
        "mse": metrics.mean_squared_error(y, np.polyval([line.slope, line.intercept], x)),
        "prediction": np.polyval([line.slope, line.intercept], x_new),
    }


def homework():
    large = large_table()
    return {"x": large.x, "y": large.y}


def test_the_course_notes_line():
    found = parts_json("least-squares", x=[1, 2, 3, 4, 5], y=[2, 4, 5, 4, 5])
    assert [found[name]["exact"] for name in ("w", "b", "mse")] == ["3/5", "11/5", "12/25"]


def test_exam_scores_from_openstax():
    """Illowsky and Dean, Introductory Statistics, "The Regression Equation"."""
    third = [65, 67, 71, 71, 66, 75, 67, 70, 71, 69, 69]
    final = [175, 133, 185, 163, 126, 198, 153, 163, 159, 151, 159]
    found = parts_json("least-squares", x=third, y=final)
    assert (round(found["w"]["value"], 2), round(found["b"]["value"], 3)) == (4.83, -173.513)
