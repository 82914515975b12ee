import os
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias


class Table(Protocol):
    """A pandas or Polars DataFrame, an Arrow table, or anything else that gives an Arrow stream."""

    def __arrow_c_stream__(self, *args: Any, **kwargs: Any) -> Any: ...


class LazyTable(Protocol):
    """A Polars LazyFrame."""

    def collect_schema(self) -> Any: ...


class Model(Protocol):
    """A fitted estimator in the manner of scikit-learn's."""

    def predict(self, x: Any, /) -> Any: ...


# Results count as paths too.
PathLike: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = PathLike | Table | LazyTable
Sources: TypeAlias = Source | Sequence[Source]
Library: TypeAlias = Literal["pandas", "polars", "arrow"]
# Of a column, a user or a class.
Name: TypeAlias = str | int
