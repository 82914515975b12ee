import json
from html.parser import HTMLParser
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pandas as pd

import chronosplit
from support import ROOT, python_blocks


def test_the_package_is_the_installed_wheel():
    assert ROOT not in Path(chronosplit.__file__).resolve().parents


def test_the_readme_goes_from_a_frame_to_a_tuned_gated_and_recorded_model(frame):
    (code,) = python_blocks("README.md")
    assert len(code.splitlines()) <= 12
    np.random.seed(0)
    exec(code, {"frame": frame})
    record = json.loads(Path("card/model.json").read_text())
    assert record["training"]["partitions"] == "train+validation"
    assert [gate["passed"] for gate in record["evaluation"]["gates"]] == [True]
    assert chronosplit.verify("card", "model.joblib").passed


def test_the_manual_runs(frame):
    names = {"frame": frame}
    for code in python_blocks("docs/python.md"):
        exec(code, names)
    assert names["result"].passed


def tags(markup):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


def test_the_example_notebook_runs_and_shows_progress_and_reports():
    shown = []

    class Client(nbclient.NotebookClient):
        def process_message(self, message, *rest):
            shown.append(message["content"].get("data", {}).get("text/html", ""))
            return super().process_message(message, *rest)

    notebook = nbformat.read(ROOT / "examples/python/notebook.ipynb", 4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell("import chronosplit._progress as bar; bar.QUIET_SECONDS = 0"))
    Client(notebook).execute()
    assert sum(each.startswith("<iframe") for each in shown) == 4
    assert any(each.startswith("<progress") for each in shown)
    assert "<progress" not in json.dumps(notebook)


def test_a_report_is_shown_in_a_sandbox_that_no_label_leaves():
    label = '"></iframe><script>alert(1)</script>'
    result = chronosplit.evaluate(pd.DataFrame({"label": [label, "b"], "prediction": [label, "b"]}))
    ((tag, attributes),) = tags(result._repr_html_())
    assert (tag, attributes["sandbox"]) == ("iframe", "")
    assert attributes["srcdoc"] == (result.path / "report.html").read_text(encoding="utf-8")
