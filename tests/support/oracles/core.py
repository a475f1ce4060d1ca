import numpy as np
from scipy import stats
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist
from sklearn import metrics, preprocessing
from sklearn.linear_model import LinearRegression


def norms(x):
    return {"l1": np.linalg.norm(x, 1), "l2": np.linalg.norm(x)}


def min_max(x, low, high):
    return {"min": np.min(x), "max": np.max(x), "scaled": preprocessing.minmax_scale(np.array(x, float), (low, high))}


def z_score(x, divisor):
    ddof = int(divisor == "n-1")
    return {
        "mean": np.mean(x),
        "variance": np.var(x, ddof=ddof),
        "sd": np.std(x, ddof=ddof),
        "scaled": stats.zscore(x, ddof=ddof),
    }


def decimal_scaling(x):
    j = max(int(np.floor(np.log10(np.max(np.abs(x))))) + 1, 0)
    return {"j": j, "scaled": np.array(x) / 10**j}


def least_squares(x, y, setting, x_new=0):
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


def normal_equations(X, y):
    design, fit = preprocessing.add_dummy_feature(X), LinearRegression().fit(X, y)
    return {"xtx": design.T @ design, "xty": design.T @ y, "w": fit.coef_, "b": fit.intercept_}


def f1(setting, tp=0, fp=0, fn=0, tn=0, actual=None, predicted=None):
    if actual is None:
        actual, predicted = np.repeat([[1, 1], [0, 1], [1, 0], [0, 0]], [tp, fp, fn, tn], axis=0).T
    _, fp, fn, tp = metrics.confusion_matrix(actual, predicted).ravel()
    precision, recall, score, _ = metrics.precision_recall_fscore_support(actual, predicted, average="binary")
    accuracy = metrics.accuracy_score(actual, predicted)
    return {"tp": tp, "fp": fp, "fn": fn, "precision": precision, "recall": recall, "f1": score, "accuracy": accuracy}


def k_means(points, centers, iterations):
    parts = {}
    for t in range(1, iterations + 1):
        moved, labels = kmeans2(np.array(points, float), np.array(centers, float), iter=t, minit="matrix")
        parts |= {f"assign_{t}": labels + 1, f"centers_{t}": moved}
    return parts | {"sse": cdist(points, moved, "sqeuclidean")[np.arange(len(points)), labels].sum()}


ORACLES = {
    "norms": norms,
    "min-max": min_max,
    "z-score": z_score,
    "decimal-scaling": decimal_scaling,
    "least-squares": least_squares,
    "normal-equations": normal_equations,
    "f1": f1,
    "k-means": k_means,
}
