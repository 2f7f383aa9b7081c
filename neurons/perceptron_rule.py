"""The perceptron's learning rule. These very functions are compiled, and shown in the app."""

from numpy.random import Generator

from neurons.arrays import Bits, Counts, Floats, Rows
from neurons.compiling import Loop
from neurons.evaluation import TIE_TOLERANCE

FIRES, SILENT, MISTAKE = range(3)
TIE_CODES = {"fires": FIRES, "silent": SILENT, "mistake": MISTAKE}


def learn_in_order(
    X: Floats,
    y: Bits,
    parameters: Floats,  # the weights, then the bias
    peaks: Floats,
    rate: float,
    bias_rate: float,  # 0 holds the bias still
    tie: int,
    order: Rows,
    update_rows: Rows,
    updates_per_epoch: Counts,
    epoch_parameters: Floats,
) -> int:
    """Visit every row, epoch after epoch, until an epoch has no mistake. Returns the epochs run."""
    updates = 0
    for epoch in range(len(epoch_parameters)):
        updates_before = updates
        for i in order:
            z = weighted_sum(X[i], parameters, peaks)
            error = error_of(z, y[i], tie)
            if error != 0:
                update(X[i], parameters, peaks, rate * error, bias_rate * error)
                update_rows[updates] = i
                updates += 1

        updates_per_epoch[epoch] = updates - updates_before
        for j in range(len(parameters)):
            epoch_parameters[epoch, j] = parameters[j]
        if updates == updates_before:
            return epoch + 1
    return len(epoch_parameters)


def weighted_sum(x: Floats, parameters: Floats, peaks: Floats) -> float:
    """z = w.x + b. A sum that misses zero only by rounding is zero, as it is on paper."""
    z = size = 0.0
    for j in range(len(x)):
        z += parameters[j] * x[j]
        size += peaks[j] * abs(x[j])
    z += parameters[-1]
    size += peaks[-1]
    return 0.0 if abs(z) <= TIE_TOLERANCE * size else z


def error_of(z: float, label: int, tie: int) -> int:
    """Label minus output: +1 if it should have fired, -1 if it should not have, 0 if right."""
    if z != 0:
        output = 1 if z > 0 else 0
    elif tie == MISTAKE:
        output = 1 - label  # a row on the line counts as wrong, whatever its label
    else:
        output = 1 if tie == FIRES else 0
    return label - output


def update(x: Floats, parameters: Floats, peaks: Floats, step: float, bias_step: float) -> None:
    """Add rate x error x row to the weights. `peaks` keeps the largest size each has had."""
    for j in range(len(x)):
        parameters[j] += step * x[j]
        peaks[j] = max(peaks[j], abs(parameters[j]))
    parameters[-1] += bias_step
    peaks[-1] = max(peaks[-1], abs(parameters[-1]))


def learn_at_random(
    X: Floats,
    y: Bits,
    parameters: Floats,
    peaks: Floats,
    rate: float,
    bias_rate: float,
    tie: int,
    deck: Rows,
    random: Generator,
    update_rows: Rows,
    max_looks: int,
) -> tuple[int, int, bool]:
    """Learn from one wrong row at a time. Returns updates, rows looked at, and "none is left"."""
    updates = looks = 0
    while updates < len(update_rows) and looks < max_looks:
        # Deal rows from a shuffled deck: every wrong row is as likely to come up first.
        error = dealt = 0
        while error == 0:
            if dealt == len(deck):
                return updates, looks + dealt, True
            pick = dealt + int(random.random() * (len(deck) - dealt))
            i = deck[pick]
            deck[pick], deck[dealt] = deck[dealt], i
            dealt += 1
            error = error_of(weighted_sum(X[i], parameters, peaks), y[i], tie)

        update(X[i], parameters, peaks, rate * error, bias_rate * error)
        update_rows[updates] = i
        updates += 1
        looks += dealt
    return updates, looks, False


_NEURON = "floats2d bits floats! floats! float float int"
_HELPERS = (error_of, update)
IN_ORDER = Loop(learn_in_order, f"{_NEURON} rows rows! counts! floats2d!", _HELPERS, weighted_sum)
AT_RANDOM = Loop(learn_at_random, f"{_NEURON} rows! generator rows! int", _HELPERS, weighted_sum)
