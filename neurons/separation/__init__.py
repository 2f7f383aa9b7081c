"""The numerical work behind `neurons.linear_separability`. Here a label is a sign, +1 or -1."""
