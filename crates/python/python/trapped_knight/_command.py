"""From keyword arguments to one run of the command's own code."""

import os
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from . import _engine

Name = str | os.PathLike[str] | None

_REPEATABLE = {"over", "dot", "function"}
# These belong to a process of its own, with files and signals to look after.
_COMMAND_ONLY = {
    "checkpoint",
    "checkpoint_every",
    "max_memory",
    "output",
    "resume",
    "shard",
    "summary",
}


class LimitWarning(UserWarning):
    """A result rests on a step limit, on the reach of a search, or on rounding."""


def _text(key: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return os.fspath(value)  # type: ignore[no-any-return]
    if isinstance(value, tuple | list):
        parts = ",".join(map(str, value))
        return f"({parts})" if key in ("piece", "start") else parts
    if callable(value):
        raise TypeError(f"`{key}` takes text; use {key}='f(n)' and functions={{'f': f}}")
    return str(value)


def _range(name: str, values: object) -> str:
    if not isinstance(values, range):
        return f"{name}={values}"
    if values.step != 1:
        raise _engine.Error(f"the range of `{name}` must have step 1; `where` can leave values out")
    return f"{name}={values.start}..{values.stop - 1}"


def _flags(options: Mapping[str, Any]) -> Iterator[str]:
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if key in _COMMAND_ONLY:
            raise _engine.Error(f"`{key}` is an option of the command only")
        if value is True:
            yield flag
        elif key in _REPEATABLE and isinstance(value, Mapping):
            yield from (f"{flag}={_range(name, each)}" for name, each in value.items())
        elif key in _REPEATABLE and isinstance(value, tuple | list):
            yield from (f"{flag}={each}" for each in value)
        elif value is not None and value is not False:
            yield f"{flag}={_text(key, value)}"


def run(
    words: list[str], names: list[Name], options: dict[str, Any], stdin: bytes = b""
) -> tuple[str, dict[str, list[Any]]]:
    """Gives the command's output, and a sweep's columns."""
    functions = dict(options.pop("functions", None) or {})
    positional = [os.fspath(name) for name in names if name is not None]
    arguments = [*words, *_flags(options), "--", *positional]
    output, cautions, columns = _engine.run(arguments, functions, stdin)
    for caution in cautions:
        warnings.warn(caution, LimitWarning, stacklevel=3)
    return output, columns
