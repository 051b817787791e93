/**
 * The element with this id, which the page must have.
 * @param {string} id
 */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

const steps = all("#story li");
const looks = [...document.querySelectorAll("template")].map((look) => look.content.children[0]);
const sections = all("#table section");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const years = steps.flatMap((step, at) => (step.classList.contains("year") ? [at] : []));
const last = steps.length - 1;
let current = 0;

/** @param {Element} element */
const copy = (element) => /** @type {HTMLElement} */ (element.cloneNode(true));

/**
 * For each section of the table, the number of each part's look at a step.
 * @param {number} at
 */
const scene = (at) =>
  (steps[at].dataset.scene ?? "")
    .split(",")
    .map((parts) => parts.split(" ").filter(Boolean).map(Number));

/**
 * Copies of those paragraphs of a step that match a selector.
 * @param {HTMLElement} step
 * @param {string} selector
 */
const paragraphs = (step, selector) =>
  [...step.children].filter((it) => it.matches(selector)).map(copy);

/** The boxes that tell a step, each with the paragraphs that belong in it. */
const TOLD = Object.entries({ caption: ":not(.reason, .hands)", reasons: ".reason" });

/** @type {number[][]} For each section, the height of each part at its tallest. */
let heights = [];

/**
 * A box in which all these elements lie on top of each other, and so one as tall as the tallest.
 * @param {HTMLElement[]} elements
 */
function stack(elements) {
  const box = document.createElement("div");
  box.className = "stack";
  box.append(...elements);
  return box;
}

/** Gives every box the room that it needs at any step, so that nothing jumps and nothing is cut off. */
function reserveRoom() {
  // Boxes that stand side by side would stretch each other.
  for (const [id] of TOLD) byId(id).style.removeProperty("--tallest");
  for (const [id, selector] of TOLD) {
    const texts = steps.map((step) => {
      const text = document.createElement("div");
      text.append(...paragraphs(step, selector));
      return text;
    });
    byId(id).replaceChildren(stack(texts));
    byId(id).style.setProperty("--tallest", `${byId(id).getBoundingClientRect().height}px`);
  }
  const scenes = steps.map((_, at) => scene(at));
  heights = sections.map((section, index) => {
    const stacks = scenes[0][index].map((_, place) => {
      const used = new Set(scenes.map((parts) => parts[index][place]));
      return stack([...used].map((look) => copy(looks[look])));
    });
    section.replaceChildren(...stacks);
    return stacks.map((box) => box.getBoundingClientRect().height);
  });
}

function drawTable() {
  const before = scene(Math.max(0, current - 1));
  scene(current).forEach((parts, section) => {
    const drawn = parts.map((look, place) => {
      const part = copy(looks[look]);
      part.classList.toggle("changed", look !== before[section][place]);
      part.style.setProperty("--tallest", `${heights[section][place]}px`);
      return part;
    });
    sections[section].replaceChildren(...drawn);
  });
}

function drawChances() {
  const percentages = steps[current].dataset.chances?.split(" ") ?? [];
  all("#chances li :last-child").forEach((figure, seat) => {
    figure.textContent = `${percentages[seat]}%`;
  });
  document.getElementById("cursor")?.style.setProperty("left", `${(100 * current) / last}%`);
}

/** @param {number} wanted */
function show(wanted) {
  steps[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, wanted));
  steps[current].setAttribute("aria-current", "step");
  drawTable();
  drawChances();
  for (const [id, selector] of TOLD)
    byId(id).replaceChildren(...paragraphs(steps[current], selector));
  slider.value = `${current}`;
  const year = years.filter((at) => at <= current).length;
  byId("place").textContent = `Year ${year} · ${current + 1}/${last + 1}`;
  for (const id of ["back", "year-back"])
    byId(id).setAttribute("aria-disabled", `${current === 0}`);
  for (const id of ["next", "year-on"])
    byId(id).setAttribute("aria-disabled", `${current === last}`);
}

let timer = 0;
/**
 * Shows a step, and has the address name it, so that a link can point at it.
 * @param {number} wanted
 */
function go(wanted) {
  show(wanted);
  // Browsers limit how often the address changes.
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${current + 1}`), 300);
}

/**
 * The next step that the chart marks in this way, or the last one. It goes round at the ends.
 * @param {string} kind
 * @param {boolean} backwards
 */
function marked(kind, backwards) {
  const marks = all(`#chart .${kind}`).map((mark) => Number(mark.dataset.step));
  if (backwards) marks.reverse();
  return marks.find((at) => (backwards ? at < current : at > current)) ?? marks[0] ?? current;
}

/** By the id of its button, the step that each move leads to. */
const moves = {
  back: () => current - 1,
  next: () => current + 1,
  "year-back": () => years.findLast((at) => at < current) ?? 0,
  "year-on": () => years.find((at) => at > current) ?? last,
  turning: () => marked("turning", false),
  mistake: () => marked("mistake", false),
};
/**
 * Page Up, Page Down and the vertical arrows are left to the browser, which scrolls with them.
 * @type {Record<string, (shifted: boolean) => number>}
 */
const keys = {
  arrowleft: (shifted) => moves[shifted ? "year-back" : "back"](),
  arrowright: (shifted) => moves[shifted ? "year-on" : "next"](),
  home: () => 0,
  end: () => last,
  t: (shifted) => marked("turning", shifted),
  m: (shifted) => marked("mistake", shifted),
};

for (const [id, move] of Object.entries(moves)) {
  document.getElementById(id)?.addEventListener("click", () => go(move()));
}
slider.addEventListener("input", () => go(Number(slider.value)));
document.getElementById("chart")?.addEventListener("click", (event) => {
  const { left, width } = byId("chart").getBoundingClientRect();
  const mark = /** @type {HTMLElement} */ (event.target).dataset.step;
  go(mark ? Number(mark) : Math.round((last * (event.clientX - left)) / width));
});
steps.forEach((step, at) => {
  step.addEventListener("click", () => {
    go(at);
    byId("player").scrollIntoView();
  });
});
document.addEventListener("keydown", (event) => {
  const move = keys[event.key.toLowerCase()];
  if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(move(event.shiftKey));
});
const followAddress = () => show((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
window.addEventListener("hashchange", followAddress);

byId("player").hidden = false;
byId("story").removeAttribute("open");
reserveRoom();
followAddress();

let reservedFor = byId("player").clientWidth;
new ResizeObserver(() => {
  if (byId("player").clientWidth === reservedFor) return;
  reservedFor = byId("player").clientWidth;
  // The observer must not change the size that it watches before this frame is drawn.
  requestAnimationFrame(() => {
    reserveRoom();
    show(current);
  });
}).observe(byId("player"));
