import numpy as np
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn import metrics


def k_means_pp(points, centers, u=0):
    d2 = metrics.pairwise_distances_argmin_min(points, centers, metric="sqeuclidean")[1]
    probability = d2 / d2.sum()
    taken = np.searchsorted(probability.cumsum(), u, side="right") + 1
    return {"d2": d2, "total": d2.sum(), "probability": probability, "next": taken}


def fuzzy_c_means(points, centers, m=2):
    """Bezdek's form, from ratios of distances."""
    d = cdist(points, centers)
    with np.errstate(all="ignore"):
        u = 1 / ((d[:, :, None] / d[:, None, :]) ** (2 / (m - 1))).sum(axis=2)
        u = np.where((d == 0).any(axis=1, keepdims=True), (d == 0) / (d == 0).sum(axis=1, keepdims=True), u)
    moved = [np.average(points, axis=0, weights=column**m) for column in u.T]
    return {"d2": d**2, "membership": u, "centers_1": moved}


def multiclass_f1(matrix, setting="none", extra="none"):
    actual, predicted = (np.repeat(index.ravel(), np.ravel(matrix)) for index in np.indices(np.shape(matrix)))
    rules = {"labels": range(len(matrix)), "zero_division": 0}
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(actual, predicted, **rules)
    averages = {
        f"{average}_f1": metrics.f1_score(actual, predicted, average=average, **rules)
        for average in ("macro", "micro", "weighted")
    }
    return {"precision": precision, "recall": recall, "f1": f1, **averages}


def information_gain(counts):
    counts = np.array(counts)
    before, branches = stats.entropy(counts.sum(axis=0), base=2), stats.entropy(counts, base=2, axis=1)
    # The gain is the mutual information of branch and class, which needs no conditional entropy.
    gain = before + stats.entropy(counts.sum(axis=1), base=2) - stats.entropy(counts.ravel(), base=2)
    return {"entropy": before, "branches": branches, "remainder": before - gain, "gain": gain}


ORACLES = {
    "k-means++": k_means_pp,
    "fuzzy-c-means": fuzzy_c_means,
    "multiclass-f1": multiclass_f1,
    "information-gain": information_gain,
}
