"""How long a visitor waits: for a first picture, after a change, and after an upload."""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

from playwright.sync_api import Browser, Page

from benchmarks.report import Result, show
from benchmarks.visiting import (
    OUR_LINE,
    PLAIN_APP,
    PLAIN_LINE,
    made_up_csv,
    milliseconds_to_move,
    visitor,
)
from tests.browser.harness import Server, launch_browser, wait_until_idle
from tests.browser.stage import Stage, stage_with

PEER = "plain page"
REPEATS = 9
_FIRST_DRAWN = """(selector) => new Promise((done) => {
    const look = () => document.querySelector(selector)?.getAttribute("d")
        ? done(performance.now()) : requestAnimationFrame(look);
    look();
})"""


def first_picture(browser: Browser, url: str, line: str) -> float:
    with visitor(browser) as page:
        page.goto(url, wait_until="commit")
        return float(page.evaluate(_FIRST_DRAWN, line))


def median_of(repeats: int, measure_once: Callable[[], float]) -> float:
    return statistics.median(measure_once() for _ in range(repeats))


def retraining(stage: Stage) -> float:
    box, waits = stage.box("Learning rate"), []
    for change in range(REPEATS):
        box.fill(str(0.02 + 0.07 * change)[:4])
        stage.page.wait_for_timeout(500)
        waits.append(milliseconds_to_move(stage.page, OUR_LINE, partial(box.press, "Enter")))
    return statistics.median(waits)


def plain_change(page: Page) -> float:
    page.get_by_role("slider").focus()
    page.wait_for_timeout(500)
    return milliseconds_to_move(page, PLAIN_LINE, partial(page.keyboard.press, "PageUp"))


def upload_to_picture(browser: Browser, url: str, table: bytes) -> float:
    with visitor(browser) as page:
        stage = Stage(page, f"{url}/data")
        page.get_by_role("radio", name="Upload or paste", exact=True).click()
        page.get_by_test_id("stFileUploader").first.wait_for()
        with tempfile.NamedTemporaryFile(suffix=".csv") as file:
            file.write(table)
            file.flush()
            wait_until_idle(page)
            started = time.perf_counter()
            page.locator("input[type=file]").first.set_input_files(file.name)
            stage.caption.get_by_text("label", exact=True).wait_for()
            page.evaluate("new Promise(requestAnimationFrame)")
            return 1000 * (time.perf_counter() - started)


def _plain_figures(browser: Browser) -> tuple[float, float, float]:
    with Server(script=PLAIN_APP) as plain:
        visit = partial(first_picture, browser, plain.url, PLAIN_LINE)
        cold, warm = visit(), median_of(5, visit)
        with visitor(browser) as page:
            page.goto(plain.url)
            page.locator(PLAIN_LINE).wait_for()
            return cold, warm, median_of(5, partial(plain_change, page))


def measure() -> list[Result]:
    results = []
    with launch_browser() as browser, tempfile.TemporaryDirectory() as empty:
        cold, warm, change = _plain_figures(browser)
        for path in ("perceptron", "sigmoid_neuron?data=breast-cancer"):
            with Server(env={"NUMBA_CACHE_DIR": f"{empty}/{path[:3]}"}) as server:
                ours = first_picture(browser, f"{server.url}/{path}", OUR_LINE)
            results.append(
                Result(f"First picture, nothing compiled: /{path}", ours, cold, "ms", PEER, "6,000")
            )
        with Server() as server:
            first_picture(browser, f"{server.url}/perceptron?data=breast-cancer", OUR_LINE)
            time.sleep(6)
            for path, line in (("", ".diagram path"), ("perceptron", OUR_LINE)):
                ours = median_of(5, partial(first_picture, browser, f"{server.url}/{path}", line))
                results.append(
                    Result(
                        f"A new visitor's first picture: /{path}",
                        ours,
                        warm,
                        "ms",
                        PEER,
                        "1.3x the peer",
                    )
                )
            for title in ("Perceptron", "Sigmoid neuron"):
                for rows, inputs in ((150, 2), (2_000, 2), (2_000, 60)):
                    with visitor(browser) as page:
                        stage = stage_with(
                            page, server.url, made_up_csv(rows, inputs, seed=rows), title
                        )
                        what = f"{title}: a new rate to paint, {rows:,} x {inputs}"
                        results.append(Result(what, retraining(stage), change, "ms", PEER, "200"))
            for rows, inputs in ((132_000, 10), (550_000, 2)):
                ours = upload_to_picture(browser, server.url, made_up_csv(rows, inputs, seed=5))
                results.append(
                    Result(
                        f"10 MB CSV to its first picture, {rows:,} x {inputs}",
                        ours,
                        None,
                        "ms",
                        "",
                        "3,000",
                    )
                )
    return results


if __name__ == "__main__":
    show(measure())
