"""The Data page, used as a visitor would."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.harness import wait_until_idle
from tests.browser.stage import pick, upload

ODD_NAMES = ["1. score", "a*b*c", "$a$", "<b>x</b>", "[x](y)", "%{x}"]


@pytest.fixture
def visit(new_page, server):
    def open_data_page():
        page = new_page()
        page.goto(f"{server}/data")
        shows(page, "Predicts army")
        choose(page, "Upload or paste")
        return page

    return open_data_page


def choose(page, option):
    page.get_by_role("radio", name=option, exact=True).click()
    expect(page.get_by_role("radio", name=option, exact=True)).to_be_checked()
    wait_until_idle(page)


def shows(page, text):
    expect(page.get_by_test_id("stMain")).to_contain_text(text)


def heading(page, name):
    """Tables are drawn on a canvas, with their text inside it for screen readers."""
    return page.locator("canvas th").and_(page.get_by_text(name, exact=True))


def measurements(rows, firing):
    """Four inputs and a 0/1 label, sorted by label."""
    labels = np.arange(rows) >= rows - firing
    inputs = np.random.default_rng(0).normal(size=(rows, 4)).round(4)
    inputs[:, 0] += np.linspace(-4, 4, rows).round(4)
    lines = (
        f"{a:.4f},{b},{c},{d},{label:d}"
        for (a, b, c, d), label in zip(inputs.tolist(), labels.tolist(), strict=True)
    )
    return "\r\n".join(lines)


def test_a_file_with_no_header_trains_and_can_be_narrowed_to_two_inputs(visit):
    page = visit()
    upload(page, measurements(1_372, 610), "banknote.txt")
    shows(page, "1,372 rows, 5 columns: separated by commas, no header")
    shows(page, "1,098 rows for training, 274 for testing")
    expect(page.locator(".js-plotly-plot").first).to_be_visible()

    choose(page, "Pick two inputs")
    panel = page.locator(".st-key-data_pairs .nsewdrag").first
    panel.click(force=True)
    expect(page.get_by_role("radio", name="Neuron", exact=True)).to_be_checked()
    choose(page, "Table")
    shows(page, "After: 1,372 rows, 4 columns")


def test_two_visitors_each_see_their_own_data_csv(visit):
    first, second = visit(), visit()
    upload(first, "apples,pears,y\n1,2,0\n3,1,1\n")
    upload(second, "cats,dogs,y\n1,2,0\n3,1,1\n5,5,1\n")
    for page, own, other in ((first, "apples", "cats"), (second, "cats", "apples")):
        shows(page, own)
        choose(page, "Table")
        expect(heading(page, own).first).to_be_attached()
        assert other not in page.content()


def test_one_changed_label_in_60_000_rows_moves_the_counts(visit):
    page = visit()
    for firing in (20_000, 20_001):
        upload(page, measurements(60_000, firing))
        shows(page, "of 48,000 right")
        choose(page, "Table")
        shows(page, f"“1” ({firing:,} rows), silent for “0” ({60_000 - firing:,})")


def test_odd_names_are_shown_as_they_are(visit):
    page = visit()
    rows = ["1,5,2,7,3,,+", "4,1,3,2,9,4,>50K", "2,6,1,9,1,2,+", "6,2,8,1,7,8,>50K"]
    upload(page, "\n".join([",".join([*ODD_NAMES, "class"]), *rows]))
    shows(page, "in “%{x}”.")

    page.get_by_text("What to predict, and from what").click()
    for name in ODD_NAMES:
        expect(page.get_by_test_id("stMultiSelect")).to_contain_text(name)
    choose(page, "Table")
    shows(page, "Fires for “>50K” (2 rows), silent for “+” (1)")
    for name in ODD_NAMES:
        expect(heading(page, name)).to_have_count(2)
    choose(page, "Pick two inputs")
    titles = page.locator(".st-key-data_pairs .infolayer text[class$=title]")
    expect(titles).to_have_count(6)
    assert set(titles.all_text_contents()) <= set(ODD_NAMES)


def test_a_bad_file_or_choice_keeps_the_data(visit):
    page = visit()
    upload(page, "height,y\n1,0\n3,1\n", "good.csv")
    shows(page, "2 rows, 2 columns")
    for content, cause in ((b"", "is empty"), ("a,b,y\n1,2,1\n2,1,1\n", "“y” has one class only")):
        upload(page, content, "bad.csv")
        shows(page, cause)
        shows(page, "Still loaded: good.csv")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    choose(page, "Generate")
    shows(page, "80 rows for training")
    choose(page, "Upload or paste")
    shows(page, "good.csv · 2 rows, 2 columns")


def test_pasting_correcting_and_a_test_file(visit):
    page = visit()
    page.get_by_role("button", name="Paste a table").click()
    page.get_by_label("Rows from a spreadsheet").fill("7\t8\t9\n1\t2\t0\n3\t1\t1\n4\t5\t1")
    page.get_by_role("button", name="Use this table").click()
    shows(page, "4 rows, 3 columns")
    page.get_by_role("button", name="Correct the reading").click()
    pick(page, "The first row holds", "Column names")
    shows(page, "3 rows, 3 columns")
    page.keyboard.press("Escape")
    page.get_by_text("Test rows, scaling and gaps").click()
    upload(page, "a,b,9\n1,1,0\n", "wrong.csv", "Or test on a separate file")
    shows(page, "The test file has no column “7”, “8”")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    upload(page, "name,7,8,9\nA,1,1,0\nB,2,2,1\n", "right.csv", "Or test on a separate file")
    shows(page, "3 rows for training, 2 for testing from “right.csv”")


def type_in_first_row(page, share_of_width, text):
    grid = page.get_by_test_id("stDataFrame").first
    expect(heading(page, "Test")).to_be_attached()
    grid.click(position={"x": grid.bounding_box()["width"] * share_of_width, "y": 52}, delay=50)
    expect(grid.locator("td[aria-selected=true]")).to_be_focused()
    page.keyboard.press("Enter")
    page.locator(".gdg-input").fill(text)
    page.locator(".gdg-input").press("Enter", delay=50)


def test_a_truth_table_edited_in_the_grid(visit):
    page = visit()
    choose(page, "Truth table")
    page.get_by_role("button", name="0 1", exact=True).click()
    shows(page, "of 4 right")
    choose(page, "Grid")
    choose(page, "Table")
    shows(page, "“1” (2 rows), silent for “0” (2)")
    type_in_first_row(page, 0.65, "1")
    shows(page, "“1” (3 rows), silent for “0” (1)")
    type_in_first_row(page, 0.2, "1,5")
    shows(page, "“1,5” in “x1” is not a number")


def test_a_cut_moves_with_a_click_and_goes_back(page, server):
    page.goto(f"{server}/mp_neuron?data=iris-petals")
    page.get_by_role("button", name="Inputs as 0 or 1").click()
    cut = page.get_by_role("spinbutton", name="Cut")
    learned = "2.5"
    expect(cut).to_have_value(learned)
    page.locator(".st-key-cut_chart .js-plotly-plot").hover()  # once it has stopped moving
    page.locator(".st-key-cut_chart .nsewdrag").click(force=True)
    # The middle of the plot is the middle of the petal lengths, 1 to 6.9 cm.
    expect(cut).not_to_have_value(learned)
    assert float(cut.input_value()) == pytest.approx(3.95, abs=0.05)
    shows(page, f"petal length ≤ {cut.input_value()}")
    page.get_by_role("button", name="Reset cuts").click()
    expect(cut).to_have_value(learned)


def test_a_reload_asks_for_the_file_and_keeps_the_choices(visit):
    page, table = visit(), "height,y\n1,short\n3,tall\n"
    upload(page, table, "mine.csv")
    page.get_by_text("What to predict, and from what").click()
    shows(page, "Predicts y")
    wait_until_idle(page)
    address = page.url
    pick(page, "Fires for", "short")
    shows(page, "short fires")
    expect(page).not_to_have_url(address)
    page.reload()
    shows(page, "Upload “mine.csv” to go on")
    upload(page, table, "mine.csv")
    shows(page, "short fires")
