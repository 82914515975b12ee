import inspect
import os
import warnings
from collections.abc import Mapping, Sequence
from typing import Any


class ChronosplitError(Exception):
    """A run could not be made, or failed through no fault of its input. `code` says which kind."""

    def __init__(self, message: str, code: str = "internal_error") -> None:
        super().__init__(message)
        self.code = code


class InputError(ChronosplitError, ValueError):
    """Bad input or usage. `options` are those that would fix it, and `place` is where it lies."""

    def __init__(
        self,
        message: str,
        code: str = "invalid_options",
        options: Sequence[Mapping[str, Any]] = (),
        place: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(message, code)
        self.options = list(options)
        self.place = dict(place or {})


class ChronosplitWarning(UserWarning):
    """Something to know that did not stop the run."""

    def __init__(
        self,
        message: str,
        code: str = "",
        options: Sequence[Mapping[str, Any]] = (),
        details: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(message)
        self.code = code
        self.options = list(options)
        self.details = dict(details or {})


def warn(
    code: str,
    message: str,
    options: Sequence[Mapping[str, Any]] = (),
    details: Mapping[str, Any] | None = None,
) -> None:
    """Warns at the caller's line, however deep in this package the warning arose."""
    package = os.path.dirname(__file__) + os.sep
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_code.co_filename.startswith(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(ChronosplitWarning(f"[{code}] {message}", code, options, details), stacklevel=level)
