import subprocess
import sys

from tests.browser.harness import ROOT


def test_the_start_page_does_without_the_slow_libraries():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest;"
        "app = AppTest.from_file(sys.argv[1], default_timeout=60).run();"
        "print(app.title[0].value, {'sklearn', 'numba', 'scipy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, str(ROOT / "app.py")]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.strip() == "Neuron Lab set()", result.stderr
