"""Gradient descent as a textbook writes it: the reference for the closed form and the optimisers."""

import numpy as np


def textbook(x, y, rate, steps, start=None):
    """Returns the parameters (weights, then bias) and the cost, before each step and after the last."""
    w, b = (np.zeros(x.shape[1]), 0.0) if start is None else (np.array(start[:-1], float), start[-1])
    path, costs = [], []
    for _ in range(steps + 1):
        error = x @ w + b - y
        path.append([*w, b])
        costs.append(np.mean(error**2))
        w = w - rate * 2 * x.T @ error / len(y)
        b = b - rate * 2 * error.mean()
    return np.array(path), np.array(costs)


def looped(x, y, optimiser, rate, steps, logistic=False, batch_size=16, seed=0):
    """Any of the optimisers, with the cost on all the rows after each step."""
    z = np.column_stack([x, np.ones(len(x))])
    theta, velocity, square = np.zeros((3, z.shape[1]))
    size, waiting = {"minibatch": batch_size, "sgd": 1}.get(optimiser), []
    random, costs = np.random.default_rng(seed), []
    for step in range(1, steps + 1):
        rows = slice(None)
        if size:
            waiting = waiting if len(waiting) else random.permutation(len(y))
            rows, waiting = waiting[:size], waiting[size:]
        seen, score = z[rows], z[rows] @ theta
        gradient = (
            seen.T @ (1 / (1 + np.exp(-score)) - y[rows] if logistic else 2 * (score - y[rows])) / len(seen)
        )
        if optimiser == "momentum":
            velocity = 0.9 * velocity - rate * gradient
            theta = theta + velocity
        elif optimiser == "adam":
            velocity = 0.9 * velocity + 0.1 * gradient
            square = 0.999 * square + 0.001 * gradient**2
            theta = theta - rate * (velocity / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
        else:
            theta = theta - rate * gradient
        score = z @ theta
        costs.append(np.mean(np.logaddexp(0, score) - y * score if logistic else (score - y) ** 2))
    return theta, np.array(costs)
