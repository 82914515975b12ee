"""Checked by mypy and never run. In strict mode, a line that is ignored must be an error."""

from datetime import timedelta
from pathlib import Path

import pandas as pd
import polars as pl

import chronosplit

snapshot = chronosplit.split(pd.DataFrame(), out=Path("snapshot"), critical=["hr"], gap=timedelta(minutes=5))
chronosplit.split([pl.DataFrame(), pl.LazyFrame(), "more.csv"], out="later", extend=snapshot)
result = chronosplit.open("snapshot").evaluate(pl.DataFrame(), by=["device"])
passed: bool = result.passed
snapshot.record("model.joblib", out="card", evaluation=result)

chronosplit.split("a.csv", timeformat="day-first")  # type: ignore[call-arg]
chronosplit.split("a.csv", strategy="random")  # type: ignore[arg-type]
snapshot.xy("holdout")  # type: ignore[arg-type]
