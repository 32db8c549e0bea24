"""The three ways to judge an answer: by value, by running it, by its properties."""

import copy
import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .comparisons import MalformedError, same
from .report import Finding

NOT_TRIED = Finding(
    "not-tried", "The answer is still `...`.", "Put your code in its place."
)


@dataclass(frozen=True)
class Mistake:
    """A likely wrong answer, and the misconception behind it."""

    code: str
    answer: Any
    evidence: str
    fix: str

    def finding(self) -> Finding:
        """Return what the student reads."""
        return Finding(self.code, self.evidence, self.fix)


@dataclass(frozen=True, kw_only=True)
class Value:
    """An answer that must equal ``right``, once ``measure`` has been applied to it."""

    wanted: str
    right: Any
    hint: str
    mistakes: Sequence[Mistake]
    tolerance: float = 0.0005
    measure: Callable[[Any], Any] = lambda answer: answer

    def judge(self, answer: Any) -> Finding | None:
        """Return what is wrong with the answer, if anything."""
        value = self.measure(answer)
        if _matches(value, self.right, self.tolerance):
            return None
        for mistake in self.mistakes:
            if _matches(value, self.measure(mistake.answer), self.tolerance):
                return mistake.finding()
        same(value, self.right, self.tolerance)  # Raises if it is malformed.
        parts = self.right if isinstance(self.right, tuple) else (self.right,)
        if all(isinstance(part, float) and 0 <= part <= 1 for part in parts):
            if _matches(value, np.multiply(parts, 100), 100 * self.tolerance):
                return Finding("percentage", "That is in percent.", "Divide by 100.")
            if _matches(value, np.round(parts, 2), 1e-9):
                return Finding("rounded", "That is close.", "Do not round it.")
        return Finding("wrong", "It has the right form but another value.", self.hint)


@dataclass(frozen=True, kw_only=True)
class Function:
    """A function that must give each case's result: ``(arguments, result)``."""

    wanted: str
    cases: Sequence[tuple[tuple[Any, ...], Any]]
    hint: str
    mistakes: Sequence[Mistake]
    tolerance: float = 0.0005

    def judge(self, answer: Any) -> Finding | None:
        """Return what is wrong with the function, if anything."""
        if not callable(answer):
            raise MalformedError("Pass the function's name, with no brackets after it.")
        results = self._run(answer)
        if all(result is ... for result in results):
            return NOT_TRIED
        failures = [
            (arguments, expected, result)
            for (arguments, expected), result in zip(self.cases, results, strict=True)
            if not _matches(result, expected, self.tolerance)
        ]
        if not failures:
            return None
        for mistake in self.mistakes:
            if all(map(self._alike, results, self._run(mistake.answer))):
                return mistake.finding()
        arguments, expected, result = failures[0]
        given = f"Given `{_show(arguments)[1:-1]}`, your function"
        if isinstance(result, BaseException):
            evidence = f"{given} raised {type(result).__name__}: {result}"
            return Finding("raised", evidence, "Call it that way and read the error.")
        if result is None:
            fix = "Make sure that it reaches a `return` in every case."
            return Finding("no-return", f"{given} gave `None`.", fix)
        evidence = f"{given} gave `{_show(result):.200}`, not `{_show(expected)}`."
        return Finding("wrong", evidence, self.hint)

    def _run(self, function: Callable[..., Any]) -> list[Any]:
        results = []
        for arguments, _ in self.cases:
            try:
                # A print left in the function would bury the verdict.
                with np.errstate(all="ignore"), redirect_stdout(io.StringIO()):
                    results.append(function(*copy.deepcopy(arguments)))
            except (Exception, SystemExit) as error:
                results.append(error)
        return results

    def _alike(self, result: Any, known: Any) -> bool:
        if isinstance(known, BaseException):
            return type(result) is type(known)
        return _matches(result, known, self.tolerance)


@dataclass(frozen=True)
class Rule:
    """Something that must be true of an answer, and what to say if it is not."""

    code: str
    holds: Callable[[Any], Any]
    evidence: str
    fix: str


@dataclass(frozen=True, kw_only=True)
class Properties:
    """An open task, where any answer that keeps every rule is right."""

    wanted: str
    rules: Sequence[Rule]

    def judge(self, answer: Any) -> Finding | None:
        """Return the first rule that the answer breaks, if any."""
        for rule in self.rules:
            if not rule.holds(answer):
                return Finding(rule.code, rule.evidence, rule.fix)
        return None


Judge: TypeAlias = Value | Function | Properties


def _matches(answer: Any, expected: Any, tolerance: float) -> bool:
    try:
        return same(answer, expected, tolerance)
    except (MalformedError, TypeError, ValueError):
        return False


def _show(value: Any) -> str:
    """Write a value as a student would type it."""
    if isinstance(value, tuple):
        return f"({', '.join(map(_show, value))})"
    if isinstance(value, list) or np.ndim(value):
        return f"[{', '.join(map(_show, value))}]"
    if isinstance(value, np.generic | np.ndarray):
        value = value.item()
    return repr(round(value, 4) if isinstance(value, float) else value)
