"use strict";
const byId = (id) => document.getElementById(id);
const steps = [...document.querySelectorAll("#story li")];
const looks = document.querySelectorAll("template");
const sections = byId("table").children;
const years = steps.flatMap((step, at) => (step.classList.contains("year") ? [at] : []));
const last = steps.length - 1;
let current = 0;

const scene = (at) => steps[at].dataset.scene.split(",").map((parts) => parts.split(" "));

function show(wanted) {
  steps[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, wanted));
  steps[current].setAttribute("aria-current", "step");
  const before = scene(Math.max(0, current - 1));
  scene(current).forEach((parts, section) => {
    const drawn = parts.filter(Boolean).map((look, place) => {
      const part = looks[look].content.firstElementChild.cloneNode(true);
      part.classList.toggle("changed", look !== before[section][place]);
      return part;
    });
    sections[section].replaceChildren(...drawn);
  });
  byId("caption").replaceChildren(...steps[current].cloneNode(true).childNodes);
  byId("slider").value = current;
  byId("place").value = `Year ${years.filter((at) => at <= current).length} · ${current + 1}/${last + 1}`;
  for (const id of ["back", "year-back"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "year-on"]) byId(id).setAttribute("aria-disabled", current === last);
}

// The address names the step, so that a link can point at it. Browsers limit how often it changes.
let timer;
function go(wanted) {
  show(wanted);
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", `#${current + 1}`), 300);
}

const moves = {
  back: () => current - 1,
  next: () => current + 1,
  "year-back": () => years.findLast((at) => at < current) ?? 0,
  "year-on": () => years.find((at) => at > current) ?? last,
};
// Page Up, Page Down and the vertical arrows are left to the browser, which scrolls with them.
const keys = {
  ArrowLeft: (event) => moves[event.shiftKey ? "year-back" : "back"](),
  ArrowRight: (event) => moves[event.shiftKey ? "year-on" : "next"](),
  Home: () => 0,
  End: () => last,
};

for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => go(move()));
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
steps.forEach((step, at) =>
  step.addEventListener("click", () => {
    go(at);
    byId("player").scrollIntoView();
  }),
);
document.addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  go(keys[event.key](event));
});
const followAddress = () => show((parseInt(location.hash.slice(1), 10) || 1) - 1);
window.addEventListener("hashchange", followAddress);

byId("player").hidden = false;
byId("story").open = false;
followAddress();
