"""Seeded wandering through the whole app. A traceback or a console error fails any browser test."""

import os
import random

import pytest
from playwright.sync_api import Error

from neurons.data.samples import SAMPLES
from neurons.ui.navigation import PAGES
from tests.browser.harness import wait_until_idle

SEEDS = os.environ.get("WALK_SEEDS", "1 2").split()
STEPS = 70
NUMBERS = ("0", "1", "-3", "0.25", "7", "1e9", "1e-9", "")
CONTROLS = (
    ":is(button, select, summary, input:not([type=file]), [role=option], label:has(input), .plot)"
    ":visible:not(:disabled, header *)"
)


def use(control, chance):
    tag, kind = control.evaluate("(control) => [control.tagName, control.type]")
    if tag == "SELECT":
        values = control.locator("option:not([hidden])").all_inner_texts()
        control.select_option(label=chance.choice(values or ["gone in a rerun"]))
    elif kind == "number":
        control.fill(chance.choice(NUMBERS))
        control.press("Enter")
    else:
        width, height = control.evaluate("(box) => [box.clientWidth, box.clientHeight]")
        control.click(position={"x": chance.random() * width, "y": chance.random() * height})


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_walk_meets_no_error(page, start_server, seed):
    server, chance, used = start_server(), random.Random(seed), 0
    pages = chance.sample(list(PAGES.values())[1:], 7)
    page.goto(f"{server.url}/perceptron?data={chance.choice(list(SAMPLES))}")
    for step in range(STEPS):
        page.set_default_timeout(60_000)
        wait_until_idle(page)
        page.set_default_timeout(1_000)
        try:
            if step % 10 == 0:
                page.keyboard.press("Escape")
                page.get_by_test_id("stHeader").get_by_role("link", name=pages.pop()).click()
                page.wait_for_timeout(1_000)
            else:
                controls = page.locator(CONTROLS)
                use(controls.nth(int(chance.random() * controls.count())), chance)
            used += 1
        except Error:  # covered by a menu, or gone in a rerun
            page.keyboard.press("Escape")
        page.wait_for_timeout(100)
    assert used > STEPS / 3
    assert "Traceback" not in server.output()
