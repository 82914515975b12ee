import html
import sys
import time
from typing import Any

QUIET_SECONDS = 0.5
REDRAW_SECONDS = 0.1
CLEAR_LINE = "\r\x1b[K"


class ProgressBar:
    """Appears in a notebook or on a terminal once the work has taken a moment, and goes when it ends."""

    def __init__(self) -> None:
        self._next_draw = time.monotonic() + QUIET_SECONDS
        self._stage: str | None = None
        self._display: Any = None

    def update(self, stage: str, fraction: float) -> None:
        now = time.monotonic()
        if now < self._next_draw and self._stage in (None, stage):
            return
        self._next_draw, self._stage = now + REDRAW_SECONDS, stage
        if _in_notebook():
            bar = f'<progress value="{fraction:.3f}"></progress> {html.escape(stage)}'
            self._show({"text/html": bar, "text/plain": f"{stage} {fraction:.0%}"})
        elif _on_terminal():
            print(f"{CLEAR_LINE}{stage:<10} {fraction:.0%}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._display:
            self._show({"text/html": "", "text/plain": ""})
        elif self._stage and _on_terminal():
            print(CLEAR_LINE, end="", file=sys.stderr, flush=True)

    def _show(self, content: dict[str, str]) -> None:
        if self._display:
            self._display.update(content, raw=True)
        else:
            self._display = sys.modules["IPython"].display.display(content, raw=True, display_id=True)


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def _on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()
