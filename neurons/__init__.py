"""Neuron Lab: three single neurons that record how they learn."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from neurons.binarizer import Binarizer
    from neurons.data.reading import read_table
    from neurons.errors import DataError
    from neurons.linear_separability import separability
    from neurons.mp_neuron import MPNeuron
    from neurons.perceptron import Perceptron
    from neurons.sigmoid_neuron import SigmoidNeuron

__all__ = [
    "Binarizer",
    "DataError",
    "MPNeuron",
    "Perceptron",
    "SigmoidNeuron",
    "read_table",
    "separability",
]

# Imported on first use, so that a light module such as neurons.settings stays light.
_HOMES = {
    "Binarizer": "neurons.binarizer",
    "DataError": "neurons.errors",
    "MPNeuron": "neurons.mp_neuron",
    "Perceptron": "neurons.perceptron",
    "SigmoidNeuron": "neurons.sigmoid_neuron",
    "read_table": "neurons.data.reading",
    "separability": "neurons.linear_separability",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'neurons' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return __all__
