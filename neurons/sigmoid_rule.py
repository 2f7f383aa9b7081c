"""The sigmoid neuron's learning rule. These very functions are compiled, and shown in the app."""

from math import exp, log1p

from neurons.arrays import Bits, Floats
from neurons.compiling import Loop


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
    for epoch in range(len(losses)):
        parameters, gradient = epoch_parameters[epoch], gradients[epoch]
        total_loss = 0.0
        for i in range(n_rows):
            z = weighted_sum(X[i], parameters)
            loss, slope = loss_and_slope(z, y[i], cross_entropy)
            total_loss += loss
            for j in range(n_inputs):
                gradient[j] += slope * X[i, j]
            gradient[-1] += slope

        losses[epoch] = total_loss / n_rows
        for j in range(n_inputs + 1):
            gradient[j] /= n_rows
            epoch_parameters[epoch + 1, j] = parameters[j] - rate * gradient[j]


def weighted_sum(x: Floats, parameters: Floats) -> float:
    """z = w.x + b"""
    z = 0.0
    for j in range(len(x)):
        z += parameters[j] * x[j]
    return float(z + parameters[-1])


def loss_and_slope(z: float, label: int, cross_entropy: bool) -> tuple[float, float]:
    """One row's loss, and how fast that loss grows with z."""
    small = exp(-abs(z))  # never overflows, as e^-z would
    output = (1.0 if z >= 0 else small) / (1 + small)  # 1 / (1 + e^-z)
    miss = output - label
    if cross_entropy:
        return max(z, 0.0) - label * z + log1p(small), miss
    return miss * miss / 2, miss * output * (1 - output)


DESCEND = Loop(
    descend, "floats2d bits float bool floats2d! floats2d! floats!", (loss_and_slope,), weighted_sum
)
