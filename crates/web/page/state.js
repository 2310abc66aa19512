// All that the page shows follows from its address, so any view can be bookmarked, shared or gone back to.

/** @typedef {Record<string, string>} Changes An empty value takes its part out of the address. */

/** The controls that are bound to a part of the address. */
export const controls = [...document.querySelectorAll("input, select")].flatMap((control) =>
  (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) && control.name ? [control] : [],
);

/** @param {HTMLInputElement | HTMLSelectElement} control */
const defaultOf = (control) =>
  control instanceof HTMLInputElement
    ? control.defaultValue
    : ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value;

/** @type {Record<string, string | undefined>} */
const defaults = {
  view: "explore",
  game: "tictactoe",
  ...Object.fromEntries(controls.map((control) => [control.name, defaultOf(control)])),
};

const parts = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
export const get = (name) => parts().get(name) ?? defaults[name] ?? "";

/** @param {string} name A part that holds moves. */
export const getList = (name) => get(name).split(" ").filter(Boolean);

/** @param {Changes} changes */
export function address(changes) {
  const next = parts();
  for (const [name, value] of Object.entries(changes)) {
    if (value === "" || value === defaults[name]) next.delete(name);
    else next.set(name, value);
  }
  return `#${next}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/**
 * Goes to a new state, which the page then shows.
 * @param {Changes} changes
 * @param {{replace?: boolean}} options Whether Back should skip the state that is left.
 */
export function go(changes, { replace = false } = {}) {
  const next = address(changes);
  history[replace || next === (location.hash || "#") ? "replaceState" : "pushState"](null, "", next);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** @param {Changes} changes What the page already shows, for the address to catch up with. */
export function record(changes) {
  history.replaceState(null, "", address(changes));
}

/** The game, as a request names it. */
export const game = () => (get("rules") ? { rules: get("rules") } : { game: get("game") });

/** @param {string[]} moves The position that Explore, Tree and Alpha-beta share. */
export const atMoves = (moves) => ({ moves: moves.join(" "), open: "", step: "" });
