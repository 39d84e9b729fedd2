"""What a researcher does in a notebook."""

import subprocess
import sys
from fractions import Fraction

import numpy
import pandas
import pytest
import sympy
import trapped_knight as tk


def test_the_path_is_a_table():
    frame = pandas.DataFrame(tk.path("A335844"))
    assert frame.columns.tolist() == ["index", "n", "x", "y"]
    assert frame.n.tolist() == tk.terms("A335844")
    assert list(zip(frame.x, frame.y, strict=True)) == [tk.spiral_point(n) for n in frame.n]


@pytest.mark.parametrize("values", [[1, 4, 7], range(1, 8, 3), numpy.array([1, 4, 7])])
def test_a_sweep_goes_over_any_integers(values):
    rows = tk.sweep(start="k", over={"k": values})
    assert rows["k"] == [1, 4, 7]
    assert rows["steps"] == [tk.walk(start=k).steps for k in (1, 4, 7)]


@pytest.mark.parametrize("ratio", [Fraction, sympy.Rational])
def test_a_fraction_is_an_exact_key(ratio):
    functions = {"f": lambda n: ratio(n % 7, n)}
    assert tk.terms(prefer="f(n)", functions=functions, terms=300) == tk.terms(
        prefer="(n % 7) / n", terms=300
    )


def test_a_bad_value_names_the_function_and_the_square():
    with pytest.raises(tk.Error, match=r"(?s)(?=.*`half`)(?=.*0\.5)(?=.*square 12\b)"):
        tk.walk(prefer="half(n)", functions={"half": lambda n: 0.5 if n == 12 else n})


def test_messages_speak_of_keywords():
    with pytest.warns(tk.LimitWarning, match="max_steps=") as caught:
        tk.walk(piece="king", max_steps=100)
    assert "--" not in str(caught[0].message)
    with pytest.raises(tk.Error, match="`format`"):
        tk.terms(format="csv")


def test_two_walks_part_at_a_step():
    first, second = tk.terms("A335844"), tk.terms(prefer="sigma(n)", terms=50)
    step = next(at for at in range(50) if first[at] != second[at])
    assert tk.diff("A335844", versus={"prefer": "sigma(n)"})["step"] == step


def test_the_board_has_the_spirals_numbers():
    squares = tk.board(radius=2)
    assert len(squares) == 25
    assert all(tk.spiral_number(square["x"], square["y"]) == square["n"] for square in squares)


def test_a_certificate_is_made_and_checked():
    certificate = tk.prove("endless", chooser="a330189", start=22)["certificate"]
    assert tk.prove("check", certificate)["proved"]
    assert not tk.prove("check", certificate.replace("start = 22", "start = 23"))["proved"]


def test_a_survey_tells_what_the_catalog_has():
    rows = tk.survey(each={"prefer": ["divisors(n)", "digit_sum(n) % 5"]})
    assert "A335844" in rows["entries"][0] and rows["entries"][1] == []


def test_a_program_runs_without_the_package():
    program = tk.program("A335844", language="python")
    run = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert "trapped_knight" not in program
    assert run.stdout.strip() == str(tk.terms("A335844"))


@pytest.mark.filterwarnings("ignore::trapped_knight.LimitWarning")
@pytest.mark.parametrize("is_wanted", [True, False])
def test_long_work_shows_its_progress(is_wanted, capsys, monkeypatch):
    monkeypatch.setattr("trapped_knight._progress._PATIENCE_SECONDS", 0)
    slowly = {"f": lambda n: sum(range(2000)) * 0 + n}
    tk.walk(piece="king", prefer="f(n)", functions=slowly, max_steps=20000, progress=is_wanted)
    assert (" steps" in capsys.readouterr().err) == is_wanted
