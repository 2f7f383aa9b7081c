"""The sigmoid neuron's learning rule. These very functions are compiled, and shown in the app."""

from math import exp, log

import numpy as np

from neurons.arrays import Bits, Floats
from neurons.compiling import Loop
from neurons.evaluation import weighted_sum

BATCH = 64  # rows handled at a time, few enough to stay in the processor's cache


def descend(
    X: Floats,
    y: Bits,
    rate: float,
    cross_entropy: bool,
    epoch_parameters: Floats,  # row 0 is the start: the weights, then the bias
    gradients: Floats,  # all zero at first
    losses: Floats,
) -> None:
    """Gradient descent: each epoch looks at every row, then takes one step downhill."""
    n_rows, n_inputs = X.shape
    z, slopes = np.empty(BATCH), np.empty(BATCH)
    for epoch in range(len(losses)):
        parameters, gradient = epoch_parameters[epoch], gradients[epoch]
        total_loss = 0.0
        for first in range(0, n_rows, BATCH):
            rows, labels = X[first : first + BATCH], y[first : first + BATCH]
            for i in range(len(rows)):
                z[i] = weighted_sum(rows[i], parameters)
            for i in range(len(rows)):
                loss, slopes[i] = loss_and_slope(z[i], labels[i], cross_entropy)
                total_loss += loss
            for i in range(len(rows)):
                slope = slopes[i]
                for j in range(n_inputs):
                    gradient[j] += slope * rows[i, j]
                gradient[-1] += slope

        losses[epoch] = total_loss / n_rows
        for j in range(n_inputs + 1):
            gradient[j] /= n_rows
            epoch_parameters[epoch + 1, j] = parameters[j] - rate * gradient[j]


def loss_and_slope(z: float, label: int, cross_entropy: bool) -> tuple[float, float]:
    """One row's loss, and how fast that loss grows with z."""
    small = exp(-abs(z))  # never overflows, as e^-z would
    output = (1.0 if z >= 0 else small) / (1 + small)  # 1 / (1 + e^-z)
    miss = output - label
    if cross_entropy:
        return max(z, 0.0) - label * z + log(1 + small), miss
    return miss * miss / 2, miss * output * (1 - output)


DESCEND = Loop(
    descend, "floats2d bits float bool floats2d! floats2d! floats!", (loss_and_slope,), weighted_sum
)
