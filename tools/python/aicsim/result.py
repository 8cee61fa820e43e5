"""What a session leaves behind."""

import html
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray


@dataclass(frozen=True, repr=False, eq=False)
class Result:
    summary: dict[str, Any]
    """As in summary.json."""
    text: str
    """What `aicsim run` prints."""
    report: str | None = None
    """The text of report.html, if the session recorded one."""
    outputs: dict[str, NDArray[Any]] = field(default_factory=dict)
    """A built-in's output arrays."""

    @property
    def duration_us(self) -> float:
        """The simulated time of all launches."""
        return float(sum(launch["duration_us"] for launch in self.summary["launches"]))

    @property
    def cycles(self) -> int:
        return int(sum(launch["cycles"] for launch in self.summary["launches"]))

    @property
    def findings(self) -> list[dict[str, Any]]:
        return list(self.summary["findings"])

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        if self.report is None:
            return f"<pre>{html.escape(self.text)}</pre>"
        # A frame keeps the page's styles and scripts apart from the notebook's.
        return (
            '<iframe sandbox="allow-scripts" style="width:100%;height:720px;border:0" '
            f'srcdoc="{html.escape(self.report)}"></iframe>'
        )
