"""The installed package, used as its users use it."""

import decimal
import fractions
import functools
import hashlib
import os
import re
import signal
import subprocess
import sys
import threading
import time
import warnings
from pathlib import Path

import numpy
import pandas
import pytest
import sympy
import tomllib
import trapped_knight as tk

ROOT = Path(__file__).parents[3]
COMMAND = Path(sys.executable).with_name("trapped-knight")


def command(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True, check=False)


def assert_official(entry, terms):
    official = tomllib.loads((ROOT / f"fixtures/oeis/{entry}.toml").read_text())["bfile"]
    text = "".join(f"{at} {term}\n" for at, term in enumerate(terms, official["first"]))
    padded = text.ljust(official["bytes"], "\n")
    assert hashlib.sha256(padded.encode()).hexdigest() == official["sha256"]


@pytest.mark.parametrize("entry, steps", [("A335844", 528), ("A330189", 656), ("A328794", 376)])
def test_the_three_entries_have_their_official_digests(entry, steps):
    assert_official(entry, tk.terms(entry))
    assert (tk.walk(entry).steps, tk.walk(entry).outcome) == (steps, "trapped")


def test_a_sympy_function_is_a_key():
    assert_official("A335844", tk.terms(prefer="f(n)", functions={"f": sympy.divisor_count}))


def test_a_function_works_in_any_expression():
    functions = {"add": lambda a, b: numpy.int64(a + b), "odd": lambda n: n % 2 == 1}
    assert tk.terms(print="add(x, y)", terms=4, functions=functions) == tk.terms(
        print="x+y", terms=4
    )
    ours = tk.sweep(
        start="k", over="k=1..9", where="odd(k)", report="add(last, 1)", functions=functions
    )
    assert ours == tk.sweep(start="k", over={"k": range(1, 10)}, where="k % 2", report="last+1")
    assert tk.walk(report="count(odd(n))", functions=functions) == tk.walk(report="count(n % 2)")


SWEEP = {"start": "k", "over": "k=1..500", "threads": 4}


@pytest.mark.parametrize(
    "call, options",
    [
        (tk.walk, {}),
        (tk.terms, {}),
        (tk.facts, {}),
        (tk.draw, {}),
        (tk.sweep, SWEEP),
        (tk.draw, SWEEP),
    ],
)
def test_an_exception_arrives_unchanged(call, options):
    exception = KeyError("mine")

    def fail(n):
        if n > 300:
            raise exception
        return n

    with pytest.raises(KeyError) as caught:
        call(prefer="f(n)", functions={"f": fail}, **options)
    assert caught.value is exception
    assert caught.traceback[-1].name == "fail"


@pytest.mark.parametrize(
    "value, error", [(0.5, TypeError), (None, TypeError), (2**70, OverflowError)]
)
def test_a_value_that_is_no_small_integer_is_an_error(value, error):
    with pytest.raises(error):
        tk.walk(prefer="f(n)", functions={"f": lambda n: value})


@pytest.mark.parametrize(
    "key, value", [("prefer", "divisor(n)"), ("piece", "horse"), ("start", "0")]
)
def test_bad_input_has_the_commands_message(key, value):
    with pytest.raises(tk.Error) as caught:
        tk.walk(**{key: value})
    assert command("walk", f"--{key}={value}").stderr == f"error: {caught.value}\n"


def test_an_unknown_option_is_named():
    with pytest.raises(ValueError, match="prefre"):
        tk.walk(prefre="n")


def test_pandas_takes_the_results():
    frame = pandas.DataFrame(tk.sweep(piece="(1,k)", over="k=2..5"))
    text = command("sweep", "--piece=(1,k)", "--over=k=2..5", "--format=csv").stdout
    assert frame.to_csv(index=False) == text
    assert (
        pandas.DataFrame([tk.walk(), tk.walk(piece=(1, 3))]).steps.tolist()
        == frame.steps[:2].tolist()
    )


def test_a_step_limit_is_a_warning():
    with pytest.warns(tk.LimitWarning, match="not trapped"):
        assert len(tk.terms(piece="king", max_steps=10)) == 11
    with pytest.warns(tk.LimitWarning):
        assert tk.sweep(piece="(1,k)", over="k=1..2", max_steps=1e4)["value"] == [None, 2015]


def test_checking_identifying_and_explaining():
    terms = tk.terms("A335844")
    assert tk.check(numpy.array(terms), "A335844")["agrees"]
    assert tk.check(terms)["difference"]["index"] == 5
    assert tk.check(str(terms), prefer="divisors(n)")["agrees"]
    assert [match["id"] for match in tk.identify(terms[:40])["matches"]] == ["A335844"]
    assert "A330008" in str(tk.identify(prefer="divisors(n)"))
    assert tk.explain("A335844", step=13)["to"]["n"] == terms[13]
    assert tk.facts("A335844")["primes_visited"] == 198


def test_a_picture_shows_itself_and_is_saved(tmp_path):
    picture = tk.draw("A335844", size=300)
    assert picture._repr_png_().startswith(b"\x89PNG") and picture._repr_svg_() is None
    picture.save(tmp_path / "walk.png")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [picture.data]
    assert "<svg" in tk.draw(format="svg", dot={"red": "choices == 1"})._repr_svg_()
    assert "<script" not in tk.draw(format="html")._repr_html_()


def test_the_spiral_converts_both_ways():
    assert tk.spiral_point(2084) == (tk.walk().x, tk.walk().y)
    assert all(tk.spiral_number(*tk.spiral_point(n)) == n for n in (1, 2, 99, 10**18))
    with pytest.raises(tk.Error):
        tk.spiral_point(0)


ENDLESS = {"piece": "ferz", "max_steps": "none"}


@pytest.mark.parametrize(
    "call, options",
    [
        (tk.walk, ENDLESS),
        (tk.facts, ENDLESS),
        (tk.walk, {"piece": "rook", "reach": 10**6, "only": "unvisited_between < 0"}),
        (tk.draw, ENDLESS),
        (tk.sweep, {**ENDLESS, "start": "k", "over": "k=1..4"}),
        (tk.walk, {**ENDLESS, "prefer": "f(n)", "functions": {"f": abs}}),
    ],
)
def test_ctrl_c_stops_the_work(call, options):
    threads = len(os.listdir("/proc/self/task"))
    # A run that was started in the background would ignore it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread can only run if the GIL is free.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        call(**options)
    for _ in range(1500):
        if len(os.listdir("/proc/self/task")) <= threads:
            return
        time.sleep(0.02)
    pytest.fail("the work goes on")


@pytest.mark.parametrize("method", ["__index__", "numerator", "__repr__"])
def test_ctrl_c_is_kept_wherever_a_result_is_looked_at(method):
    def interrupt(_):
        raise KeyboardInterrupt

    member = property(interrupt) if method == "numerator" else interrupt
    result = type("Result", (), {method: member})()
    with pytest.raises(KeyboardInterrupt):
        tk.walk(prefer="f(n)", functions={"f": lambda _: result})


@pytest.mark.parametrize("function", [fractions.Fraction, sympy.totient])
def test_ctrl_c_is_kept_while_cached_results_are_converted(function):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    options = {**ENDLESS, "prefer": "0 * f(1 + step % 7)"}
    for _ in range(20):
        threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
        with pytest.raises(KeyboardInterrupt):
            tk.walk(**options, functions={"f": functools.cache(function)})


def test_the_command_is_installed(tmp_path):
    assert command("walk", "A335844").stdout.startswith("trapped after 528 steps")
    (tmp_path / "terms").write_text("1, 10, 3, 7")
    assert command("check", tmp_path / "terms").returncode == 1


@pytest.mark.parametrize("page", ["crates/python/README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert examples
    subprocess.run([sys.executable, "-c", "\n".join(examples)], check=True)


def test_a_function_is_called_on_the_callers_thread():
    threads = set()

    def note(n):
        threads.add((threading.get_ident(), decimal.getcontext().prec))
        return numpy.bool_(n % 2)

    with decimal.localcontext(prec=5):
        options = {"prefer": "f(n)", "functions": {"f": note}}
        assert tk.terms(**options) == tk.terms(prefer="n % 2")
        tk.sweep(start="k", over="k=1..20", threads=4, **options)
        tk.survey(each={"start": [1, 2, 3]}, **options)
    assert threads == {(threading.get_ident(), 5)}


@pytest.mark.parametrize("exception", [KeyError, KeyboardInterrupt])
def test_a_survey_raises_a_functions_exception(exception):
    def fail(n):
        if n > 10**5:
            raise exception
        return n

    with pytest.raises(exception):
        tk.survey(each={"start": [1, 10**6]}, prefer="f(n)", functions={"f": fail})


@pytest.mark.parametrize(
    "given",
    [
        {1: 999},
        {1},
        b"\x01\x0a",
        pandas.DataFrame([5, 5, 5]),
        numpy.ones((2, 2), int),
        {1: 2}.keys(),
    ],
)
def test_what_is_no_list_of_terms_is_refused(given):
    with pytest.raises(tk.Error, match=type(given).__name__):
        tk.check(given, "A316667")


def test_each_limit_warns_and_none_lifts_the_limit():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("default")
        for _ in range(3):
            tk.terms(piece="king", max_steps=10)
    assert [warning.filename for warning in caught] == [__file__] * 3
    assert tk.walk(piece=(900, 901), max_steps=None).steps == 10772446


def test_a_key_in_python_gives_a_bfile_a_data_line_and_a_rule_file():
    key = {"prefer": "f(n)", "functions": {"f": sympy.divisor_count}}
    assert tk.bfile(**key) == command("bfile", "A335844").stdout
    assert tk.bfile(format="data", **key) == command("bfile", "A335844", "--format=data").stdout
    assert tk.show("A335844").strip() == command("show", "A335844").stdout.strip()
    assert 'prefer = "f(n)"' in tk.show(**key)


def test_a_saved_picture_keeps_the_files_mode(tmp_path):
    file = tmp_path / "walk.gif"
    file.touch(mode=0o600)
    picture = tk.draw(piece="archbishop", slide="clear", size=200, format="gif")
    picture.save(file)
    assert file.stat().st_mode & 0o777 == 0o600 and file.read_bytes().startswith(b"GIF")
    file.chmod(0o400)
    with pytest.raises(PermissionError):
        picture.save(file)


def test_another_librarys_is_prime_is_not_called(tmp_path):
    library = tmp_path / "libother.so"
    source = "int is_prime(long n) { return 0; }"
    subprocess.run(["cc", "-shared", "-xc", "-o", library, "-"], input=source.encode(), check=True)
    program = f"""
import ctypes
ctypes.CDLL({str(library)!r}, ctypes.RTLD_GLOBAL)
import trapped_knight as tk
assert tk.terms(print="is_prime(2^61 - 1)", terms=1) == [1]"""
    subprocess.run([sys.executable, "-c", program], check=True)
