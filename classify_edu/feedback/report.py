"""The answer that ``check`` and ``diagnose`` give."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape

_WIDTH = 76


@dataclass(frozen=True)
class Finding:
    """One thing that needs attention.

    Attributes
    ----------
    code : str
        A short, stable name for it, such as ``"overfitting"``.
    evidence : str
        What was seen.
    fix : str
        What to try next.
    """

    code: str
    evidence: str
    fix: str


@dataclass(frozen=True, repr=False)
class Report:
    """Feedback that reads well when printed and in a notebook.

    Attributes
    ----------
    title : str
        The verdict, in a line.
    findings : tuple of Finding
        What needs attention, the most serious first.
    notes : dict
        Lists of remarks under their headings, such as what was checked.

    Examples
    --------
    >>> import classify_edu as ce
    >>> report = ce.Report("Not yet", (ce.Finding("typo", "It is 3.", "Recount."),))
    >>> report.ok
    False
    >>> print(report)
    Not yet
    [typo] It is 3.
      Next: Recount.
    """

    title: str
    findings: tuple[Finding, ...] = ()
    notes: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @property
    def ok(self) -> bool:
        """Whether there are no findings."""
        return not self.findings

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        lines = [_wrap(self.title, "")]
        for finding in self.findings:
            lines.append(_wrap(f"[{finding.code}] {finding.evidence}", ""))
            lines.append(_wrap(f"Next: {finding.fix}", "  "))
        for heading, remarks in self.notes.items():
            lines += [f"{heading}:", *(_wrap(remark, "- ") for remark in remarks)]
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        parts = [f"<p><strong>{escape(self.title)}</strong></p>"]
        parts += [
            f"<p><code>{escape(finding.code)}</code> {_html(finding.evidence)}<br>"
            f"<strong>Next:</strong> {_html(finding.fix)}</p>"
            for finding in self.findings
        ]
        for heading, remarks in self.notes.items():
            items = "".join(f"<li>{_html(remark)}</li>" for remark in remarks)
            parts.append(f"<p>{escape(heading)}:</p><ul>{items}</ul>")
        colour = "#009e73" if self.ok else "#e69f00"
        # The last two classes stop a notebook from reading "$...$" as a formula.
        return (
            '<div class="ce-report tex2jax_ignore mathjax_ignore" style="border-left:'
            f'4px solid {colour};padding:0.1em 1em;overflow-wrap:anywhere">'
            f"{''.join(parts)}</div>"
        )


def _wrap(text: str, indent: str) -> str:
    return textwrap.fill(
        text,
        _WIDTH,
        initial_indent=indent,
        subsequent_indent="  ",
        break_long_words=False,
        break_on_hyphens=False,
    )


def _html(text: str) -> str:
    """Escape text, and set what stands between backticks as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
