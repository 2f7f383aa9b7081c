"""Lessons say what the worked examples say, and get every number from a run."""

import re
import shutil

import msgspec
import pytest

from neurons.figures.views import views_for
from neurons.teaching.facts import facts_of
from neurons.teaching.lesson import FOLDER, lessons
from neurons.teaching.wording import viewpoint_of, worded
from tests.browser.harness import ROOT

STEPS = {
    f"{id}/{number}": (lesson, step)
    for id, lesson in lessons().items()
    for number, step in enumerate(lesson.steps, start=1)
}
every_step = pytest.mark.parametrize(("lesson", "step"), STEPS.values(), ids=STEPS)

# The right option, then what the step must say.
EXPECTED = {
    "nerve-cell/1": ("Good", "(3, 7, 5)", "threshold is 10", "3×0 + 7×1 + 5×1 = 12"),
    "nerve-cell/2": ("No", "Looks alone give 5"),
    "nerve-cell/3": ("One", "a sum of 15"),
    "nerve-cell/4": ("Neither", "Both get 1"),
    "nerve-cell/5": ("0", "errors 1 and −1 cancel", "2, the number of wrong rows"),
    "sides/1": ("Positive", "2×1 + 1×2 − 2 = 2", "At (−1, 1), z is −3"),
    "sides/2": ("Yes", "At (1, 0), z is exactly 0", "0.1×1 + 0.7×1 = 0.8"),
    "sides/3": ("It slides", "m = −2", "c = 2"),
    "sides/4": ("The side that fires", "is now −2"),
    "sides/5": ("Upright", "x1 = 1.5"),
    "mp-neuron/1": ("2", "all 4 rows right"),
    "mp-neuron/2": ("1", "θ = 1"),
    "mp-neuron/3": ("No", "(7, 2, 7, 7)", "θ = 1"),
    "mp-neuron/4": ("All", "4 of 4"),
    "mp-neuron/5": ("Yes", "3 of 4 test rows (75%)"),
    "mp-neuron/6": ("No", "11 of the 16", "or 9 if"),
    "binary-data/1": ("Three", "6 inputs"),
    "binary-data/2": ("Yes", "Price > 1000"),
    "binary-data/3": ("High", "θ = 28 gets 435 of 512"),
    "binary-data/4": ("Worse", "On 57 tumours", "gets 48 right", "falls to 45"),
    "binary-data/5": ("Yes", "average 86.8%", "learned cuts 92.5%"),
    "binary-data/6": ("Both", "the same 57 test rows"),
    "two-armies/1": ("Yes", "48 of 48"),
    "two-armies/2": ("Fall", "(−1.2, −1.9)", "from 1.45 to −4.6"),
    "two-armies/3": ("Yes", "all 80"),
    "two-armies/4": ("(2, 1.2)", "(1, −0.8) + (1, 2) = (2, 1.2)", "(3, −0.8), then (3, 0.2)"),
    "two-armies/5": ("No", "(2, 3, 3, 2, 1, 0)", "w = (2, 1) and b = −3"),
    "two-armies/6": ("No", "(2, 1), b = −3", "(2, 1), −2", "(3, 2), −4"),
    "two-armies/7": (
        "No",
        "35 updates",
        "14 at 0.5",
        "13 at 1",
        "takes 11",
        "(0.2, 0.1), b = −0.3",
    ),
    "two-armies/8": ("Yes", "settle at (0.1, 0.1)", "(0.2, 0.1) and θ = 0.3"),
    "setosa/1": ("Under 10", "Just 4", "w = (−0.6, −0.8) and b = 2"),
    "setosa/2": ("No", "(−0.5, −0.8)", "7 epochs", "(−1.4, −2.2) and b = 4", "150 of 150"),
    "setosa/3": ("Yes", "(1.4, 0.2), gives z = 1", "(1.37, 0.29)", "gives 1.444"),
    "setosa/4": (
        "Dozens",
        "(2, 2, 3, 2, 1, 0)",
        "(50, 50, 50, 50, 0, 0)",
        "(−0.68, 1.82) and b = −0.4",
    ),
    "setosa/5": ("No", "bound is 389.7", "bound is 51"),
    "never-stops/1": ("Never",),
    "never-stops/2": ("Yes", "2 rows are wrong", "78 updates in 20 epochs"),
    "never-stops/3": ("Yes", "46 updates in 23 epochs", "w = (4, −10), b = −8"),
    "never-stops/4": ("No",),
    "never-stops/5": ("Very few", "all 4", "make 14", "104 of 256", "1,882 of 65,536"),
    "never-stops/6": ("Negative", "all 4 rows"),
    "sigmoid/1": ("(0, 0)",),
    "sigmoid/2": ("All", "15 epochs", "20 of 20", "up to 0.48", "start at 0.58"),
    "sigmoid/3": ("Draw apart", "0.2 to 0.33", "0.65 to 0.83", "20 of 20"),
    "sigmoid/4": ("They grow slower", "rate of 0.08", "0.6422 instead of 0.7241"),
    "sigmoid/5": ("Versicolor", "z = 1.39"),
    "sigmoid/6": ("No", "rate of 0.1"),
    "sigmoid/7": ("No", "still 1", "2 of 2"),
}


@pytest.mark.parametrize("place", EXPECTED)
def test_a_step_agrees_with_the_worked_examples(place):
    words = worded(*STEPS[place])
    right, *phrases = EXPECTED[place]
    said = " ".join(f"{words.text} {words.question} {words.result}".split())
    assert " ".join(words.options[words.right].split()) == right
    assert [phrase for phrase in phrases if phrase not in said] == []


def typed_numbers(text):
    """Numbers in a template that no run supplied. 0 and 1 are a neuron's own words."""
    constants = [each for each in re.findall(r"{{(.*?)}}", text) if not re.search("[a-z]", each)]
    prose = re.sub(r"{{.*?}}|in 1943", "", text, flags=re.DOTALL)
    figures = re.findall(r"(?<![\w.])\d+(?:[.,]\d+)*%?", prose)
    spelt = re.findall(
        r"(?i)\b(five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty)\b", prose
    )
    return constants + [each for each in figures if each not in ("0", "1")] + spelt


def test_a_typed_number_is_noticed():
    text = "x2 is 0 or 1. It took 11 steps, or eleven, to 0.5 or {{ 3 }}, not {{ run.updates }}."
    assert typed_numbers(text) == [" 3 ", "11", "0.5", "eleven"]


@every_step
def test_no_number_is_typed_into_the_text(lesson, step):
    assert typed_numbers(" ".join([step.text, step.move, step.question, step.result])) == []
    for condition in step.options.values():
        assert re.search(r"\w[.(]", condition), "an option must be checked against a run"


@every_step
def test_a_step_is_short_and_its_stage_exists(lesson, step):
    words = worded(lesson, step)
    assert len(words.text + words.move + words.question + words.result) < 680
    for shot in filter(None, (step.stage, step.then)):
        run = facts_of(lesson.runs[shot.run].experiment).run
        assert set(shot.views) <= {view.id for view in views_for(run)}
        assert shot.pin is None or shot.pin in lesson.runs
        assert shot.parameters is None, "use by_hand, so that the numbers come from a run"


def test_the_stage_shows_the_line_that_scikit_learn_finds():
    lesson, step = STEPS["setosa/2"]
    assert viewpoint_of(lesson, step, step.then).parameters == pytest.approx((-1.4, -2.2, 4))


@pytest.mark.parametrize("conditions", [("judge.rows > 0", "judge.rows > 1"), ("judge.rows < 0",)])
def test_a_prediction_needs_exactly_one_right_answer(conditions):
    lesson, step = STEPS["nerve-cell/1"]
    with pytest.raises(ValueError, match="exactly one"):
        worded(lesson, msgspec.structs.replace(step, options={each: each for each in conditions}))


def test_the_example_in_the_docs_is_a_lesson_as_soon_as_it_is_saved(tmp_path):
    manual = (ROOT / "docs/writing-lessons.md").read_text(encoding="utf-8")
    folder = shutil.copytree(FOLDER, tmp_path / "lessons")
    (folder / "99-mine.toml").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    assert list(lessons(folder)) == [*lessons(), "mine"]
    mine = lessons(folder)["mine"]
    assert "4 of 4" in worded(mine, mine.steps[0]).result


def test_the_teachers_guide_links_to_the_steps_that_it_names():
    guide = (ROOT / "docs/teachers-guide.md").read_text(encoding="utf-8")
    links = re.findall(r"\[([^]]+)\]\([^)]*lesson=([\w-]+)&step=(\d+)\)", guide)
    assert {id for _, id, _ in links} >= {place.split("/")[0] for place in EXPECTED}
    for label, id, number in links:
        lesson, step = STEPS[f"{id}/{number}"]
        assert label == step.title or (label, number) == (lesson.title, "1")
