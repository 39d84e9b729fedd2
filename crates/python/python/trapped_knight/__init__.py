"""Walk, explain, draw, sweep and check trapped-knight sequences.

Each function does what the command of its name does. `name` is an A-number or a rule file, and the
keyword arguments are the command's options, with `_` for `-`. `functions={"f": f}` lets any
expression call a Python function of integers.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

from . import _engine
from ._asking import NO_SUBJECT, Given, Name, Subject, ask, subject_of
from ._engine import Error
from ._results import LimitWarning, Picture, Walk

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _keywords as keywords

__all__ = [
    "Error",
    "LimitWarning",
    "Picture",
    "Walk",
    "bfile",
    "board",
    "check",
    "diff",
    "draw",
    "explain",
    "facts",
    "identify",
    "path",
    "program",
    "prove",
    "show",
    "spiral_number",
    "spiral_point",
    "survey",
    "sweep",
    "terms",
    "walk",
]

Columns = dict[str, list[Any]]


def walk(name: Name = None, /, **options: Unpack[keywords.Walk]) -> Walk:
    """Runs one walk, and says how it ends."""
    return Walk(**ask("walk", name, options))


def terms(name: Name = None, /, **options: Unpack[keywords.Terms]) -> list[int]:
    """The terms of the sequence's b-file."""
    return list(ask("terms", name, options))


def bfile(
    name: Name = None,
    /,
    *,
    format: Literal["bfile", "data"] = "bfile",
    **options: Unpack[keywords.Terms],
) -> str:
    """The text of the sequence's b-file, or of its DATA line."""
    return str(ask("terms", name, options, Subject(format)))


def show(name: Name = None, /, **options: Unpack[keywords.Show]) -> str:
    """The text of the rule file."""
    return str(ask("show", name, options))


def path(name: Name = None, /, **options: Unpack[keywords.Path]) -> Columns:
    """The walk as a dict of columns: `index`, and then `n`, `x` and `y` or those of `print`."""
    return dict(ask("path", name, options))


def facts(name: Name = None, /, **options: Unpack[keywords.Facts]) -> dict[str, Any]:
    """What an OEIS entry usually states about a walk."""
    return dict(ask("facts", name, options))


def explain(name: Name = None, /, **options: Unpack[keywords.Explain]) -> dict[str, Any]:
    """Every target of the step that `step` names, its keys, and why the winner won."""
    return dict(ask("explain", name, options))


def diff(name: Name = None, /, **options: Unpack[keywords.Diff]) -> dict[str, Any]:
    """Where two walks part. `versus` is a name, or a dict of options to lay over the first walk."""
    return dict(ask("diff", name, options))


def board(name: Name = None, /, **options: Unpack[keywords.Board]) -> list[dict[str, int]]:
    """The `x`, `y`, `n` and `value` of each square within `radius` of the origin."""
    return list(ask("board", name, options))


def sweep(name: Name = None, /, **options: Unpack[keywords.Sweep]) -> Columns:
    """Many walks, as a dict of columns with the names that the command's CSV has.

    `over` is text such as "k=1..1000", a list of such texts, or a dict such as
    {"k": range(1, 1001)}, whose values may also be lists or NumPy arrays.
    """
    return dict(ask("sweep", name, options))


def survey(name: Name = None, /, **options: Unpack[keywords.Survey]) -> Columns:
    """One walk for each combination in `each`, such as {"piece": ["knight", "camel"]}."""
    return dict(ask("survey", name, options))


def check(given: Given, name: Name = None, /, **options: Unpack[keywords.Check]) -> dict[str, Any]:
    """Compares terms with a rule. They are integers, text in any form that is read, or a file."""
    return dict(ask("check", name, options, subject_of(given)))


def identify(given: Given | None = None, /, **options: Unpack[keywords.Identify]) -> dict[str, Any]:
    """The catalog entries that give some terms or a rule's walk, or else rules that fit."""
    if given is None:
        return dict(ask("identify", None, options, NO_SUBJECT))
    subject = subject_of(given)
    if subject.kind == "file" and _engine.names_a_walk(subject.text):
        return dict(ask("identify", subject.text, options))
    return dict(ask("identify", None, options, subject))


def program(name: Name = None, /, **options: Unpack[keywords.Program]) -> str:
    """A stand-alone program that prints the terms. `language` is "python" or "pari"."""
    return str(ask("program", name, options))


def prove(
    claim: Literal["ends", "endless", "check"],
    name: Name = None,
    /,
    **options: Unpack[keywords.Prove],
) -> dict[str, Any]:
    """Tries to prove that every start is trapped ("ends"), or that this walk never is ("endless").

    With "check", `name` is a certificate: a file, or the text under the key `certificate`.
    """
    if claim in ("ends", "endless"):
        return dict(ask("prove", name, options, Subject(claim)))
    if claim != "check" or name is None:
        raise Error('prove takes "ends" or "endless" and a walk, or "check" and a certificate')
    return dict(ask("prove", None, options, subject_of(name)))


def draw(
    name: Name = None,
    /,
    *,
    format: Literal["png", "svg", "gif", "html"] = "png",
    **options: Unpack[keywords.Draw],
) -> Picture:
    """Draws a walk, two walks, a map or a plot."""
    return Picture(format, ask("draw", name, options, Subject(format)))


def spiral_point(number: int, *, first_number: int = 1) -> tuple[int, int]:
    """The x and y of a square of the square spiral."""
    if number < first_number:
        raise Error(f"there is no square {number}: they are numbered from {first_number}")
    return _engine.point(number - first_number)


def spiral_number(x: int, y: int, *, first_number: int = 1) -> int:
    """The number of the square at a point of the square spiral."""
    return _engine.index(x, y) + first_number
