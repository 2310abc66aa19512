// Shows the view that the address names, and drops whatever the last one was waiting for.

/** @import { Fields, Replies } from "./api.js" */
import { ask } from "./api.js";
import { element, find } from "./dom.js";
import { showGame } from "./game.js";
import { address, controls, get, go } from "./state.js";
import { disguise } from "./views/disguise.js";
import { explore } from "./views/explore.js";
import { menace } from "./views/menace.js";
import { play } from "./views/play.js";
import { arrangements, count, symmetry, verify } from "./views/reports.js";
import { search, tree } from "./views/trees.js";

/**
 * What a view is given for one showing.
 * @typedef {object} Visit
 * @property {AbortSignal} signal Aborted when the address changes.
 * @property {<Name extends keyof Replies>(endpoint: Name, fields: Fields, signal?: AbortSignal) => Promise<Replies[Name]>} ask
 *   Asks at the page's width. The last question is the one whose picture can be saved.
 * @property {() => void} ready Says that there is something to see, though more may come.
 */
/** @typedef {(visit: Visit) => Promise<void>} View */

/** @type {Map<string, View>} */
const VIEWS = new Map(Object.entries({ explore, tree, search, play, disguise, verify, count, arrangements, symmetry, menace }));
/** How long the server may take over a picture to save, in seconds. */
const SAVE_TIME = 3;

const main = find("main");
let current = new AbortController();

/** @param {unknown} error */
function complain(error) {
  find("#error").textContent = error instanceof Error ? error.message : "";
}

/**
 * @param {keyof Replies} endpoint
 * @param {Fields} fields
 */
async function save(endpoint, fields) {
  const isDark = get("theme") === "dark" || (get("theme") === "auto" && matchMedia("(prefers-color-scheme: dark)").matches);
  const reply = await ask(endpoint, { ...fields, time: SAVE_TIME, poster: isDark ? "dark" : "light" });
  const href = URL.createObjectURL(new Blob(["poster" in reply ? (reply.poster ?? "") : ""], { type: "image/svg+xml" }));
  element("a", { href, download: `${endpoint}.svg` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} name The view. */
function showFrame(name) {
  document.documentElement.dataset.theme = get("theme");
  controls.forEach((control) => (control.value = get(control.name)));
  document.querySelectorAll("section").forEach((section) => (section.hidden = section.id !== name));
  // That view has two games of its own.
  find("#about").hidden = find("#picker").inert = name === "disguise";
  for (const link of find("nav").querySelectorAll("a")) {
    const changes = { view: link.dataset.view ?? "" };
    link.href = address(changes);
    // A view may add to the address after this.
    link.onclick = () => void (link.href = address(changes));
    link.ariaCurrent = changes.view === name ? "page" : null;
    if (link.ariaCurrent) find("nav").scrollLeft = link.offsetLeft - (innerWidth - link.offsetWidth) / 2;
  }
}

async function show() {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const name = VIEWS.has(get("view")) ? get("view") : "explore";
  const section = find(`#${name}`);
  if (section.hidden) section.querySelectorAll("h2, .blocks, .board, .moves").forEach((old) => old.replaceChildren());
  showFrame(name);
  main.ariaBusy = "true";
  /** @param {unknown} [error] */
  const ready = (error) => {
    if (signal.aborted) return;
    main.ariaBusy = "false";
    section.classList.toggle("is-failed", Boolean(error));
    find("#save").hidden = Boolean(error);
    complain(error);
  };
  /** @type {Visit["ask"]} */
  const askHere = (endpoint, fields, sooner = signal) => {
    find("#save").onclick = () => save(endpoint, fields).catch(complain);
    return ask(endpoint, { ...fields, width: section.clientWidth - 4 }, sooner);
  };
  await Promise.all([showGame(signal), VIEWS.get(name)?.({ signal, ask: askHere, ready })]).then(() => ready(), ready);
}

for (const control of controls) {
  const isSlider = control.type === "range";
  control.addEventListener(isSlider ? "input" : "change", () => {
    const resets = (control.dataset.resets?.split(" ") ?? []).map((name) => [name, ""]);
    go({ ...Object.fromEntries(resets), [control.name]: control.value }, { replace: isSlider });
  });
}
addEventListener("hashchange", show);
show();
