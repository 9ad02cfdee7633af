// A Gantt chart drawn by conditional formats, so that it follows any change to a task's weeks.
import { create } from "../sdk-node/dist/index.mjs";

const NAVY = "22304A";
const tasks = [
  ["Survey the site", "Architect", 1, 2, 1],
  ["Agree the design", "Architect", 2, 3, 1],
  ["Obtain permits", "Manager", 4, 4, 1],
  ["Strip out", "Builder", 6, 2, 1],
  ["Wiring and plumbing", "Builder", 8, 4, 0.75],
  ["Build the shelves", "Joiner", 8, 6, 0.5],
  ["Plaster and paint", "Decorator", 11, 4, 0.25],
  ["Lay the floors", "Builder", 14, 2, 0],
  ["Move the books", "Librarian", 16, 2, 0],
  ["Open the doors", "Everyone", 18, 1, 0],
];
const weeks = Array.from({ length: 18 }, (_, index) => index + 1);

const book = await create("project-plan.xlsx", { force: true });
await book.set("/Sheet1", { name: "Plan", gridlines: false, orientation: "landscape" });
await book.set("/Plan/A1", {
  value: "Example Library: refit plan",
  size: 20,
  bold: true,
  color: NAVY,
});
await book.set("/Plan/A2", {
  formula: 'TEXT(SUMPRODUCT(D5:D14,E5:E14)/SUM(D5:D14),"0%")&" of the work is done"',
  color: "5B6B7B",
});
await book.set("/Plan/A4", {
  values: [["Task", "Owner", "Start", "Weeks", "Done", ...weeks], ...tasks],
});
await book.set("/Plan/A4:W4", { fill: NAVY, color: "FFFFFF", bold: true });
await book.set("/Plan/A4:W14", { valign: "center" });
await book.set("/Plan/C4:W14", { halign: "center" });
await book.set("/Plan/A5:W14", { "border.bottom": "thin;DDE2EA" });
await book.set("/Plan/E5:E14", { numberformat: "0%" });
const widths = [22, 12, 7, 7, 8, ...weeks.map(() => 3.5)];
for (const [index, width] of widths.entries()) {
  await book.set(`/Plan/col[${String.fromCharCode(65 + index)}]`, { width });
}
for (let row = 4; row <= 14; row++) await book.set(`/Plan/row[${row}]`, { height: 24 });
for (const [length, fill] of [
  ["$D5*$E5", "1F9D8B"],
  ["$D5", "BFE3DD"],
]) {
  await book.add("/Plan", "formulacf", {
    ref: "F5:W14",
    formula: `AND(F$4>=$C5,F$4<$C5+${length})`,
    fill,
  });
}
await book.add("/Plan", "validation", {
  ref: "E5:E14",
  type: "decimal",
  formula1: "0",
  formula2: "1",
});
await book.close();
