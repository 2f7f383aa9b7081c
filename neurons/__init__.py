"""Neuron Lab: three single neurons that record how they learn."""
