"""The process that `workbook.py` starts. It imports nothing from the app, so it starts quickly.

In: a line of JSON, then the workbook. Out: a line of JSON, then each cell followed by a NUL.
"""

import contextlib
import io
import json
import sys
from functools import partial
from itertools import chain, islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    _cap_memory(request["memory"])
    try:
        file = io.BytesIO(sys.stdin.buffer.read())
        book = CalamineWorkbook.from_filelike(file)
        listing = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        listing.sort(key=lambda tab: tab.visible != SheetVisibleEnum.Visible)
        names, wanted = [tab.name for tab in listing], request["sheet"]
        if not names or wanted not in [None, *names]:
            _announce({"sheets": names, "sheet": wanted} if names else {"problem": "no sheets"})
            return
        sheet = _first_table(book, names if wanted is None else [wanted])
    except CalamineError as error:
        _announce({"problem": str(error)})
        return

    top = sheet.start[0] if sheet.start else 0
    _announce(
        {"sheets": names, "sheet": sheet.name, "first_row": top + 1}
        | {"height": sheet.height, "width": sheet.width}
    )
    fits = sheet.height <= request["max_rows"] and sheet.width <= request["max_columns"]
    if fits and 0 < sheet.height * sheet.width <= request["max_cells"]:
        _send_cells(sheet, request["decimal"], request["max_text"])


def _cap_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not store the upload
        with contextlib.suppress(ValueError):  # macOS may decline
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def _first_table(book: CalamineWorkbook, names: list[str]) -> CalamineSheet:
    """Pass over empty sheets and cover pages."""
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    for sheet in map(load, names):
        if len(names) == 1 or min(sheet.height, sheet.width) > 1:
            return sheet
    return max(map(load, names), key=lambda sheet: sheet.height)


def _announce(facts: dict[str, object]) -> None:
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n")


def _send_cells(sheet: CalamineSheet, decimal: str, room: int) -> None:
    def as_text(cell: object) -> str:
        if isinstance(cell, float):
            return repr(cell).removesuffix(".0").replace(".", decimal)
        if isinstance(cell, bool):
            return str(cell).upper()
        return str(cell).replace("\0", "")

    top = sheet.start[0] if sheet.start else 0
    rows = islice(sheet.iter_rows(), top, None)
    while batch := list(chain.from_iterable(islice(rows, 100))):
        room -= sys.stdout.buffer.write("\0".join([*map(as_text, batch), ""]).encode())
        if room < 0:  # one long text, repeated in many cells
            raise MemoryError


if __name__ == "__main__":
    main()
