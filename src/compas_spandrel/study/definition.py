"""A study as it is written: which problem to solve, and where."""

# Pydantic evaluates the annotations, so they must be valid on Python 3.9.
import difflib
from pathlib import Path
from typing import Annotated, Any, Literal, Optional, Union

import tomli
import tomli_w
from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, ValidationError

from compas_spandrel.errors import InputError
from compas_spandrel.problem import Problem
from compas_spandrel.storage import PathLike, replacing, require_format

FORMAT = 1
MAX_RUNS = 10_000_000
MAX_BYTES = 2**20


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, frozen=True)


class Range(_Settings):
    low: float
    high: float
    levels: Optional[int] = Field(default=None, ge=2, le=10_000)
    """Sample only this many values, evenly spread. A grid needs it."""
    unit: str = ""


class Adaptive(_Settings):
    target: str
    start: int = Field(default=16, ge=4)
    """The runs that are sampled as usual, before any is chosen."""
    batch: int = Field(default=4, ge=1)
    limit: Optional[float] = None
    """Gather runs where the target is near this value, and not wherever it is least sure."""


def _kind_of(given: Any) -> str:
    if isinstance(given, (dict, Range)):
        return "(range)"
    listed = isinstance(given, (list, tuple))
    text = any(isinstance(item, str) for item in (given if listed else [given]))
    return f"({'name' if text else 'number'}{'s' * listed})"


Input = Annotated[
    Union[
        Annotated[Range, Tag("(range)")],
        Annotated[list[float], Tag("(numbers)")],
        Annotated[list[str], Tag("(names)")],
        Annotated[float, Tag("(number)")],
        Annotated[str, Tag("(name)")],
    ],
    Discriminator(_kind_of),
]


class Study(_Settings):
    format: int = FORMAT
    problem: Any
    """A registered name or `module:name`; from Python, also the `Problem` or function itself."""
    backend: Optional[str] = None
    sampling: Literal["sobol", "latin-hypercube", "grid"] = "sobol"
    runs: int = Field(default=1024, gt=0, le=MAX_RUNS)
    seed: int = Field(default=0, ge=0)
    rim: float = Field(default=0.0, ge=0, lt=0.5)
    """The share of runs moved onto each end of each range, where a surrogate would otherwise extrapolate."""
    timeout_s: Optional[float] = Field(default=None, gt=0)
    inputs: dict[str, Input] = Field(default_factory=dict)
    outputs: dict[str, str] = Field(default_factory=dict)
    """For a function: the unit of each output, by name."""
    adaptive: Optional[Adaptive] = None
    folder: Optional[Path] = Field(default=None, exclude=True)
    """Where `module:name` is looked for first."""

    def __init__(self, **settings: Any) -> None:
        try:
            super().__init__(**settings)
        except ValidationError as error:
            raise InputError("; ".join(map(_explain, error.errors()))) from error
        if not (isinstance(self.problem, (str, Problem)) or callable(self.problem)):
            raise InputError(f"problem: {self.problem!r} is not a name, a Problem or a function")

    @classmethod
    def load(cls, path: PathLike) -> "Study":
        try:
            if Path(path).stat().st_size > MAX_BYTES:
                raise InputError(f"{path} is larger than the limit of 1 MiB")
            settings = tomli.loads(Path(path).read_text(encoding="utf-8-sig"))
        except (OSError, UnicodeDecodeError, tomli.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"cannot read {path}: {error}") from error
        require_format(path, settings.get("format", FORMAT), FORMAT)
        try:
            return cls(**{"folder": Path(path).resolve().parent, **settings})
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    def settings(self) -> dict[str, Any]:
        """Return the study as plain data."""
        return {"problem": self.problem_name, **self.model_dump(exclude={"problem"}, exclude_none=True)}

    @property
    def problem_name(self) -> str:
        if isinstance(self.problem, (str, Problem)):
            return self.problem if isinstance(self.problem, str) else self.problem.name
        function = getattr(self.problem, "func", self.problem)
        return f"{function.__module__}:{getattr(function, '__qualname__', type(function).__name__)}"

    def changed(self, **settings: Any) -> "Study":
        return Study(**{**dict(self), **settings})

    def save(self, path: PathLike) -> None:
        with replacing(path) as scratch:
            scratch.write_text(tomli_w.dumps(self.settings()), encoding="utf-8")


def _explain(fault: Any) -> str:
    path = [str(part) for part in fault["loc"] if not str(part).startswith("(")]
    if fault["type"] != "extra_forbidden":
        return f"{'.'.join(path)}: {fault['msg']}"
    known = (Study if len(path) == 1 else Adaptive if path[0] == "adaptive" else Range).model_fields
    close = difflib.get_close_matches(path[-1], known, n=1, cutoff=0.5)
    return f"{'.'.join(path)}: unknown key" + "".join(f" (did you mean {name}?)" for name in close)
