"""A trained perceptron on the current data, for pages that are about the data."""

from neurons.errors import DataError
from neurons.experiment import Experiment
from neurons.settings import PerceptronSettings
from neurons.ui.live_stage import live_stage
from neurons.ui.running import run_of
from neurons.ui.state import current_choice, settings_for
from neurons.ui.text import complain


def preview() -> None:
    choice = current_choice()
    try:
        stage = live_stage()
        experiment = stage.answer(Experiment(choice, settings_for(PerceptronSettings, choice)))
        stage.show(run_of(experiment), curves=False)
    except DataError as error:
        complain(error)
