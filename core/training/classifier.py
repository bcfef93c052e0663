"""Fitting the namer's last layer, which takes a moment and needs no torch."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from teascout.core.boxes import Floats
from teascout.core.inference.naming import softmax

PENALTY = 0.05


def fit_classifier(embeddings: Floats, species: NDArray[np.int32], count: int) -> Floats:
    """Logistic regression in which each species weighs the same, however many examples it has."""
    embeddings = embeddings.astype(np.float32)
    mean = embeddings.mean(0)
    spread = max(float(embeddings.std(0).mean()), 1e-6)
    inputs = np.column_stack([(embeddings - mean) / spread, np.ones(len(species), np.float32)])
    weights = (1 / (np.bincount(species)[species] * count)).astype(np.float32)
    wanted = np.eye(count, dtype=np.float32)[species]

    def cost(flat: Floats) -> tuple[float, Floats]:
        probabilities = softmax(inputs @ flat.reshape(-1, count).astype(np.float32))
        loss = -weights @ np.log((probabilities * wanted).sum(1) + 1e-12)
        slope = inputs.T @ ((probabilities - wanted) * weights[:, None])
        return loss + PENALTY / 2 * flat @ flat, slope.ravel() + PENALTY * flat

    start = np.zeros(inputs.shape[1] * count)
    fitted = minimize(cost, start, jac=True, method="L-BFGS-B", options={"maxiter": 60}).x
    fitted = fitted.reshape(-1, count)
    slopes = fitted[:-1] / spread
    return np.vstack([slopes, fitted[-1] - mean @ slopes]).astype(np.float32)
