"""Walk, explain, draw, sweep and check trapped-knight sequences.

Each function does what the command of its name does. `name` is an A-number or a rule file, and the
keyword arguments are the command's options, with `_` for `-`. `functions={"f": f}` lets any
expression call a Python function of integers.
"""

import json
import operator
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, SupportsIndex

from . import _engine
from ._command import LimitWarning, Name, run
from ._engine import Error
from ._results import Picture, Walk

__all__ = [
    "Error",
    "LimitWarning",
    "Picture",
    "Walk",
    "check",
    "draw",
    "explain",
    "facts",
    "identify",
    "spiral_number",
    "spiral_point",
    "sweep",
    "terms",
    "walk",
]

Given = str | os.PathLike[str] | Iterable[SupportsIndex]


def walk(name: Name = None, /, **options: Any) -> Walk:
    """Runs one walk, and says how it ends."""
    return Walk(**json.loads(run(["walk", "--json"], [name], options)[0]))


def terms(name: Name = None, /, **options: Any) -> list[int]:
    """The terms of the sequence's b-file."""
    line = run(["bfile", "--format=data"], [name], options)[0]
    return [int(term) for term in line.replace(",", " ").split()]


def facts(name: Name = None, /, **options: Any) -> dict[str, Any]:
    """What an OEIS entry usually states about a walk."""
    return dict(json.loads(run(["facts", "--json"], [name], options)[0]))


def explain(name: Name = None, /, *, step: int, **options: Any) -> dict[str, Any]:
    """Every target of one step, its keys, and why the winner won."""
    return dict(json.loads(run(["explain", "--json"], [name], {**options, "step": step})[0]))


def sweep(name: Name = None, /, **options: Any) -> dict[str, list[Any]]:
    """Many walks, as a dict of columns with the names that the command's CSV has.

    `over` is text such as "k=1..1000", a list of such texts, or a dict such as
    {"k": range(1, 1001)}.
    """
    return run(["sweep"], [name], options)[1]


def _source(given: Given, options: dict[str, Any]) -> tuple[Name, bytes]:
    """The file to read, and what standard input holds."""
    if isinstance(given, os.PathLike) or isinstance(given, str) and os.path.exists(given):
        return given, b""
    if isinstance(given, str):
        is_text = any(character in given for character in ",\n ")
        return ("-", given.encode()) if is_text else (given, b"")
    options.setdefault("format", "list")
    return "-", ",".join(str(operator.index(term)) for term in given).encode()


def check(given: Given, name: Name = None, /, **options: Any) -> dict[str, Any]:
    """Compares terms with a rule. They are integers, text in any form that is read, or a file."""
    file, stdin = _source(given, options)
    return dict(json.loads(run(["check", "--json"], [file, name], options, stdin)[0]))


def identify(given: Given | None = None, /, **options: Any) -> dict[str, Any]:
    """The catalog entries that give some terms or a rule's walk, and the nearest ones."""
    file, stdin = (None, b"") if given is None else _source(given, options)
    return dict(json.loads(run(["identify", "--json"], [file], options, stdin)[0]))


def draw(name: Name = None, /, *, format: str = "png", **options: Any) -> Picture:
    """Draws a walk, two walks or a map, as "png", "svg" or "html"."""
    if format not in ("png", "svg", "html"):
        raise Error(f"unknown format {format!r}: use 'png', 'svg' or 'html'")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, f"picture.{format}")
        run(["draw", f"--output={file}"], [name], options)
        return Picture(format, file.read_bytes())


def spiral_point(number: int, *, first_number: int = 1) -> tuple[int, int]:
    """The x and y of a square of the square spiral."""
    if number < first_number:
        raise Error(f"there is no square {number}: they are numbered from {first_number}")
    return _engine.point(number - first_number)


def spiral_number(x: int, y: int, *, first_number: int = 1) -> int:
    """The number of the square at a point of the square spiral."""
    return _engine.index(x, y) + first_number
