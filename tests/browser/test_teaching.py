"""The start page, every lesson and the practice page, as a student would use them."""

import itertools
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from neurons.teaching.facts import facts_of
from neurons.teaching.lesson import lessons
from neurons.teaching.wording import worded
from tests.browser.harness import VIEWPORT, wait_until_idle
from tests.browser.stage import Stage


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def go(page, title):
    page.get_by_role("link", name=title, exact=True).click()


def test_the_judge_weighs_every_dish(page, server):
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(server)
    verdict, axon = page.locator(".judge .verdict"), page.locator(".cell .axon.lit")
    for dish in itertools.product((0, 1), repeat=3):
        for name, on in zip(("quantity", "taste", "presentation"), dish, strict=True):
            page.get_by_role("switch", name=name).set_checked(bool(on))
        total = 3 * dish[0] + 7 * dish[1] + 5 * dish[2]
        expect(verdict).to_have_text(re.compile(f"= {total} .* {'good' if total >= 10 else 'bad'}"))
        expect(page.locator(".cell .dendrite.lit")).to_have_count(sum(dish))
        expect(axon).to_have_count(int(total >= 10))
        expect(page.locator(".diagram .output")).to_have_text(str(int(total >= 10)))
    page.get_by_role("slider", name="Threshold", exact=True).fill("16")
    expect(axon).to_have_count(0)
    page.get_by_role("slider", name="Weight: taste", exact=True).press("ArrowRight")
    expect(verdict).to_contain_text("= 16 reaches 16")
    assert not [url for url in loaded if "plotly.min.js" in url]
    way_on = page.get_by_role("link", name="Start the lessons")
    expect(way_on).to_be_in_viewport(ratio=1)
    way_on.click()
    expect(page.locator(".st-key-lesson_cards button")).to_have_count(len(lessons()))


@pytest.mark.parametrize("id", lessons())
def test_a_lesson_can_be_walked_to_its_end(page, server, id):
    lesson = lessons()[id]
    stage = Stage(page, f"{server}/lessons?lesson={id}")
    place, result = stage.root.bounding_box(), page.locator(".st-key-result")
    assert place["y"] + place["height"] <= VIEWPORT["height"]
    for number, step in enumerate(lesson.steps, start=1):
        words, shot = worded(lesson, step), step.then or step.stage
        expect(page.get_by_role("heading", name=step.title)).to_be_visible()
        stage.settle()
        expect(result.locator("p")).to_have_count(0)
        expect(stage.outcome).to_be_hidden()
        if not (step.stage.step or step.stage.by_hand):
            expect(stage.moment).to_have_text(re.compile("^(Start|Trying θ = 0)$"))
        # Right and wrong guesses in turn.
        page.locator(".st-key-options button").nth(words.right - number % 2).click()
        expect(result).to_contain_text("The answer" if number % 2 else "Right.")
        expect(result).to_contain_text(words.result.replace("*", ""))
        if shot.step == -1:
            facts = facts_of(lesson.runs[shot.run].experiment)
            expect(stage.training).to_contain_text(f"{facts.end.right} of {facts.rows}")
        stage.settle()
        assert stage.root.bounding_box() == place
        onward = page.locator(".st-key-guide_foot button").nth(1)
        expect(onward).to_be_in_viewport(ratio=0.99)
        onward.click()
    following = [*lessons(), None][list(lessons()).index(id) + 1]
    expect(page).to_have_url(re.compile(f"lesson={following}&step=1" if following else "practice"))


def test_a_lesson_leaves_the_visitors_data_alone_until_asked(page, server):
    stage = Stage(page, f"{server}/perceptron?data=iris-petals")
    go(page, "Lessons")
    page.get_by_role("button", name="Two armies").click()
    press(page, "Yes")
    expect(stage.training).to_contain_text("48 of 48")
    go(page, "Perceptron")
    expect(stage.caption).to_contain_text("petal length")
    go(page, "Lessons")
    page.get_by_role("button", name="Two armies").click()
    page.get_by_role("button", name="Explore").click()
    expect(page).to_have_url(re.compile("/perceptron"))
    expect(stage.outcome).to_be_visible()
    expect(stage.training).to_contain_text("48 of 48")


def test_a_changed_rate_lasts_for_its_step_only(page, server):
    stage = Stage(page, f"{server}/lessons?lesson=two-armies&step=7")
    stage.type("Learning rate", 0.1)
    expect(stage.moment).to_contain_text("35 updates")
    press(page, "Next")
    expect(stage.moment).to_have_text("Start")
    press(page, "Previous")
    expect(stage.moment).to_contain_text("13 updates")


def test_the_address_keeps_the_step_and_a_bad_one_is_explained(page, server):
    page.goto(f"{server}/lessons?lesson=sides&step=99")
    expect(page.get_by_text("no such step")).to_be_visible()
    press(page, "Next")
    expect(page).to_have_url(re.compile("lesson=sides&step=2$"))
    page.reload()
    expect(page.get_by_role("heading", name="Exactly on the line")).to_be_visible()
    page.goto(f"{server}/lessons?lesson=nothing")
    expect(page.get_by_text("a lesson that is not here")).to_be_visible()


def test_a_line_placed_by_hand_is_scored(page, server):
    stage = Stage(page, f"{server}/practice")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_hidden()
    assert len(stage.trace("pinned")) == 0
    for name, value in {"Weight: strength": 2.5, "Weight: accuracy": 4.5, "Threshold": 3}.items():
        stage.type(name, value)
    stage.press("Score my line")
    expect(page.get_by_role("row", name="You")).to_contain_text("48 of 48")
    expect(stage.root).to_contain_text("the trained line")
    assert len(stage.trace("pinned")) == 2
    assert stage.parameters() == [2.5, 4.5, -3]


def test_the_next_update_is_checked(page, server):
    stage, result = Stage(page, f"{server}/practice?task=update"), page.locator(".st-key-result")
    press(page, "Check")
    expect(result).to_contain_text("Mind the tie")
    page.get_by_label("New b").fill("-1")
    press(page, "Check")
    expect(result).to_have_text("Right.")
    expect(stage.moment).to_contain_text("row 1 of 4: update")
    press(page, "Next row")
    expect(page.get_by_text("2 of 17")).to_be_visible()
    press(page, "Show me")
    expect(stage.moment).to_contain_text("row 2 of 4: no change")


def test_homework_is_worked_out_saved_and_played(page, server):
    page.goto(f"{server}/practice?task=homework")
    answer, rows = page.locator(".st-key-homework_answer"), page.get_by_label("Rows: one on each")
    expect(answer).to_contain_text("after 11 updates")
    rows.fill("4 1 0\n5 2 0\n6 1 1\n7 x 1")
    press(page, "Work it out")
    expect(answer).to_contain_text("“x” on line 4")
    rows.fill(rows.input_value().replace("x", "2"))
    page.get_by_label("Most epochs").fill("30")
    press(page, "Work it out")
    expect(answer).to_contain_text("w = (4, −10), b = −8 after 46 updates in 23 epochs")
    wait_until_idle(page)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    lines = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
    assert len(lines) == 1 + 23 * 4 and lines[-1].endswith(",4,-10,-8")
    page.get_by_role("button", name="Watch it on the stage").click()
    stage = Stage(page)
    stage.press("End")
    assert stage.parameters() == [4, -10, -8]
    go(page, "Practice")
    page.get_by_text("Check my homework").click()
    expect(rows).to_have_value(re.compile("7 2 1"))


def test_a_textbook_run_opens_from_the_settings(page, server):
    stage = Stage(page, f"{server}/perceptron")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("combobox", name="Textbook run").click()
    page.get_by_role("option", name="Hagan").click()
    expect(stage.training).to_contain_text("of 3 right")
    page.keyboard.press("Escape")
    stage.press("End")
    assert stage.parameters() == pytest.approx([3, 0.2, 0])
