"""The keyword arguments of each function. Made by `cargo xtask docs` from the table of options."""

# fmt: off

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Literal, SupportsIndex, TypedDict

Integer = SupportsIndex | float | str
Pair = tuple[SupportsIndex, SupportsIndex]
Values = Iterable[SupportsIndex] | SupportsIndex | str
File = PathLike[str] | str


class Common(TypedDict, total=False):
    functions: Mapping[str, Callable[..., object]]
    """Python functions of integers, which any expression can call by these names."""
    progress: bool | None
    """Whether long work shows a progress bar. Without it, a terminal or a notebook gets one."""
    rule: File | int | Sequence[int] | Mapping[str, object] | None
    """A rule file (TOML) in place of an A-number."""
    as_worded: bool | None
    """Follow the entry's wording, where its published terms do not."""
    no_kernels: bool | None
    """Take every step by the plain definition, with no fast path and no shared work."""
    max_memory: File | int | Sequence[int] | Mapping[str, object] | None
    """Stop rather than use more than this, such as 512M or 2G. Without it, half of what the process may use."""
    function: str | Sequence[str] | Mapping[str, File] | None
    """Lets expressions call NAME(i), the term of a b-file at index i."""
    board: Literal["square-spiral", "diamond-spiral", "hex-spiral", "two-arm-spiral", "four-arm-spiral", "quadrant-antidiagonal", "quadrant-zigzag", "quadrant-shells", "quadrant-spiral", "halfplane-arches", "halfplane-zigzag"] | None
    """How the squares are numbered."""
    first_number: Integer | None
    """The number on the board's first square, from 0 up."""
    last_number: Integer | None
    """Squares above this number do not exist."""
    piece: str | Pair | None
    """A name such as camel, king or queen, a leap such as (1,4), rider(a,b), block(r) or anywhere. Join pieces with +."""
    slide: Literal["over", "to-first", "clear"] | None
    """Whether a rider slides over anything, only to the first square that passes the filter, or only while its line is clear of visited squares."""
    reach: Integer | None
    """A rider leaps at most this many times, and anywhere goes at most this far in x and in y."""
    start: Integer | Pair | None
    """The starting square, as its number or as (x,y). Without it, the board's first."""
    prefer: str | Sequence[str] | None
    """Keys such as divisors(n), compared in order. The least wins, so a minus prefers the greatest. The last key is always n."""
    chooser: Literal["a330189"] | None
    """A built-in procedure that picks the move in place of keys."""
    only: Integer | None
    """A filter: a target is legal only where this is not 0."""
    when_stuck: Literal["stop", "backtrack"] | None
    """What a piece with no target does. A retreat is a step, and not a visit."""
    visits: Integer | None
    """How often each square may be visited, up to 255. Starting uses one visit."""
    walkers: Integer | None
    """How many pieces start together and take turns, up to 10000."""
    walker: Integer | None
    """Count and print only the moves of this walker, from 1."""
    until: Literal["all-stuck", "first-stuck"] | None
    """When a walk with several walkers ends."""
    max_steps: Integer | None
    """The step limit, or none."""
    over: Values | Sequence[str] | Mapping[str, Values] | None
    """A parameter and its values, as in k=1..100, k=2,3,10 or k=1..99 by 2. Repeat it for nested ranges."""
    where: Integer | None
    """Keep only the walks where this is not 0."""
    report: str | Sequence[str] | None
    """What to say of a whole walk: steps, last, x, y, largest, trapped, or measures such as count(is_prime(n))."""
    at_limit: Integer | None
    """What to report for a walk that stopped at a limit, or was proved endless."""
    at_limit_where: Integer | None
    """Report that value for a walk at a limit only where this is not 0."""
    distinct: bool | None
    """Give each value once, in increasing order."""
    prove: bool | None
    """Try to prove that walks which last are endless, and stop them there."""
    list: Literal["path", "unvisited", "dead-ends", "records", "arrivals"] | None
    """Which squares give the terms."""
    print: str | Sequence[str] | None
    """What to print for each square, such as x, y."""
    offset: Integer | None
    """The first index."""
    walk_offset: Integer | None
    """The index of each walk's start, for first(…), peak(…) and max_index. Without it, the offset."""
    terms: Integer | None
    """The most terms that a b-file has. It never shortens the walk."""


class Walk(Common, total=False):
    """The keywords of `walk`."""


class Terms(Common, total=False):
    """The keywords of `terms`."""
    threads: Integer | None
    """How many threads walk at once. Without it, one for each core."""


class Path(Common, total=False):
    """The keywords of `path`."""


class Sweep(Common, total=False):
    """The keywords of `sweep`."""
    threads: Integer | None
    """How many threads walk at once. Without it, one for each core."""


class Facts(Common, total=False):
    """The keywords of `facts`."""


class Explain(Common, total=False):
    """The keywords of `explain`."""
    step: Integer | None
    """The step, from 1. Step N gives the term after the first N."""


class Diff(Common, total=False):
    """The keywords of `diff`."""
    versus: File | int | Sequence[int] | Mapping[str, object] | None
    """A second walk: an A-number, a rule file, as-worded, or options to lay over the first, such as "--piece camel"."""


class Board(Common, total=False):
    """The keywords of `board`."""
    radius: Integer | None
    """How far to go from the origin, up to 1000."""
    lines: bool | None
    """Join the squares in order of number."""


class Show(Common, total=False):
    """The keywords of `show`."""


class Draw(Common, total=False):
    """The keywords of `draw`."""
    versus: File | int | Sequence[int] | Mapping[str, object] | None
    """A second walk: an A-number, a rule file, as-worded, or options to lay over the first, such as "--piece camel"."""
    size: File | int | Sequence[int] | Mapping[str, object] | None
    """The width in pixels, or the width and the height."""
    theme: Literal["light", "dark"] | None
    """The background."""
    title: File | int | Sequence[int] | Mapping[str, object] | None
    """A heading for the caption."""
    crop: File | int | Sequence[int] | Mapping[str, object] | None
    """Show only the squares within R of the origin, or between two corners."""
    steps: File | int | Sequence[int] | Mapping[str, object] | None
    """Draw only these steps. Either end may be left out."""
    mark: Integer | None
    """Tint the squares where this is not 0, such as is_prime(n)."""
    dot: str | Sequence[str] | Mapping[str, object] | None
    """Put a dot on the path where EXPR is not 0. Words after a # are its caption, and none hides an entry's own dots."""
    plot: bool | None
    """Draw the terms against their index, in place of the board."""
    threads: Integer | None
    """How many threads walk at once. Without it, one for each core."""


class Check(Common, total=False):
    """The keywords of `check`."""
    format: Literal["bfile", "list", "entry", "table", "points"] | None
    """How to read the terms, whatever they look like."""
    column: File | int | Sequence[int] | Mapping[str, object] | None
    """The column of a table that holds the terms, by its heading or its number from 1."""


class Identify(Common, total=False):
    """The keywords of `identify`."""
    format: Literal["bfile", "list", "entry", "table", "points"] | None
    """How to read the terms, whatever they look like."""
    column: File | int | Sequence[int] | Mapping[str, object] | None
    """The column of a table that holds the terms, by its heading or its number from 1."""


class Prove(Common, total=False):
    """The keywords of `prove`."""


class Survey(Common, total=False):
    """The keywords of `survey`."""
    each: str | Sequence[str] | Mapping[str, object] | None
    """An option and the values to try, such as piece='knight; camel'. Repeat it for every combination."""
    threads: Integer | None
    """How many threads walk at once. Without it, one for each core."""


class Program(Common, total=False):
    """The keywords of `program`."""
    language: Literal["python", "pari"] | None
    """The language of the program."""
