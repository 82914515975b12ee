import inspect
from collections.abc import Callable
from typing import Any, TypeVar, get_args

Function = TypeVar("Function", bound=Callable[..., Any])


def lists_options(function: Function) -> Function:
    """Spells out `**options` for help() and a notebook's completion, which do not read `Unpack`."""
    signature = inspect.signature(function)
    *named, options = signature.parameters.values()
    (fields,) = get_args(options.annotation)
    keywords = [inspect.Parameter(name, options.KEYWORD_ONLY, default=None) for name in fields.__annotations__]
    function.__dict__["__signature__"] = signature.replace(parameters=[*named, *keywords])
    return function
