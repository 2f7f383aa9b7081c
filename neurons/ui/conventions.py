"""The ways in which courses write the perceptron, in plain words."""

TIES = {"fires": "It fires", "silent": "It stays silent", "mistake": "It counts as a mistake"}
ORDERS = {"given": "In order", "shuffled": "Shuffled", "random": "A wrong one at random"}
BIASES = {"learned": "Learned", "fixed": "Held at its start", "absent": "None (always 0)"}
RULES = {
    "error": "Error, with labels 0 and 1",
    "signed-error": "Error, with labels −1 and +1",
    "label": "y × row, with y = −1 or +1",
}
