import warnings

import openpyxl
import pytest

import classify_edu as ce


@pytest.fixture
def write(tmp_path):
    """Save text, bytes, or a dict from sheet name to rows, and return the path."""

    def write(content, name=None, edit=None):
        if isinstance(content, list):
            content = {"Data": content}
        path = tmp_path / (name or ("t.xlsx" if isinstance(content, dict) else "t.csv"))
        if not isinstance(content, dict):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
            return path
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in content.items():
            page = book.create_sheet(title)
            for row in rows:
                page.append(row)
        if edit:
            edit(book)
        book.save(path)
        return path

    return write


@pytest.fixture
def load(write):
    """Load some content. It must give one warning for each phrase, and no other."""

    def load(content, *phrases, name=None, edit=None, target="kind", **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            table = ce.load_table(write(content, name, edit), target=target, **options)
        messages = [str(warning.message) for warning in caught]
        assert len(messages) == len(phrases), messages
        for phrase, message in zip(phrases, messages, strict=True):
            assert phrase in message
        return table

    return load
