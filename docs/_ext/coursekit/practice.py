"""Show exercises and quizzes on a page, with no script: ``<details>`` folds them."""

from html import escape
from string import ascii_uppercase
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .source import MINUTES_BY_LEVEL, parse_quiz, starter


def _raw(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def _box(name: str, *children: nodes.Node) -> nodes.Element:
    return nodes.compound("", *children, classes=[name])


class ExerciseDirective(SphinxDirective):
    """The prompt of an exercise. The code cell that follows is its solution."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar[dict[str, Any]] = {
        "title": directives.unchanged_required,
        "level": lambda level: directives.choice(level, list(MINUTES_BY_LEVEL)),
    }

    def run(self) -> list[nodes.Node]:
        """Make the box, which ``fold_solutions`` completes."""
        heading = _raw(
            f'<p class="ce-heading">Exercise: {escape(self.options["title"])} '
            f'<span class="ce-level">{self.options["level"]}</span></p>'
        )
        box = _box("ce-exercise", heading, *self.parse_content_to_nodes())
        box["ids"].append(nodes.make_id(self.arguments[0]))
        return [box]


class DiscussionDirective(SphinxDirective):
    """What to notice in a solution. It is folded away with it."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """Mark where the solution ends."""
        return [_box("ce-discussion", *self.parse_content_to_nodes())]


class QuizDirective(SphinxDirective):
    """A question whose options each open to say why they are right or wrong."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        """Make the question and its options."""
        quiz = parse_quiz("\n".join(self.content))
        box = _box("ce-quiz", _raw('<p class="ce-heading">Quiz</p>'))
        box += self.parse_text_to_nodes(quiz.question)
        for letter, option in zip(ascii_uppercase, quiz.options, strict=False):
            text, problems = self.parse_inline(f"**{letter}.** {option.text}")
            verdict = "ce-right" if option.is_right else "ce-wrong"
            box += _raw(f'<details class="{verdict}"><summary>')
            box += nodes.paragraph("", "", *text)
            box += [*problems, _raw("</summary>")]
            box += [*self.parse_text_to_nodes(option.explanation), _raw("</details>")]
        return [box]


def fold_solutions(app: Sphinx, doctree: nodes.document) -> None:
    """Move each solution, its output and its discussion into a closed fold."""
    for box in list(doctree.findall(nodes.compound)):
        if "ce-exercise" not in box["classes"]:
            continue
        siblings = box.parent.children[box.parent.index(box) + 1 :]
        end = next(i for i, n in enumerate(siblings) if "ce-discussion" in n["classes"])
        folded = siblings[: end + 1]
        for node in folded:
            box.parent.remove(node)
        solution = next(n for n in folded if isinstance(n, nodes.literal_block))
        blank = starter(solution.astext())
        box += nodes.literal_block(blank, blank, language="python")
        box += _raw('<details class="ce-solution"><summary>Show a solution</summary>')
        box += [*folded, _raw("</details>")]
