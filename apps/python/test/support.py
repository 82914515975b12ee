import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[3]
CLASSES = ["run", "sit", "walk"]
# `steps` gives the label away, so it is a feature only if it is named.
FEATURES = ["heart_rate", "steps", "noise"]


def windows(users=8, each=120):
    """Columns of windows six hours apart. `steps` tells the class exactly, and `heart_rate` roughly."""
    random = np.random.default_rng(0)
    count = users * each
    code = random.choice(3, count, p=[0.2, 0.5, 0.3])
    heart_rate = np.array([150.0, 65.0, 100.0])[code] + random.normal(0, 18, count)
    heart_rate[::17] = np.nan
    return {
        "user_id": np.repeat([f"u{user}" for user in range(users)], each),
        "timestamp": np.datetime64("2026-01-01", "us") + np.tile(np.arange(each), users) * np.timedelta64(6, "h"),
        "label": np.array(CLASSES)[code],
        "heart_rate": heart_rate,
        "steps": np.array([200.0, 0.0, 100.0])[code] + random.uniform(0, 20, count),
        "noise": random.normal(0, 1, count),
    }


def cli(*arguments):
    """The JSON that the installed command prints."""
    command = [Path(sys.executable).with_name("chronosplit"), *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def python_blocks(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
