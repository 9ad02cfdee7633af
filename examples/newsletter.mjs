// A newsletter written in Markdown and set in two columns under a masthead, with a chart.
import { create } from "../sdk-node/dist/index.mjs";

const RUST = "B5432A";
const lead = `
# A record harvest on the east plots

The scales in the tool shed have never worked harder. Members weighed in **2,140 kg** of fruit and
vegetables this season, a fifth more than last year, and gave a quarter of it to the food bank.

The new rain tanks made the difference. They carried us through five dry weeks in July without a
drop from the mains, and the tomatoes never noticed.

> We planted for a wet summer, got a dry one, and still ran out of crates.

# The orchard is going ahead

The council has agreed to lease us the strip behind the railway for twenty years. There is room for
thirty trees: apples and pears along the fence, and plums where the soil is deeper.

Planting starts in November. Bring boots and a spade, and we will bring the soup.

# Jobs for the month

- Lift the last potatoes before the frost.
- Sow broad beans and garlic.
- Net the cabbages against pigeons.
- Cover empty beds with leaves or card.

# What we picked, in kilograms
`;
const diary = `
# Dates for the diary

**10 October.** Seed swap in the tool shed, from ten until noon. Label your envelopes.

**24 October.** Apple pressing. Bring clean bottles and any windfalls that you can carry.

**14 November.** Orchard planting day, for all ages.

# Plots to let

Four half plots come free in January. Each has a water butt and a share of a greenhouse. Write to
the secretary at [plots@example.org](mailto:plots@example.org).
`;

const doc = await create("newsletter.docx", { force: true });
await doc.set("/", { marginLeft: "2cm", marginRight: "2cm", marginTop: "2cm" });
await doc.set("/", { "docDefaults.fontSize": 12 });
await doc.set("/styles/Title", { font: "Cambria", size: 58, bold: true, color: RUST });
await doc.set("/styles/Heading1", { font: "Cambria", size: 16, bold: true, color: "33502B" });
await doc.set("/styles/Quote", {
  font: "Cambria",
  size: 15,
  color: RUST,
  align: "left",
  indent: "0.4cm",
  rightIndent: 0,
});
await doc.add("/body", "paragraph", { text: "The Plot", style: "Title" });
await doc.add("/body", "paragraph", {
  text: "News from the Example Allotment Society  |  Autumn issue",
  color: "33502B",
  size: 13,
  spaceAfter: "18pt",
  "pbdr.bottom": `single;18;${RUST};8`,
});
await doc.add("/body", "section", { type: "continuous" });
await doc.add("/body", "markdown", { markdown: lead });
await doc.add("/body", "chart", {
  chartType: "column",
  data: "Harvest:720,560,410,270,180",
  categories: "Potato,Tomato,Squash,Bean,Berry",
  fill: RUST,
  legend: "none",
  autoTitleDeleted: true,
  dataLabels: "value",
  valAxisVisible: false,
  gridlines: "false",
  gapwidth: 45,
  width: "7.8cm",
  height: "7.4cm",
  alt: "The harvest by crop, led by 720 kg of potatoes",
});
await doc.add("/body", "markdown", { markdown: diary });
await doc.set("/section[2]", { type: "continuous", columns: 2, "columns.separator": true });
await doc.close();
