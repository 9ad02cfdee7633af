// Only what is in view is fetched: on scrolling, and again whenever the file has changed.
const token = location.hash.slice(1) || document.querySelector("meta[name=token]").content;
const [main, footer, tabs, status] = ["main", "footer", "nav", "output"].map((name) =>
  document.querySelector(name),
);
let state = { serial: -1, selection: [], marks: [] };
let drawing = Promise.resolve();
let selecting = 0;

async function request(path, body) {
  const options = body ? { method: "POST", body: JSON.stringify(body) } : {};
  const response = await fetch(path, { headers: { "X-Officecli-Token": token }, ...options });
  if (!response.ok) throw new Error(await response.text());
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error.error);
  return answer;
}

function say(text, isProblem = false) {
  status.textContent = status.title = text;
  footer.className = isProblem ? "problem" : "";
}

const report = (error) => say(error.message, true);

// A page keeps its element, so that a click that began on it still counts.
function fill(page, html) {
  if (page.html === html) return;
  const fresh = document.createRange().createContextualFragment(html).firstChild;
  page.replaceChildren(...fresh.children);
  page.removeAttribute("style");
  page.dataset.page = fresh.dataset.page;
  page.html = html;
  decorate(page);
}

const newPage = () => Object.assign(document.createElement("section"), { className: "page" });

// Slides and pages lie below one another. Those not yet seen are blanks of the first one's size.
const pages = {
  last: Infinity,

  reset() {
    this.endAt(state.settled ? state.pages : Infinity);
  },

  endAt(last) {
    this.last = last;
    while (main.children.length > last) main.lastChild.remove();
  },

  addBlanks(count) {
    const size = main.querySelector("svg")?.viewBox.baseVal ?? { width: 612, height: 792 };
    while (main.children.length < Math.min(count, this.last)) {
      const page = main.appendChild(newPage());
      page.style.width = `${size.width / 0.75}px`;
      page.style.aspectRatio = `${size.width} / ${size.height}`;
    }
  },

  wanted() {
    if (main.querySelector("svg")) this.addBlanks(state.pages);
    const all = [...main.children];
    for (const margin of [0, 400]) {
      const isNear = (page) => {
        const { top, bottom } = page.getBoundingClientRect();
        return bottom > -margin && top < innerHeight + margin;
      };
      const at = all.findIndex((page) => page.version !== state.version && isNear(page));
      if (at >= 0) return at + 1;
      if (all.length < this.last && (!all.length || isNear(all.at(-1)))) return all.length + 1;
    }
    return 0;
  },

  async load(number) {
    const { version } = state;
    const { data } = await request(`/page/${number}`);
    if (data) {
      this.addBlanks(number);
      fill(main.children[number - 1], data.html);
      main.children[number - 1].version = version;
    } else if (version === state.version) {
      this.endAt(number - 1);
    }
  },

  async draw() {
    for (let number = this.wanted(); number; number = this.wanted()) await this.load(number);
  },

  async goto({ page: number, path }) {
    this.reset();
    if (!main.children.length) await this.load(1);
    await this.load(number);
    const page = main.children[number - 1];
    if (page) (drawnFor(page, path)[0] ?? page).scrollIntoView({ block: "center" });
  },
};

// A sheet stands still and fills the window. The scroll bars only say which cells it shows.
const sheets = {
  ROW: 16,
  COLUMN: 64,
  name: null,
  shown: null,
  size: { rows: 0, columns: 0 },
  places: new Map(),

  reset() {
    if (!state.tabs.includes(this.name)) {
      this.name = state.tabs[Math.min(this.index ?? 0, state.tabs.length - 1)];
    }
    this.index = state.tabs.indexOf(this.name);
    tabs.replaceChildren(
      ...state.tabs.map((name) => {
        const button = Object.assign(document.createElement("button"), { textContent: name });
        button.ariaCurrent = String(name === this.name);
        button.onclick = () => draw(() => this.turn(name, this.places.get(name) ?? [0, 0]));
        return button;
      }),
    );
  },

  place() {
    return [Math.round(Math.max(0, scrollY) / this.ROW), Math.round(Math.abs(scrollX) / this.COLUMN)];
  },

  makeRoom([down, across]) {
    const { rows, columns } = this.size;
    main.style.height = `${Math.max(rows, down + 40) * this.ROW + innerHeight}px`;
    main.style.width = `${Math.max(columns, across + 8) * this.COLUMN + innerWidth}px`;
  },

  address([down, across]) {
    const { clientWidth: width, clientHeight } = document.documentElement;
    const height = clientHeight - footer.offsetHeight;
    return `/page/${this.index + 1}?${new URLSearchParams({ down, across, width, height })}`;
  },

  async load(place) {
    const [address, { version }] = [this.address(place), state];
    if (this.shown === `${version}${address}`) return false;
    const { data } = await request(address);
    this.shown = `${version}${address}`;
    if (!data) return false;
    this.size = data;
    document.dir = data.mirrored ? "rtl" : "ltr";
    this.makeRoom(place);
    fill(main.firstChild ?? main.appendChild(newPage()), data.html);
    return true;
  },

  async draw() {
    while (this.name && (await this.load(this.place())));
  },

  async turn(name, place) {
    this.places.set(this.name, this.place());
    this.name = name;
    this.reset();
    await this.load(place);
    scrollTo(place[1] * this.COLUMN * (this.size.mirrored ? -1 : 1), place[0] * this.ROW);
  },

  async goto({ page, path, down = 0, across = 0 }) {
    const isInView = () => {
      const [first] = rectsOf(main.firstChild ? drawnFor(main.firstChild, path) : []);
      return first?.left >= 0 && first.right <= innerWidth && first.bottom <= footer.offsetTop;
    };
    const name = state.tabs[page - 1];
    const [top, left] = [Math.max(0, down), Math.max(0, across)];
    const roomy = Math.max(0, top - 3);
    for (const place of [[roomy, 0], [roomy, left], [top, left]]) {
      if (!isInView()) await this.turn(name, place);
    }
  },
};

const view = () => (state.format === "xlsx" ? sheets : pages);

function draw(first) {
  drawing = drawing
    .then(first)
    .then(() => state.format && view().draw())
    .catch(report);
}

// The sheet's path, the row and the column of each corner of a cell or a range.
function cellsOf(path) {
  const [, sheet, ...ends] = path.match(/^(.*)\/([A-Z]+)(\d+)(?::([A-Z]+)(\d+))?$/) ?? [];
  const column = (letters) => [...letters].reduce((n, c) => n * 26 + c.charCodeAt(0) - 64, 0);
  if (!sheet) return null;
  const [left, top, right = left, bottom = top] = ends;
  return { sheet, top: +top, bottom: +bottom, left: column(left), right: column(right) };
}

function drawnFor(page, path) {
  const area = path.includes(":") && cellsOf(path);
  if (area) {
    return drawnFor(page, area.sheet).filter((item) => {
      const { top, left } = cellsOf(item.dataset.path) ?? {};
      return top >= area.top && top <= area.bottom && left >= area.left && left <= area.right;
    });
  }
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

const decorateAll = () => [...main.children].forEach(decorate);

// A click means the paragraph, shape, picture or cell, not the run that it happened to land on.
function pathAt({ target }) {
  const path = target.closest("[data-path]")?.dataset.path ?? "";
  const inner = state.format === "docx" ? /(\/(r|hyperlink)\[[^/]*)+$/ : /\/(paragraph|p|r)\[.*$/;
  return target.matches("use") ? path : path.replace(inner, "");
}

main.addEventListener("click", (event) => {
  if (!event.altKey) event.preventDefault();
  const path = pathAt(event);
  const kept = event.shiftKey || event.ctrlKey || event.metaKey ? state.selection : [];
  const paths = (kept.includes(path) ? kept.filter((x) => x !== path) : [...kept, path]).filter(Boolean);
  state.selection = paths;
  decorateAll();
  select(paths);
});

// In order, and until the last has arrived the server's selection is older than ours.
let sending = Promise.resolve();
function select(paths) {
  selecting += 1;
  sending = sending
    .then(() => request("/select", { paths }))
    .catch(report)
    .then(() => selecting--);
}

// The editor lies outside the page, so that an update does not take away what is being typed.
async function edit(path) {
  const { data } = await request("/entry", { path });
  const [{ left, top, width }] = rectsOf(drawnFor(main, path));
  const editor = document.body.appendChild(document.createElement("textarea"));
  Object.assign(editor.style, { left: `${left}px`, top: `${top}px`, minWidth: `${Math.max(160, width)}px` });
  Object.assign(editor, { value: data, dir: "auto", rows: 1 });
  editor.focus({ preventScroll: true });
  editor.select();
  editor.onblur = () => {
    if (!document.hasFocus()) return;
    const { value } = editor;
    editor.onblur = null;
    editor.remove();
    if (value !== editor.defaultValue) request("/edit", { path, value }).catch(report);
  };
  editor.defaultValue = editor.value;
  editor.onkeydown = (event) => {
    if (event.key === "Escape") editor.value = editor.defaultValue;
    else if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    editor.blur();
  };
}

main.addEventListener("dblclick", (event) => {
  if (state.format === "xlsx" && cellsOf(pathAt(event))) edit(pathAt(event)).catch(report);
});

async function follow() {
  for (;;) {
    const fresh = await request(`/state/${state.serial}`);
    const old = state;
    state = selecting ? { ...fresh, selection: old.selection } : fresh;
    document.title = state.name;
    document.body.className = state.format;
    if (state.version !== old.version) view().reset();
    say(state.problem ?? (state.selection.join("  ") || state.name), Boolean(state.problem));
    decorateAll();
    const { target } = state;
    draw(target?.serial > old.serial ? () => view().goto(target) : undefined);
  }
}

addEventListener("scroll", () => draw());
addEventListener("resize", () => draw(decorateAll));
follow().catch((error) => say(`The preview has stopped: ${error.message}`, true));
