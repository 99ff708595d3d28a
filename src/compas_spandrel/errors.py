"""The errors that users see. The command prints each as one line."""

from collections.abc import Iterator
from contextlib import contextmanager


class SpandrelError(Exception):
    """Base of every error that Spandrel raises on purpose."""


class InputError(SpandrelError, ValueError):
    """An option, argument or file cannot be used. The message names it."""


class SolveError(SpandrelError):
    """The solver has no answer that can be trusted."""


class ModelLimitError(SolveError):
    """The case lies past the limit of the physical model, so it was not solved."""


class MissingExtraError(SpandrelError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turn a failed import into one line that says what to install."""
    try:
        yield
    except ImportError as error:
        raise MissingExtraError(
            f"this needs {error.name}: in Spandrel's folder, run pip install '.[{extra}]'"
        ) from error
