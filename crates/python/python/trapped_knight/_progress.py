"""A line on stderr that shows how far long work has come."""

import sys
import time
from typing import final

# Work that is over sooner than this shows nothing.
_PATIENCE_SECONDS = 0.5
_BAR_WIDTH = 30


def _is_watched() -> bool:
    in_a_notebook = "ipykernel" in sys.modules
    return in_a_notebook or (sys.stderr is not None and sys.stderr.isatty())


@final
class ProgressBar:
    """It shows in a terminal or a notebook unless told otherwise, and clears itself."""

    def __init__(self, is_wanted: bool | None) -> None:
        self._is_wanted = _is_watched() if is_wanted is None else is_wanted
        self._began = time.monotonic()
        self._width = 0

    def show(self, unit: str, done: int, total: int | None) -> None:
        seconds = time.monotonic() - self._began
        if not self._is_wanted or seconds < _PATIENCE_SECONDS:
            return
        line = f"{seconds:.0f} s, {done:,} {unit}"
        if total and done:
            bar = "=" * (_BAR_WIDTH * done // total)
            left = seconds * (total - done) / done
            line = f"[{bar:{_BAR_WIDTH}}] {done:,} of {total:,} {unit}, {left:.0f} s left"
        self._write(line)

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r{line:{self._width}}\r")
        sys.stderr.flush()
        self._width = len(line)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        if self._width:
            self._write("")
