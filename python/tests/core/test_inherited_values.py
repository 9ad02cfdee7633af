"""Inherited values are remembered between reads, and must follow every edit and rollback."""

import pytest

import officecli


def follows(document, path, key, edit, expected):
    before = document.get(path).format[key]
    with pytest.raises(KeyError), document.transaction():
        edit()
        assert document.get(path).format[key] == expected != before
        raise KeyError
    assert document.get(path).format[key] == before


def test_a_paragraph_follows_its_style():
    doc = officecli.create(type="docx")
    path = doc.add("/body", "paragraph", text="Hi", style="Heading1")
    follows(doc, path, "effective.size", lambda: doc.set("/styles/Heading1", size="41pt"), "41pt")
    follows(doc, path, "effective.size", lambda: doc.set(path, style="Normal"), "11pt")


def test_a_title_follows_its_master_and_theme():
    deck = officecli.create(type="pptx")
    deck.add("/", "slide", title="Hi")
    title, above = "/slide[1]/shape[1]", "/slidemaster[1]/shape[1]"
    follows(deck, title, "effective.color", lambda: deck.set(above, color="123456"), "#123456")
    theme = {"headingFont": "Georgia"}
    follows(deck, title, "effective.font", lambda: deck.set("/theme", theme), "Georgia")
