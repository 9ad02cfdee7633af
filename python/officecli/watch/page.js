// Pages are fetched as they come into view, and again whenever the file has changed.
const token = location.hash.slice(1) || document.querySelector("meta[name=token]").content;
const main = document.querySelector("main");
const footer = document.querySelector("footer");
let state = { serial: -1, selection: [], marks: [] };
let lastPage = Infinity;
let drawing = Promise.resolve();

async function request(path, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { headers: { "X-Officecli-Token": token }, ...options });
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error.error);
  return answer;
}

function say(text, isProblem = false) {
  footer.textContent = text;
  footer.className = isProblem ? "problem" : "";
}

const report = (error) => say(error.message, true);

async function load(number) {
  const { version } = state;
  const { data } = await request(`/page/${number}`);
  if (!data) {
    lastPage = number - 1;
    while (main.children.length > lastPage) main.lastChild.remove();
    return;
  }
  const page = document.createRange().createContextualFragment(data).firstChild;
  page.dataset.version = version;
  const old = main.children[number - 1];
  if (old) old.replaceWith(page);
  else main.append(page);
  decorate(page);
}

function nextWanted(through) {
  const pages = [...main.children];
  const isNear = (page) => {
    const { top, bottom } = page.getBoundingClientRect();
    return bottom > -200 && top < innerHeight + 400;
  };
  const isStale = (page) => page.dataset.version !== String(state.version);
  const stale = pages.findIndex((page, at) => isStale(page) && (isNear(page) || at + 1 === through));
  if (stale >= 0) return stale + 1;
  const wantsMore = !pages.length || isNear(pages.at(-1)) || pages.length < through;
  return wantsMore && pages.length < lastPage ? pages.length + 1 : 0;
}

function draw(through = 0) {
  drawing = drawing
    .then(async () => {
      for (let number; (number = nextWanted(through)); ) await load(number);
    })
    .catch(report);
  return drawing;
}

function drawnFor(page, path) {
  const [exact, below] = [CSS.escape(path), CSS.escape(`${path}/`)];
  return [...page.querySelectorAll(`[data-path="${exact}"],[data-path^="${below}"]`)];
}

function cover(page, rects, box) {
  const origin = page.getBoundingClientRect();
  const edge = (pick, side) => pick(...rects.map((rect) => rect[side]));
  const [left, top] = [edge(Math.min, "left"), edge(Math.min, "top")];
  box.style.left = `${left - origin.left}px`;
  box.style.top = `${top - origin.top}px`;
  box.style.width = `${edge(Math.max, "right") - left}px`;
  box.style.height = `${edge(Math.max, "bottom") - top}px`;
  page.append(box);
  return box;
}

function overlay(page, rects, className) {
  return cover(page, rects, Object.assign(document.createElement("div"), { className }));
}

const rectsOf = (items) => items.map((item) => item.getBoundingClientRect());

function rectsOfWords(items, words) {
  const texts = new Set(items.flatMap((x) => (x.matches("text") ? x : [...x.querySelectorAll("text")])));
  const nodes = [...texts].map((text) => text.firstChild).filter((node) => node?.data);
  const letters = nodes.flatMap((node) => node.data.split("").map((_, at) => [node, at]));
  const whole = nodes.map((node) => node.data).join("");
  return [...new Set(words)].flatMap((word) => {
    const found = [];
    for (let at = whole.indexOf(word); at >= 0; at = whole.indexOf(word, at + word.length)) {
      const range = document.createRange();
      const [lastNode, lastOffset] = letters[at + word.length - 1];
      range.setStart(...letters[at]);
      range.setEnd(lastNode, lastOffset + 1);
      found.push([range.getBoundingClientRect()]);
    }
    return found;
  });
}

function decorate(page) {
  for (const box of page.querySelectorAll(".selected,.marked")) box.remove();
  for (const path of state.selection) {
    const items = drawnFor(page, path);
    if (items.length) overlay(page, rectsOf(items), "selected");
  }
  for (const mark of state.marks.filter(({ stale }) => !stale)) {
    const items = drawnFor(page, mark.path);
    const words = rectsOfWords(items, mark.matched_text);
    const note = [mark.note, mark.tofix].filter(Boolean).join(" → ");
    for (const rects of words.length || !items.length ? words : [rectsOf(items)]) {
      const box = overlay(page, rects, "marked");
      box.style.setProperty("--color", mark.color);
      if (note) box.dataset.note = note;
    }
  }
}

// A click means the paragraph, shape or cell, not the run that it happened to land on.
function pathAt(event) {
  const path = event.target.closest("[data-path]")?.dataset.path ?? "";
  const inner = state.format === "docx" ? /\/(r|hyperlink)\[.*$/ : /\/(paragraph|p|r)\[.*$/;
  return path.replace(inner, "");
}

main.addEventListener("click", (event) => {
  if (event.target.matches("input")) return;
  if (!event.altKey) event.preventDefault();
  const path = pathAt(event);
  const kept = event.shiftKey || event.ctrlKey || event.metaKey ? state.selection : [];
  state.selection = kept.includes(path) ? kept.filter((x) => x !== path) : [...kept, path];
  request("/select", { paths: state.selection.filter(Boolean) }).catch(report);
});

main.addEventListener("dblclick", async (event) => {
  const [path, page] = [pathAt(event), event.target.closest(".page")];
  if (state.format !== "xlsx" || !/\/[A-Z]+\d+$/.test(path)) return;
  const { data } = await request("/entry", { path });
  const input = cover(page, rectsOf(drawnFor(page, path)), document.createElement("input"));
  input.value = data;
  input.select();
  input.focus();
  input.onblur = () => input.remove();
  input.onkeydown = ({ key }) => {
    if (key === "Enter") request("/edit", { path, value: input.value }).catch(report);
    if (key === "Enter" || key === "Escape") input.blur();
  };
});

async function follow() {
  for (;;) {
    const old = state;
    state = await request(`/state/${old.serial}`);
    document.title = state.name;
    main.className = state.format;
    if (state.version !== old.version) lastPage = Infinity;
    say(state.problem ?? (state.selection.join("  ") || state.name), Boolean(state.problem));
    const target = state.target?.serial > old.serial ? state.target : null;
    await draw(target?.page);
    for (const page of main.children) decorate(page);
    const page = target && main.children[target.page - 1];
    if (page) (drawnFor(page, target.path)[0] ?? page).scrollIntoView({ block: "center" });
  }
}

addEventListener("scroll", () => draw());
addEventListener("resize", () => draw().then(() => [...main.children].forEach(decorate)));
follow().catch((error) => say(`The preview has stopped: ${error.message}`, true));
