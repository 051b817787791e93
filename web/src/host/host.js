const REFRESH_MS = 3000;

// A table that is opened in this tab offers the way back.
const home = /** @type {HTMLAnchorElement} */ (document.getElementById("home"));
sessionStorage.setItem("lobby", home.href);

document.addEventListener("click", async (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest(".copy");
  const link = button?.parentElement?.querySelector("input");
  if (!button || !link) return;
  link.select();
  // A page without TLS has no clipboard unless it is on this computer.
  const copied = navigator.clipboard?.writeText(link.value).then(() => "Copied");
  button.textContent = (await copied?.catch(() => null)) ?? "Now copy it";
});

// A second click must not deal a second game.
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.inert) event.preventDefault();
  form.inert = true;
});
window.addEventListener("pageshow", () => {
  for (const form of document.forms) form.inert = false;
});

/** By id, the HTML with which each live part was last drawn. */
const drawn = new Map([...document.querySelectorAll("[data-live]")].map((it) => [it.id, it.innerHTML]));

/** Draws each live part again if it has changed, unless the host is at work in it. */
async function refresh() {
  const response = await fetch(location.href);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const [id, html] of drawn) {
    const [part, fresh] = [document, page].map((it) => it.getElementById(id));
    if (!part || !fresh || fresh.innerHTML === html || part.querySelector("details[open]")) continue;
    drawn.set(id, fresh.innerHTML);
    part.innerHTML = fresh.innerHTML;
  }
}

// While the server is away, the page stays as it is.
setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH_MS);
