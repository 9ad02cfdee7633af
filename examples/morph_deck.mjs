// A tour of the inner planets: shapes keep their names, so Morph glides them from slide to slide.
import { create } from "../sdk-node/dist/index.mjs";

const planets = [
  {
    name: "Mercury",
    fill: "C9C2BA",
    shade: "4A4541",
    km: 4879,
    fact: "A year lasts just 88 days.",
  },
  {
    name: "Venus",
    fill: "F5CE8E",
    shade: "8F5420",
    km: 12104,
    fact: "Hot enough to melt lead, day and night.",
  },
  {
    name: "Earth",
    fill: "5FC0F0",
    shade: "123C8C",
    km: 12742,
    fact: "Oceans cover 71% of its surface.",
  },
  {
    name: "Mars",
    fill: "F08A5D",
    shade: "6E2113",
    km: 6779,
    fact: "Home to a volcano 22 km high.",
  },
];
const box = (x, y, width, height) => ({
  x: `${x}pt`,
  y: `${y}pt`,
  width: `${width}pt`,
  height: `${height}pt`,
});
const disc = (x, y, size) => ({
  ...box(x - size / 2, y - size / 2, size, size),
  geometry: "ellipse",
});

const deck = await create("morph-deck.pptx", { force: true });
await deck.set("/theme", { lt1: "0B1026", dk1: "FFFFFF" });

for (const focus of [undefined, ...planets]) {
  const title = focus?.name ?? "Four rocky worlds";
  const slide = await deck.add("/", "slide", { layout: "Title Only", title, transition: "morph" });
  const top = focus ? 130 : 50;
  await deck.set(`${slide}/shape[1]`, {
    ...box(60, top, focus ? 420 : 840, 90),
    size: 60,
    bold: true,
  });
  await deck.add(slide, "textbox", {
    ...box(60, top + 90, 420, 100),
    name: "!!Fact",
    text: focus
      ? `${focus.fact}\n${focus.km.toLocaleString("en")} km across`
      : "Their sizes, to scale",
    size: 24,
    color: focus?.fill ?? "B8C2E6",
  });
  for (const [place, planet] of planets.entries()) {
    let where = disc(140 + 225 * place, 360, planet.km / 66);
    if (focus)
      where = planet === focus ? disc(710, 270, 400) : disc(85 + 60 * place, 460, planet.km / 300);
    await deck.add(slide, "shape", {
      ...where,
      name: `!!${planet.name}`,
      alt: planet.name,
      gradient: `${planet.fill}-${planet.shade}-45`,
    });
  }
}
await deck.close();
