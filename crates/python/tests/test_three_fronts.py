"""The library, the command and Python give the same values, cautions and errors."""

import dataclasses
import json
import re
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
import trapped_knight as tk

# `cargo test --workspace` builds it.
LIBRARY = Path(__file__).parents[3] / "target/debug/examples/ask"
COMMAND = Path(sys.executable).with_name("trapped-knight")

GOOD = [
    ("walk", ["A335844"], {}),
    ("walk", [], {"prefer": "sigma(n)/n"}),
    ("facts", ["A330189"], {}),
    ("facts", [], {"piece": "camel", "first-number": "0"}),
    ("explain", ["A328794"], {"step": "141"}),
    ("explain", [], {"prefer": "x/2, n/3", "step": "2"}),
    ("diff", ["A335844"], {"versus": "--prefer sigma(n)"}),
    ("board", [], {"board": "hex-spiral", "radius": "2"}),
    ("identify", [], {"prefer": "divisors(n)"}),
]
CAUTIONED = [
    ("walk", [], {"piece": "king", "max-steps": "100"}),
    ("facts", [], {"piece": "king", "max-steps": "100"}),
]
BAD = [
    ("walk", ["A000001"], {}),
    ("walk", [], {"piece": "kinng"}),
    ("walk", [], {"max-steps": "many"}),
    ("facts", [], {"piece": "ferz", "max-steps": "none", "max-memory": "1M"}),
    ("facts", [], {"prefer": "1/(n-10)"}),
    ("facts", ["A306291"], {}),
    ("explain", ["A335844"], {"step": "9999"}),
    ("diff", ["A335844"], {}),
]


def from_the_library(question, names, options):
    line = [LIBRARY, question, *names, *(f"{key}={value}" for key, value in options.items())]
    return json.loads(subprocess.run(line, capture_output=True, check=True).stdout)


def from_the_command(question, names, options):
    flags = [f"--{key}={value}" for key, value in options.items()]
    line = [COMMAND, question, *names, *flags, "--json"]
    run = subprocess.run(line, capture_output=True, text=True, check=False)
    if run.returncode == 2:
        return {"error": run.stderr.removeprefix("error: ").removesuffix("\n")}
    return {"value": json.loads(run.stdout), "said": re.findall("note: (.*)", run.stderr)}


def from_python(question, names, options):
    keywords = {key.replace("-", "_"): value for key, value in options.items()}
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            value = getattr(tk, question)(*names, **keywords)
        except tk.Error as error:
            return {"error": str(error)}
    if isinstance(value, tk.Walk):
        # The JSON leaves out what is false or empty.
        fields = dataclasses.asdict(value).items()
        value = {key: each for key, each in fields if each is not False and each not in ([], None)}
    return {"value": value, "cautions": [str(warning.message) for warning in caught]}


def with_flags(message):
    """The library names an option as a rule file does, and the command as a flag."""
    return re.sub("(?<!in )`(max-steps|max-memory|versus|reach)`", r"--\1", message)


def as_the_command_says_it(reply):
    """On a terminal, notes and cautions look alike. Python warns of the cautions alone."""
    if "error" in reply:
        return {"error": with_flags(reply["error"])}
    return {"value": reply["value"], "said": reply["notes"] + [*map(with_flags, reply["cautions"])]}


def without_spelling(reply):
    """Each front spells options in its own way, as `--max-steps N` or `max_steps=N`."""

    def words(message):
        return re.findall("[a-z0-9]+", message.lower())

    if "error" in reply:
        return {"error": words(reply["error"])}
    return {"value": reply["value"], "cautions": [words(each) for each in reply["cautions"]]}


@pytest.mark.parametrize("asked", GOOD + CAUTIONED + BAD, ids=str)
def test_all_three_answer_alike(asked):
    expected = from_the_library(*asked)
    assert ("error" in expected) == (asked in BAD)
    assert bool(expected.get("cautions")) == (asked in CAUTIONED)
    assert from_the_command(*asked) == as_the_command_says_it(expected)
    assert without_spelling(from_python(*asked)) == without_spelling(expected)
