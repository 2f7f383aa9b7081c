import pytest
from playwright.sync_api import expect


def test_a_deep_link_draws_five_lines_and_scores_six_models(start_server, page):
    page.goto(f"{start_server().url}/compare?data=iris-petals")
    expect(page.locator(".contourlevel")).to_have_count(5)
    expect(page.get_by_role("row", name="scikit-learn Perceptron")).to_contain_text("100%")
    expect(page.get_by_role("row", name="Always the majority")).to_contain_text("66.7%")


@pytest.mark.parametrize("width", [1280, 390])
def test_many_inputs_and_repeated_splits(server, new_page, width):
    page = new_page(viewport={"width": width, "height": 720})
    page.goto(f"{server}/compare?data=breast-cancer")
    expect(page.locator(".barlayer .trace")).to_have_count(10)
    page.get_by_text("Repeat with other test rows").click()
    expect(page.locator(".boxlayer .point")).to_have_count(6 * 20)
    expect(page.get_by_text("20 splits, with 57 test rows")).to_be_visible()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
