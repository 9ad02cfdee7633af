"""What is typed into a template is what Word shows on opening it."""

import pytest

from word_support import ANN, assert_valid, decided, document_with, ok, reread, run, select

TITLE = (
    "<w:dataBinding w:prefixMappings=\"xmlns:d='http://purl.org/dc/elements/1.1/'\" "
    'w:xpath="/*/d:title" w:storeItemID="{6C3C8BC8-F283-45AE-878A-BAB7291924A1}"/>'
)


def control(settings, inside):
    return f"<w:sdt><w:sdtPr>{settings}</w:sdtPr><w:sdtContent>{inside}</w:sdtContent></w:sdt>"


def replace(document, old, new, **props):
    ok(document, "set", path="/", props={"find": old, "replace": new, **props})


def bound():
    document = document_with(f"<w:p>{control(TITLE, run('Old lease'))}</w:p>")
    document.set("/", title="Old lease")
    return document


def test_only_the_prompt_that_is_replaced_becomes_content():
    grey = '<w:rStyle w:val="PlaceholderText"/>'
    prompts = [control("<w:showingPlcHdr/>", run(text, grey)) for text in ("[Name]", "[Town]")]
    document = document_with(f"<w:p>{''.join(prompts)}</w:p>")
    replace(document, "[Name]", "Marlow Ltd")
    assert select(document, "//w:sdt[.//w:showingPlcHdr]//w:t/text()") == ["[Town]"]
    assert select(document, "//w:r[.//w:rStyle]/w:t/text()") == ["[Town]"]


def test_a_paragraphs_text_ends_the_prompt_around_it():
    document = document_with(control("<w:showingPlcHdr/>", f"<w:p>{run('Type here')}</w:p>"))
    document.set("/body/p[1]", text="Marlow Ltd")
    assert not select(document, "//w:showingPlcHdr")


def test_a_replacement_reaches_the_bound_data():
    replace(document := bound(), "Old", "New")
    assert reread(document).core_properties.title == "New lease"


@pytest.mark.parametrize(("action", "title"), [("accept", "New lease"), ("reject", "Old lease")])
def test_the_bound_data_follows_a_decision(action, title):
    replace(document := bound(), "Old", "New", **ANN)
    assert reread(decided(document, action)).core_properties.title == title


def test_a_newline_inside_an_inline_control_breaks_the_line():
    document = document_with(f"<w:p>{control('<w:text/>', run('[To]'))}{run(', UK')}</w:p>")
    replace(document, "[To]", "Quay\nHull")
    assert document.get("/body/p[1]")["text"] == "Quay\vHull, UK"
    assert select(document, "//w:text/@w:multiLine") == ["1"]
    assert_valid(document)


@pytest.mark.parametrize("author", [{}, ANN])
def test_a_replacement_over_a_cross_reference_takes_the_field(author):
    def char(kind):
        return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'

    code = "<w:r><w:instrText>REF rent</w:instrText></w:r>"
    field = char("begin") + code + char("separate") + run("4.2") + char("end")
    document = document_with(f"<w:p>{run('See clause ')}{field}{run(' above.')}</w:p>")
    replace(document, "clause 4.2 above", "the Schedule", **author)
    accepted = decided(document, "accept")
    assert accepted.get("/body/p[1]")["text"] == "See the Schedule."
    assert not select(accepted, "//w:fldChar | //w:instrText")
    if author:
        assert select(decided(document, "reject"), "//w:instrText/text()") == ["REF rent"]
