"""Real course files, which are kept outside the project. Without them their tests are skipped."""

import json
from pathlib import Path

import pytest

TABLES = Path(__file__).parents[2] / "shared" / "tables"
MANIFEST = json.loads((TABLES / "manifest.json").read_bytes()) if TABLES.exists() else []

needs_tables = pytest.mark.skipif(not MANIFEST, reason="needs the course files in ../shared/tables")
