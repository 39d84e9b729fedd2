"""From keyword arguments to one question for the engine."""

import operator
import os
import shlex
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _engine
from ._progress import ProgressBar
from ._results import LimitWarning

Name = str | os.PathLike[str] | None
Given = str | os.PathLike[str] | Iterable[SupportsIndex]

# These belong to a process of its own, with files and signals to look after.
_COMMAND_ONLY = {"checkpoint", "checkpoint_every", "output", "resume", "shard", "summary"}


@dataclass(frozen=True)
class Subject:
    """What a question is about beside its options: some terms, a format, or a claim."""

    kind: str = ""
    text: str = ""


NO_SUBJECT = Subject()


def subject_of(given: Given) -> Subject:
    """A file, text in any form that a file could have, or integers."""
    if isinstance(given, os.PathLike):
        return Subject("file", os.fspath(given))
    if isinstance(given, str):
        is_text = any(character in given for character in ",\n ") and not os.path.exists(given)
        return Subject("text" if is_text else "file", given)
    if not _is_flat_sequence(given):
        kind = type(given).__name__
        raise _engine.Error(f"the terms must be a list of integers, text or a file, not {kind}")
    return Subject("list", _integers("the terms", given))


def _is_flat_sequence(given: object) -> bool:
    """Anything else may iterate over its keys or its labels, or in no order."""
    if isinstance(given, bytes | bytearray | memoryview):
        return False
    # Arrays and series are not registered as sequences, but say how many dimensions they have.
    return isinstance(given, Sequence) or getattr(given, "ndim", None) == 1


def _integers(what: str, values: Iterable[Any]) -> str:
    try:
        return ",".join(str(operator.index(value)) for value in values)
    except TypeError as error:
        raise _engine.Error(f"{what} must be integers: {error}") from None


def _range(name: str, values: object) -> str:
    if isinstance(values, range) and values.step > 0:
        stride = f" by {values.step}" if values.step > 1 else ""
        return f"{name}={values.start}..{values.stop - 1}{stride}"
    if isinstance(values, str) or not isinstance(values, Iterable):
        return f"{name}={values}"
    listed = _integers(f"the values of `{name}`", values)
    if not listed:
        raise _engine.Error(f"`{name}` has no values")
    return f"{name}={listed}"


def _ranges(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [_range(name, values) for name, values in value.items()]
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return list(value)
    return [value if isinstance(value, str) else _range("k", value)]


def _named(name: str, value: object) -> str:
    """One of several functions, dots or options to vary."""
    if not isinstance(value, list | tuple | range):
        return f"{name}={value}"
    return f"{name}=" + ";".join(_text(name, "pair", each) for each in value)


def _repeated(value: object) -> list[str]:
    if isinstance(value, Mapping):
        return [_named(name, each) for name, each in value.items()]
    return [str(each) for each in value] if isinstance(value, list | tuple) else [str(value)]


def _text(keyword: str, kind: str, value: object) -> str:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    if isinstance(value, Mapping):
        flags = _options("walk", value)
        return " ".join(f"--{option}={shlex.quote(text)}" for option, text in flags)
    if isinstance(value, tuple | list):
        parts = ",".join(map(str, value))
        return f"({parts})" if kind == "pair" else parts
    if callable(value):
        advice = f"use {keyword}='f(n)' and functions={{'f': f}}"
        raise TypeError(f"`{keyword}` takes text; {advice}")
    return "" if value is None else str(value)


def _options(question: str, keywords: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for keyword, value in keywords.items():
        if keyword in _COMMAND_ONLY:
            raise _engine.Error(f"`{keyword}` is an option of the command only")
        option = keyword.replace("_", "-")
        kind = _engine.kind(question, option)
        if keyword == "max_steps" and value is None:
            value = "none"
        if value is None or value is False:
            continue
        if kind == "range":
            yield from ((option, text) for text in _ranges(value))
        elif kind == "repeated":
            yield from ((option, text) for text in _repeated(value))
        else:
            yield option, _text(keyword, kind, value)


def ask(
    question: str, name: Name, keywords: Mapping[str, Any], subject: Subject = NO_SUBJECT
) -> Any:
    """Gives the answer, and makes each of its cautions a warning."""
    keywords = dict(keywords)
    functions = dict(keywords.pop("functions", None) or {})
    with ProgressBar(keywords.pop("progress", None)) as bar:
        options = list(_options(question, keywords))
        walk = None if name is None else os.fspath(name)
        answer, cautions = _engine.ask(question, walk, options, functions, subject, bar.show)
    for caution in cautions:
        _warn(caution)
    return answer


def _warn(caution: str) -> None:
    """Warns from the user's line. Without a registry Python shows it each time, even in a loop."""
    caller = sys._getframe(3)
    module = caller.f_globals.get("__name__", "<string>")
    warnings.warn_explicit(
        caution, LimitWarning, caller.f_code.co_filename, caller.f_lineno, module
    )
