"""The errors that users see. The command prints each as one line."""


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
