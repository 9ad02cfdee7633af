import { create } from "@officecli-py/sdk";

await using deck = await create("a.pptx", { force: true });
await deck.add("/", "slide", { title: "Hello" });
await deck.set("/slide[1]/shape[1]", { bold: true, size: 24 });
// @ts-expect-error a misspelt prop
await deck.add("/", "slide", { titel: "Hello" });
// @ts-expect-error a misspelt prop
await deck.set("/slide[1]/shape[1]", { bolt: true });
// @ts-expect-error an element of another format
await deck.add("/", "sheet");

const document = await create("a.docx");
await document.add("/body/tbl[1]", "table-row", { c1: "a", c2: "b" });
// @ts-expect-error a value that the prop does not have
await document.add("/body", "paragraph", { align: "sideways" });
