// Making and finding elements. Whatever comes from a game's rules goes in as text, never as markup.

/** @import { Block, Reply, Table } from "./api.js" */

/**
 * The first element that matches, which must exist and be of this type.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** @param {string} selector */
export const find = (selector) => typed(selector, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * Sets what a view's button does; with nothing, it is greyed but keeps the keyboard's focus.
 * @param {string} view
 * @param {string} name
 * @param {(() => void) | false} action
 */
export function button(view, name, action) {
  const found = find(`#${view} [data-do=${name}]`);
  found.onclick = action || null;
  found.ariaDisabled = String(!action);
  return found;
}

/** @param {string} text A picture from the server. */
export function svg(text) {
  return new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
}

/** @param {Table} table */
function tableOf({ headings, figures, rows }) {
  /** @type {(tag: "th" | "td", entries: string[]) => HTMLElement} */
  const row = (tag, entries) =>
    element("tr", {}, ...entries.map((entry, column) => element(tag, { className: figures[column] ? "figure" : "" }, entry)));
  const head = headings.some(Boolean) ? [row("th", headings)] : [];
  return element("table", {}, ...head, ...rows.map((entries) => row("td", entries)));
}

/**
 * Puts blocks in `place`. Each stays scrolled to where the one before it in that place was.
 * @param {HTMLElement} place
 * @param {Block[]} blocks
 */
export function showBlocks(place, blocks) {
  const scrolls = [...place.children].map((old) => ({ left: old.scrollLeft, top: old.scrollTop }));
  /** @param {Block} block */
  const made = (block) =>
    "text" in block ? element("p", {}, block.text) : element("div", {}, "svg" in block ? svg(block.svg) : tableOf(block.table));
  place.replaceChildren(...blocks.map(made));
  scrolls.forEach((scroll, index) => place.children[index]?.scrollTo(scroll));
}

/**
 * Shows a reply's sentence and blocks in the element with this id.
 * @param {string} id
 * @param {Reply} reply
 */
export function showReply(id, reply) {
  find(`#${id} h2`).textContent = reply.sentence;
  showBlocks(find(`#${id} .blocks`), reply.blocks);
}

/**
 * Makes the same change to a list of buttons as `replaceChildren`, but keeps the focus in the list.
 * @param {HTMLElement} list
 * @param {HTMLButtonElement[]} buttons
 */
export function replaceButtons(list, buttons) {
  const focused = [...list.querySelectorAll("button")].find((old) => old === document.activeElement);
  list.replaceChildren(...buttons);
  if (focused) (buttons.find(({ value }) => value === focused.value) ?? buttons[0])?.focus();
}

/** Settles once no pointer is held down. Redrawing a button between its press and its release would lose the click. */
export let handsOff = Promise.resolve();

addEventListener("pointerdown", () => {
  handsOff = new Promise((resolve) => {
    // The click comes just after the release; an open menu keeps the release to itself.
    for (const ending of ["pointerup", "pointercancel"]) addEventListener(ending, () => setTimeout(resolve, 50), { once: true });
    setTimeout(resolve, 2000);
  });
});
