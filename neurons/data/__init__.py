"""From a file, sample or drawing to the rows that a neuron sees."""
