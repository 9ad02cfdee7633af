"""Notes, comments, fields, tables of contents, headers and forms."""

import pytest
from PIL import Image

import officecli
from officecli.word import contents, field_codes
from support import add_item, parts, warning_codes
from word_support import (
    ANN,
    assert_valid,
    decided,
    document_with,
    field_char,
    ok,
    paragraphs,
    refused,
    reread,
    run,
    select,
    texts,
)


@pytest.mark.parametrize("removed", ["/footnote[1]", "/body/p[1]"])
def test_a_footnote_leaves_no_orphan(removed):
    document = paragraphs("Claim", "Other")
    document.add("/body/p[1]", "footnote", text="First source")
    document.set("/footnote[1]", text="Second source")
    assert (
        "".join(select(document, "w:footnote[@w:id=1]//w:t/text()", "footnotes"))
        == " Second source"
    )
    document.remove(removed)
    assert not select(document, "//w:footnoteReference")
    assert not select(document, "w:footnote[not(@w:type)]", "footnotes")
    assert_valid(document)


def test_a_comment_on_a_phrase_takes_replies_and_goes_with_them():
    document = paragraphs("Intro", "Payment is due in May.")
    first = document.add("/body", "comment", find="due in", text="When?", author="Ann Lee")
    document.add("/body/p[2]", "comment", parentId=1, text="The first.", author="Ben")
    document.set(first, done=True, text="When?\nExactly?")
    assert [(c.author, c.text) for c in reread(document).comments] == [
        ("Ann Lee", "When?\nExactly?"),
        ("Ben", "The first."),
    ]
    asked, answer = (node["format"] for node in document.query("comment"))
    assert (asked["quote"], asked["done"], answer["parentId"]) == ("due in", True, 1)
    assert "by Ben: The first." in document.view("annotated")["elements"][1]["text"]
    assert_valid(document)
    document.remove(first)
    assert not list(reread(document).comments)
    assert not select(document, "//*[contains(local-name(), 'comment')]")
    assert not select(document, "*", "commentsExtended")


def test_a_table_of_contents_without_headings_invents_nothing():
    document = paragraphs("Just text")
    reply = ok(document, "add", parent="/body", type="toc")
    assert warning_codes(reply) == ["no_headings"]
    assert not select(document, "//w:hyperlink")


def test_a_table_of_contents_lists_headings_that_the_batch_adds_later():
    document = officecli.create(type="docx")
    headings = [("Scope", "Heading1"), ("Deep", "Heading3"), ("Annex", "Subtitle")]
    toc = add_item("/body", "toc", levels="1-2", customStyles="Subtitle,2", title="Contents")
    document.batch([toc, *(add_item("/body", "paragraph", text=t, style=s) for t, s in headings)])
    assert texts(document)[:4] == ["Contents", "Scope\t", "Annex\t", "Scope"]
    assert select(document, "//w:hyperlink/@w:anchor") == select(
        document, "//w:bookmarkStart/@w:name"
    )
    opened = document._document
    for _ in range(2):
        field = field_codes.fields_in(opened.main.xml)[0]
        pages = {entry.paragraph: n for n, entry in enumerate(contents.entries(opened, field), 4)}
        contents.rebuild(opened, field, pages)
        assert texts(document) == ["Contents", "Scope\t4", "Annex\t5", "Scope", "Deep", "Annex"]
    assert_valid(document)
    document.remove("/toc")
    assert texts(document) == ["Scope", "Deep", "Annex"]


def test_a_heading_that_holds_the_end_of_the_contents_stays():
    document = document_with(
        f"<w:p>{field_char('begin')}<w:r><w:instrText>TOC \\o</w:instrText></w:r>"
        f"{field_char('separate')}{run('Stale')}</w:p>",
        f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{field_char("end")}{run("Scope")}</w:p>',
    )
    document.set("/toc", pageNumbers=False)
    assert texts(document) == ["Scope", "Scope"]
    assert_valid(document)


def test_captions_are_numbered_in_order_and_references_follow_a_rename():
    document = paragraphs("Figure ", "Figure ", "See ")
    for number in (2, 1):
        document.add(f"/body/p[{number}]", "field", fieldType="seq", id="Figure")
    document.add("/body/p[2]", "bookmark", name="old")
    document.add("/body/p[3]", "field", fieldType="ref", name="old")
    assert texts(document) == ["Figure 1", "Figure 2", "See Figure 2"]
    document.set("/bookmark[@name=old]", name="new")
    assert document.get("/field[3]")["format"]["instruction"] == "REF new"


def test_a_header_reaches_every_section_and_shares_the_watermark():
    document = paragraphs("a")
    document.add("/body", "section", orientation="landscape")
    document.add("/", "watermark", text="COPY")
    document.add("/", "header", text="Most")
    document.add("/", "header", text="First", type="first")
    assert [s.header.paragraphs[0].text for s in reread(document).sections] == ["Most", "Most"]
    assert select(document, "//v:shape/v:textpath/@string", "header2") == ["COPY"]
    assert refused(document, "add", parent="/", type="header")["code"] == "duplicate_name"
    document.remove("/section[1]")
    assert reread(document).sections[0].header.paragraphs[0].text == "Most"
    document.remove("/header[2]")
    assert "word/header2.xml" not in parts(document.to_bytes())
    assert_valid(document)


def test_a_protected_form_can_be_filled_in_and_not_otherwise_changed():
    document = paragraphs("Name: ")
    document.add("/body/p[1]", "formfield", name="who")
    document.add("/body/p[1]", "sdt", type="dropdown", items="North|N,South|S", tag="pier")
    document.add("/body", "sdt", type="checkbox")
    document.set("/", protection="forms")
    edit = {"path": "/body/p[1]", "props": {"bold": True}}
    assert refused(document, "set", **edit)["code"] == "document_protected"
    document.set("/formfield[@name=who]", text="Ivo")
    document.set("/sdt[@tag=pier]", text="S")
    document.set("/sdt[2]", checked=True)
    assert [field["value"] for field in document.view("forms")["fields"]] == ["South", "☒", "Ivo"]
    ok(document, "set", force=True, **edit)
    assert_valid(document)


def test_other_restrictions_let_through_what_word_would():
    document = paragraphs("Locked", "Open")
    document.add("/body/p[2]", "permStart", find="Open")
    document.set("/", protection="readOnly")
    document.set("/body/p[2]", text="Opened")
    refused(document, "set", path="/body/p[1]", props={"text": "x"})
    document.set("/", protection="trackedChanges")
    refused(document, "set", path="/body/p[1]", props={"text": "x"})
    document.set("/body/p[1]", ANN, text="x")
    document.set("/", protection="none")
    assert texts(decided(document, "accept")) == ["x", "Opened"]


def test_a_copy_of_an_embedded_object_has_its_own_ids(samples):
    document = paragraphs("Figures")
    document.add("/body/p[1]", "ole", src=str(samples / "figures.xlsx"))
    for _ in range(2):
        ok(document, "add", parent="/body", **{"from": "/body/p[1]"})
    shapes = select(document, "//v:shape/@id")
    assert len(set(shapes)) == 3
    assert select(document, "//o:OLEObject/@ShapeID") == shapes
    assert_valid(document)


@pytest.mark.parametrize(
    ("given", "props", "wanted"),
    [
        ('IF 1 = 1 "yes"', {"trueText": "oui"}, 'IF 1 = 1 "oui" ""'),
        ('IF 1 = 2 "yes"', {"falseText": "no"}, 'IF 1 = 2 "yes" "no"'),
        ('IF 1 = 1 "yes"', {"expression": "2 > 1"}, 'IF 2 > 1 "yes" ""'),
        ("IF 1 <> 2", {"trueText": "yes"}, 'IF 1 <> 2 "yes" ""'),
        ('IF 1 = 1 "=" "no"', {"falseText": "non"}, 'IF 1 = 1 "=" "non"'),
    ],
)
def test_an_if_field_may_lack_its_texts(given, props, wanted):
    document = paragraphs("Answer: ")
    document.add("/body/p[1]", "field", instruction=given)
    document.set("/field[1]", props)
    assert "".join(select(document, "//w:instrText/text()")).strip() == wanted


@pytest.mark.parametrize(
    ("kind", "props", "key"),
    [
        ("hyperlink", {"anchor": "top", "text": "Old"}, "text"),
        ("bookmark", {"name": "party", "text": "Old"}, "text"),
        ("toc", {}, "title"),
    ],
)
def test_a_windows_line_ending_is_one_line_break(kind, props, key):
    document = paragraphs("Text")
    document.set("/body/p[1]", style="Heading1")
    document.set(document.add("/body", kind, props), {key: "One\r\nTwo"})
    assert "One\nTwo" in texts(document)


def test_a_reference_in_capitals_leaves_a_possessive_alone():
    document = paragraphs("See ")
    document.add("/body", "bookmark", name="duty", text="the seller's duty")
    document.add("/body/p[1]", "field", instruction="REF duty \\* Caps")
    ok(document, "refresh")
    assert texts(document)[0] == "See The Seller's Duty"


def test_a_table_of_contents_is_as_wide_as_its_own_section():
    document = paragraphs("Cover", "Scope")
    document.set("/body/p[2]", style="Heading1")
    document.add("/body", "section")
    document.set("/section[2]", orientation="landscape")
    document.send(add_item("/body", "toc") | {"index": 1})
    assert select(document, "//w:tab[@w:leader='dot']/@w:pos") == [str(11906 - 2 * 1800)]


def test_a_picture_watermark_takes_an_empty_text(tmp_path):
    Image.new("RGB", (8, 8)).save(picture := tmp_path / "mark.png")
    document = paragraphs("Text")
    document.add("/", "watermark", text="", image=str(picture))
    assert select(document, "//*[local-name()='imagedata']", "header1")
