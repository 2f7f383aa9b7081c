from pathlib import Path

# Other people's files stay outside the repository, so not every checkout has them.
if not (Path(__file__).parents[3] / "shared" / "tables" / "manifest.json").exists():
    collect_ignore = ["test_shared_tables.py"]
