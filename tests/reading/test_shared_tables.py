"""Real course files, against a manifest that was written without this reader."""

import pytest

from neurons.data.reading import read
from tests.shared_tables import MANIFEST, TABLES, needs_tables

pytestmark = needs_tables


@pytest.mark.parametrize("expected", MANIFEST, ids=lambda entry: entry["file"])
def test_reads_as_the_manifest_says(expected):
    raw = (TABLES / expected["file"]).read_bytes()
    reading = read(raw, expected["file"])
    table = reading.table
    numbers = table.select_dtypes("number")
    label = table.iloc[:, expected["label_column"]]
    as_value = float if label.name in numbers else str

    assert reading.options.header == expected["header"]
    assert table.shape == (expected["rows"], expected["columns"])
    assert numbers.shape[1] == expected["numeric_columns"]
    assert numbers.sum().sum() == pytest.approx(expected["numeric_sum"], abs=1e-3, rel=0)
    assert table.isna().sum().sum() == expected["missing_cells"]
    assert label.value_counts().to_dict() == {
        as_value(value): count for value, count in expected["label_counts"].items()
    }
    assert (expected["must_contain"] or "") in table.to_csv()
    assert read(raw, expected["file"], reading.options).table.equals(table)
