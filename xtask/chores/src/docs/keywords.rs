//! The types of Python's keyword arguments, for editors and type checkers.

use trapped_knight::job::{Kind, OptionRow, Question};

const HEADER: &str = r#""""The keyword arguments of each function. Made by `cargo xtask docs` from the table of options."""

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
"#;

pub(super) fn module() -> String {
    let is_common = |row: &&OptionRow| Question::ALL.iter().all(|any| any.option(row.name).is_ok());
    let mut module = HEADER.to_owned();
    module.extend(Question::Walk.options().filter(is_common).map(field));
    for question in Question::ALL {
        module += &format!("\n\nclass {question:?}(Common, total=False):\n");
        module += &format!("    \"\"\"The keywords of `{}`.\"\"\"\n", question.name());
        module.extend(question.options().filter(|row| !is_common(row)).map(field));
    }
    module
}

fn field(row: &OptionRow) -> String {
    let keyword = row.name.replace('-', "_");
    format!("    {keyword}: {} | None\n    \"\"\"{}.\"\"\"\n", type_of(row.kind), row.help)
}

fn type_of(kind: Kind) -> String {
    let name = match kind {
        Kind::Word(words) => return format!("Literal{:?}", words()),
        Kind::Switch => "bool",
        Kind::Integer | Kind::Expr => "Integer",
        Kind::Square => "Integer | Pair",
        Kind::Piece => "str | Pair",
        Kind::Exprs => "str | Sequence[str]",
        Kind::Range => "Values | Sequence[str] | Mapping[str, Values]",
        Kind::Function => "str | Sequence[str] | Mapping[str, File]",
        Kind::Texts => "str | Sequence[str] | Mapping[str, object]",
        _ => "File | int | Sequence[int] | Mapping[str, object]",
    };
    name.to_owned()
}
