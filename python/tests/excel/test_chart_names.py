import officecli


def test_a_series_reads_the_defined_name_of_its_own_sheet():
    book = officecli.create(type="xlsx")
    book.add("/", "sheet", name="Later")
    for sheet, values in (("Sheet1", [1, 2]), ("Later", [30, 40])):
        book.set(f"/{sheet}/A1:A2", values=values)
        book.add(f"/{sheet}", "namedrange", name="Takings", ref="A1:A2")
    book.add("/Later", "chart", data="Takings:5,6")
    xml = "<c:val><c:numRef><c:f>Later!Takings</c:f></c:numRef></c:val>"
    item = {"command": "raw-set", "part": "/Later/chart[1]", "xpath": "//c:val", "xml": xml}
    assert book.send({**item, "action": "replace"})["success"]
    assert book.get("/Later/chart[1]/series[1]").format["values"] == "30,40"
