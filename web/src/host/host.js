// The server draws every page. This script only keeps parts of it fresh:
// - `data-live` is drawn again after so many milliseconds;
// - a form with `data-preview` is sent there as it changes, and each `data-slot` in it is drawn again;
// - `data-do` sends it with a command, and all of it is drawn again;
// - `data-poll` has the address of the element's own next state.

const TYPING_MS = 250;
const POLL_MS = 400;
const AWAY = "The server does not answer. Start capone web again, and this page goes on.";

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

/** @param {string} text */
function notify(text) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  Object.assign(notice, { textContent: text, hidden: !text });
}

/**
 * A page of the server's, or null after telling why there is none.
 * @param {string} address
 * @param {URLSearchParams} [body]
 */
async function fetchPage(address, body) {
  try {
    const response = await fetch(address, body && { method: "POST", body });
    const text = await response.text();
    notify(response.ok ? "" : text);
    return response.ok ? new DOMParser().parseFromString(text, "text/html") : null;
  } catch {
    notify(AWAY);
    return null;
  }
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Draws a live part again whenever it has changed, unless the host is at work in it.
 * @param {HTMLElement} part
 */
async function keepFresh(part) {
  let drawn = part.innerHTML;
  while (part.dataset.live) {
    await pause(Number(part.dataset.live));
    const fresh = document.hidden
      ? null
      : (await fetchPage(location.href))?.getElementById(part.id);
    if (!fresh || fresh.innerHTML === drawn || part.querySelector("details[open], :active"))
      continue;
    const focused = part.contains(document.activeElement) && document.activeElement?.id;
    drawn = fresh.innerHTML;
    part.innerHTML = drawn;
    part.dataset.live = fresh.dataset.live ?? "";
    if (focused) document.getElementById(focused)?.focus();
  }
}

/**
 * Replaces a whole form, and keeps what was unfolded. What is new in it gets the focus.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} fresh
 */
function redraw(form, fresh) {
  const known = new Set([...form.querySelectorAll("[id]")].map((it) => it.id));
  for (const { id } of form.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${id}`)?.setAttribute("open", "");
  }
  form.replaceChildren(...fresh.childNodes);
  const added = [...form.querySelectorAll("input[id], select[id]")].find((it) => !known.has(it.id));
  if (added instanceof HTMLElement) added.focus();
  if (added instanceof HTMLInputElement) added.select();
}

/** @param {HTMLFormElement} form */
function previewAsItChanges(form) {
  let [timer, requests, isSending] = [0, Promise.resolve(), false];
  const send = async (command = "") => {
    const fields = [...new FormData(form)].map(([name, value]) => [name, `${value}`]);
    const body = new URLSearchParams([["do", command], ...fields]);
    const fresh = (await fetchPage(form.dataset.preview ?? "", body))?.getElementById(form.id);
    if (fresh && command) return redraw(form, fresh);
    for (const slot of fresh?.querySelectorAll("[data-slot]") ?? []) {
      const old = document.getElementById(slot.id);
      const isInUse = old?.matches(":active") || old?.querySelector("select:focus");
      if (!isInUse && !old?.isEqualNode(slot)) old?.replaceWith(slot);
    }
  };
  // One request at a time, so that no answer overtakes a later one.
  const sendInTurn = (command = "") => {
    clearTimeout(timer);
    requests = requests.then(() => send(command));
  };
  form.addEventListener("input", ({ target }) => {
    clearTimeout(timer);
    if (target instanceof HTMLSelectElement && "do" in target.dataset) sendInTurn(target.value);
    else timer = setTimeout(sendInTurn, TYPING_MS);
  });
  form.addEventListener("click", ({ target, detail }) => {
    const command = target instanceof HTMLButtonElement && target.dataset.do;
    if (command && detail < 2) sendInTurn(command);
  });
  form.addEventListener("submit", () => {
    isSending = true;
  });
  window.addEventListener("beforeunload", (event) => {
    if (!isSending && form.querySelector("[data-unsaved]")) event.preventDefault();
  });
}

async function poll() {
  for (;;) {
    await pause(POLL_MS);
    const part = document.querySelector("[data-poll]");
    if (!(part instanceof HTMLElement)) continue;
    const fresh = (await fetchPage(part.dataset.poll ?? ""))?.getElementById(part.id);
    // If a preview has replaced the part meanwhile, this does nothing.
    if (fresh) part.replaceWith(fresh);
  }
}

for (const part of document.querySelectorAll("[data-live]"))
  keepFresh(/** @type {HTMLElement} */ (part));
for (const form of document.forms) if (form.dataset.preview) previewAsItChanges(form);
poll();
