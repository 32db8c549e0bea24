"""Run a gallery page, and hold its prose to what its code gave."""

import contextlib
import io
import re

import matplotlib.pyplot as plt

from coursekit.source import GALLERY, alt_texts, read_page

# Not the digits of a name such as F1, of a subscript or of a power.
NUMERAL = re.compile(r"(?<![\w^.,])(?<![_^]\{)\d+(?:,\d{3})*(?:\.\d+)?%?")
NOT_PROSE = re.compile(r"``.+?``|<[^<> ]+>|https?://\S+|:widths:[ \d]+")


class Run:
    """A page that has run. Its variables are attributes; `printed` is its output."""

    def __init__(self, name):
        self.source = read_page(GALLERY / f"{name}.py")
        self.variables = {"__name__": "__main__"}
        self.printed = ""
        plt.close("all")  # A page that failed may have left some open.
        exercises = {exercise.solution: exercise for exercise in self.source.exercises}
        for cell in self.source.cells:
            if cell.is_code:
                output = self._run_cell(cell.text)
                if exercise := exercises.get(cell.text):
                    assert f"{exercise.id}: correct." in output, output
                self.printed += output

    def __getattr__(self, name):
        return self.variables[name]

    def _run_cell(self, code):
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(compile(code, self.source.name, "exec"), self.variables)
        figures = len(plt.get_fignums())
        plt.close("all")
        assert figures == len(alt_texts(code)) == code.count("plt.show()"), code
        return output.getvalue()

    @contextlib.contextmanager
    def claims(self, *, given=""):
        """Check claims, then that they leave no number of the prose unchecked.

        `given` lists the numerals that are not results: settings, labels, dates
        and the inputs of made-up examples.
        """
        claims = Claims(self.source)
        yield claims
        unchecked = claims.unchecked(given.split())
        assert not unchecked, "No claim covers:\n" + "\n".join(unchecked)


class Claims:
    """The prose and alt texts of a page, with line breaks read as spaces."""

    def __init__(self, page):
        texts = [
            " ".join(alt_texts(cell.text)) if cell.is_code else cell.text
            for cell in page.cells
        ]
        unnumbered = re.sub(r"(?m)^ *\d\. ", "", "\n".join(texts))
        self.prose = " ".join(unnumbered.split())
        self.covered = [match.span() for match in NOT_PROSE.finditer(self.prose)]

    def says(self, template, *values):
        """The prose has `template`, filled in with these computed values."""
        assert values, "A claim with no computed value cannot fail; use holds()."
        self._find(template.format(*values))

    def holds(self, phrase, condition):
        """The prose has `phrase`, and `condition` is what makes it true."""
        assert condition, f"The page says {phrase!r}, but the results do not."
        self._find(phrase)

    def _find(self, phrase):
        whole_numbers = rf"(?<!\d)(?<!\d[.,]){re.escape(phrase)}(?![.,]?\d)"
        spans = [match.span() for match in re.finditer(whole_numbers, self.prose)]
        assert spans, f"The page does not say {phrase!r}."
        self.covered += spans

    def unchecked(self, given):
        return [
            f"{match[0]}: …{self.prose[max(match.start() - 40, 0) : match.end() + 30]}…"
            for match in NUMERAL.finditer(self.prose)
            if match[0] not in given
            and not any(start <= match.start() < end for start, end in self.covered)
        ]
