from pathlib import Path

import pytest

import chronosplit
from support import FEATURES, windows


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def frame():
    """Shared, so copy it before changing it."""
    import pandas as pd

    return pd.DataFrame(windows())


@pytest.fixture(scope="session")
def snapshot_folder(frame, tmp_path_factory) -> Path:
    out = tmp_path_factory.mktemp("shared") / "snapshot"
    return chronosplit.split(frame, out=out, critical=["heart_rate"], features=FEATURES).path


@pytest.fixture
def snapshot(snapshot_folder):
    return chronosplit.open(snapshot_folder)
