"""The results that are more than a list or a dict, and what is raised beside `Error`."""

import base64
import html
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from ._engine import Error


class LimitWarning(UserWarning):
    """A limit has stopped a walk, or something else bears on how far a result can be trusted."""


class NotExact(Error, TypeError):
    """A function of the user's gave neither an integer nor an exact fraction."""


class ValueTooLarge(Error, OverflowError):
    """A function of the user's gave a value beyond 64 bits."""


@dataclass(frozen=True)
class Walk:
    """How a walk ended. `outcome` is "trapped", "step-limit" or "reach-limit"."""

    outcome: str
    steps: int
    last: int
    x: int
    y: int
    largest: int
    rests_on_reach: bool = False
    report: list[int | None] = field(default_factory=list)
    """The values that `report` asks for. One that a limit has left open is None."""
    stuck: dict[str, int] | None = None
    """With several walkers, the one that cannot move and its square."""


@dataclass(frozen=True)
class Picture:
    """A picture's bytes. `format` is "png", "svg", "gif" or "html". Jupyter shows it."""

    format: str
    data: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes it to a file, which appears whole or stays as it was."""
        target = Path(path).resolve()
        if target.suffix.lower() != f".{self.format}":
            raise ValueError(f"the picture is {self.format}; `draw` takes another `format`")
        if target.exists() and not target.stat().st_mode & 0o222:
            raise PermissionError(f"{target} is read-only")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            whole = Path(folder, target.name)
            whole.write_bytes(self.data)
            if target.exists():
                shutil.copymode(target, whole)
            whole.replace(target)

    def _repr_png_(self) -> bytes | None:
        return self.data if self.format == "png" else None

    def _repr_svg_(self) -> str | None:
        return self.data.decode() if self.format == "svg" else None

    def _repr_html_(self) -> str | None:
        if self.format == "gif":
            return f'<img src="data:image/gif;base64,{base64.b64encode(self.data).decode()}">'
        if self.format != "html":
            return None
        page = html.escape(self.data.decode())
        return (
            f'<iframe sandbox="allow-scripts" width="100%" height="600" srcdoc="{page}"></iframe>'
        )
