"""A mouse that, like a real one, reports at a steady rate whether or not the page keeps up.

Playwright's waits for the page after each move, so it would miss frames that the page could draw.
"""

import json
import time

from playwright.sync_api import Page
from websockets.sync.client import connect

from tests.browser.harness import HOST, free_port

REPORTS_A_SECOND = 125
_PORT = free_port()
BROWSER_FLAG = f"--remote-debugging-port={_PORT}"


def sweep(page: Page, left: float, right: float, y: float, seconds: float) -> None:
    """To and fro with the button held, three times a second. The browser needs BROWSER_FLAG."""
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
    address = f"ws://{HOST}:{_PORT}/devtools/page/{target['targetId']}"
    with connect(address, proxy=None, max_queue=None) as browser:
        started = time.perf_counter()
        for report in range(int(seconds * REPORTS_A_SECOND)):
            due = report / REPORTS_A_SECOND
            time.sleep(max(started + due - time.perf_counter(), 0))
            x = right - (right - left) * abs(3 * due % 2 - 1)
            move = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
            command = {"id": report, "method": "Input.dispatchMouseEvent", "params": move}
            browser.send(json.dumps(command))
