"""Times sweeps from Python beside the installed command, in turn. The fastest of five counts."""

import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import trapped_knight as tk

COMMAND = Path(sys.executable).with_name("trapped-knight")
SWEEPS: list[dict[str, Any]] = [
    {"prefer": "divisors(n)", "start": "k", "over": "k=1..200000", "last_number": "635209"},
    {"prefer": "visited_neighbors, -x", "start": "k", "over": "k=1..2000", "max_steps": "1e4"},
    {"piece": "(1,k)", "over": "k=2..250"},
    {"start": "k", "over": "k=1..1e6"},
]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def main() -> None:
    for options in SWEEPS:
        flags = [f"--{key.replace('_', '-')}={value}" for key, value in options.items()]
        line = [str(COMMAND), "sweep", "--format=csv", *flags]
        command = partial(subprocess.run, line, capture_output=True, check=True)
        runs = [(seconds(partial(tk.sweep, **options)), seconds(command)) for _ in range(5)]
        ours, theirs = map(min, zip(*runs, strict=True))
        print(f"{ours / theirs:.2f} of the command's time ({theirs:.2f} s): {' '.join(flags)}")


if __name__ == "__main__":
    main()
