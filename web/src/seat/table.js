// The server draws the table and knows the rules. This script asks for its frames in turn, and hands back
// what each button carries: a draft of the move, or an action.

/**
 * @typedef {object} Frame
 * @property {number} next The step to ask for next.
 * @property {number} dwell The milliseconds for which to show this one first.
 * @property {number | null} revision Only the live frame has it.
 * @property {object} turn Names the open decision.
 * @property {boolean} asks Whether that decision is ours.
 * @property {string} heading
 * @property {string} html
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const guide = /** @type {HTMLDialogElement} */ (byId("guide"));
const pace = /** @type {HTMLSelectElement} */ (byId("pace"));

/** The second click of a double click comes sooner than this, and must not answer the next question. */
const DOUBLE_CLICK_MS = 450;
/** The boxes that keep their place from frame to frame. */
const SCROLLING = ["scene", "table", "log", "targets"];
const RETRY_MS = 1500;
const HIDDEN_POLL_MS = 4000;

/** @type {number | null} The step to show next, or null for the game as it stands. */
let step = null;
/** @type {string | null} */
let draft = null;
let shownTurn = "";
let following = new AbortController();
let clicks = Promise.resolve();
let lastAction = -DOUBLE_CLICK_MS;
/** Whether the last press led to another decision, in which its second click has no business. */
let hasMovedOn = false;
/** Whether the focus got where it is by Tab. Only then is Enter meant for it. */
let isTabbing = false;

/** @param {string} text */
function notify(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * A frame, or null if the server has waited in vain for a change.
 * @param {Record<string, string | number | boolean | null>} wanted
 * @param {AbortSignal} signal
 * @returns {Promise<Frame | null>}
 */
async function fetchFrame(wanted, signal) {
  const given = Object.entries(wanted).filter(([, value]) => value !== null);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
  const response = await fetch(`frame?${query}`, { signal });
  if (response.status === 204) return null;
  if (response.ok) return response.json();
  // A proxy's own page of an error is no sentence.
  const isOurs = response.headers.get("content-type")?.startsWith("text/plain");
  throw isOurs ? await response.text() : new Error();
}

/** @param {Frame} frame */
function showTitle(frame) {
  document.title = frame.asks ? "● Your turn · Capone" : "Capone";
}

/** @param {Frame} frame */
function draw(frame) {
  const focused = document.activeElement?.closest("#frame") && document.activeElement.id;
  const tops = SCROLLING.map((id) => byId(id)?.scrollTop ?? 0);
  byId("frame").innerHTML = frame.html;
  for (const [place, id] of SCROLLING.entries()) byId(id)?.scrollTo({ top: tops[place] });
  if (focused) (byId(focused) ?? byId("prompt"))?.focus({ preventScroll: true });
  // On a phone, what matters now may be out of sight.
  const sights = [
    "button.aim[aria-pressed=true]",
    "button.aim",
    ":has(+ .watch) #board .changed",
    ":has(+ .year-end, + .ending, + .exchange) #families",
  ];
  const sight = sights.map((selector) => document.querySelector(selector)).find(Boolean);
  sight?.scrollIntoView({ block: "nearest" });

  byId("heading").textContent = frame.heading;
  const spoken = ["caption", "prompt"].map((id) => byId(id)?.textContent ?? "").join(" ");
  if (byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
  showTitle(frame);
  shownTurn = JSON.stringify(frame.turn);
}

/**
 * Shows frame after frame until `signal` ends it.
 * @param {AbortSignal} signal
 * @param {number} haste The share of its usual time for which the first frame is shown.
 * @param {() => void} whenTried Called once the first frame is drawn, or has failed.
 */
async function showFrames(signal, haste, whenTried) {
  /** @type {number | null} */
  let seen = null;
  let [share, isLost] = [haste, false];
  while (!signal.aborted) {
    let wait = RETRY_MS;
    try {
      const frame = await fetchFrame({ step, seen, draft, hidden: guide.open }, signal);
      if (isLost) notify("");
      [wait, isLost] = [0, false];
      if (frame) {
        draw(frame);
        [step, seen] = [frame.next, frame.revision];
        wait = frame.dwell * (byId("go-on") ? 1 : share * Number(pace.value));
        share = 1;
      }
    } catch (why) {
      if (signal.aborted) break;
      notify(
        typeof why === "string" ? why : "The connection is lost. Your game is safe. Trying again…",
      );
      [seen, isLost] = [null, true];
    }
    whenTried();
    await pause(wait);
  }
  whenTried();
}

/**
 * A hidden tab keeps no connection open, since a browser has only six for all its tabs.
 * @param {AbortSignal} signal
 */
async function keepTitle(signal) {
  while (!signal.aborted) {
    const frame = await fetchFrame({ hidden: true }, signal).catch(() => null);
    if (frame) showTitle(frame);
    await pause(HIDDEN_POLL_MS);
  }
}

/**
 * Follows the game afresh from `step`, and resolves when its first frame is drawn.
 * @returns {Promise<void>}
 */
function follow(haste = 1) {
  following.abort();
  following = new AbortController();
  if (!document.hidden) return new Promise((tried) => showFrames(following.signal, haste, tried));
  keepTitle(following.signal);
  return Promise.resolve();
}

/** @param {string} action */
async function send(action) {
  following.abort();
  notify("");
  try {
    const headers = { "content-type": "application/json" };
    const signal = AbortSignal.timeout(20_000);
    const response = await fetch("act", { method: "POST", headers, body: action, signal });
    // 409 says that the game has moved on, and the next frame shows how.
    if (!response.ok) return notify(response.status === 409 ? "" : await response.text());
    const hinted = await response.json();
    draft = hinted && JSON.stringify(hinted);
  } catch {
    notify("That did not reach the server. Try it again when the connection is back.");
  }
}

/**
 * Each press is obeyed in the frame that the one before has led to, unless the game has moved on.
 * @param {string} selector
 * @param {UIEvent} event
 */
function press(selector, event) {
  const turn = shownTurn;
  clicks = clicks.then(async () => {
    const button = byId("frame").querySelector(selector);
    if (!(button instanceof HTMLElement) || turn !== shownTurn) return;
    const { action, draft: nextDraft } = button.dataset;
    const isHasty = event.detail > 1 || event.timeStamp - lastAction < DOUBLE_CLICK_MS;
    const movesOn = Boolean(action) || button.id === "uncover";
    if (movesOn ? isHasty : hasMovedOn && event.detail > 1) return;
    hasMovedOn = movesOn;
    if (button.dataset.step) step = Number(button.dataset.step);
    draft = nextDraft ?? draft;
    if (action) {
      lastAction = event.timeStamp;
      await send(action);
    }
    // Nobody needs long to read their own move.
    await follow(action ? 0.35 : 1);
  });
}

byId("frame").addEventListener("click", (event) => {
  const button = /** @type {HTMLElement} */ (event.target).closest("button");
  if (button) press(`#${CSS.escape(button.id)}`, event);
});

document.addEventListener("pointerdown", () => {
  isTabbing = false;
});
document.addEventListener("keydown", (event) => {
  const key = event.key === "=" ? "+" : event.key.toLowerCase();
  isTabbing ||= key === "tab";
  if (guide.open || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "enter" && isTabbing && document.activeElement?.matches("button, a, select")) return;
  if (key === "r") return guide.showModal();
  if (!/^(.|enter|escape)$/.test(key) || key === " ") return;
  if (key === "enter") event.preventDefault();
  isTabbing = false;
  if (!event.repeat || "+-".includes(key)) press(`[data-key="${CSS.escape(key)}"]`, event);
});

document.addEventListener("visibilitychange", () => follow());
byId("open-guide").addEventListener("click", () => guide.showModal());

pace.value = localStorage.getItem("pace") ?? "1";
pace.addEventListener("change", () => localStorage.setItem("pace", pace.value));

// Only the host's own tab knows the way back.
const lobby = sessionStorage.getItem("lobby");
if (lobby) Object.assign(byId("lobby"), { href: lobby, hidden: false });

if (localStorage.getItem("rules read") !== guide.dataset.changes) guide.showModal();
guide.addEventListener("close", () => {
  localStorage.setItem("rules read", guide.dataset.changes ?? "");
  follow();
});
follow();
