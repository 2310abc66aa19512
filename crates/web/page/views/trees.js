// The tree, opened a board at a time; and alpha-beta, a step at a time.

/** @import { View } from "../main.js" */
import { withButtons } from "../board.js";
import { button, find, showBlocks, showReply, typed } from "../dom.js";
import { address, atMoves, game, get, getList, go } from "../state.js";

/** The seconds that a tree's values may take: first for a picture at once, then for a better one. */
const SLICES = [0.3, 5];

/**
 * Scrolls a tree sideways and up or down until a node is in view.
 * @param {string} view
 * @param {string} key
 */
function reveal(view, key) {
  const canvas = find(`#${view} .blocks > *`);
  const node = [...canvas.querySelectorAll("[data-node]")].find((node) => node.getAttribute("data-node") === key);
  if (!node) return;
  const [inner, outer] = [node.getBoundingClientRect(), canvas.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.right) canvas.scrollLeft += inner.x - outer.x - (outer.width - inner.width) / 2;
  if (inner.top < outer.top || inner.bottom > outer.bottom) canvas.scrollTop += inner.y - outer.y - outer.height / 3;
}

/** The board that was last chosen, as the moves to it. */
let lastChosen = "";

/** @type {View} */
export async function tree({ signal, ask, ready }) {
  // No move's name has a semicolon.
  const open = get("open") ? get("open").split(";").map((line) => line.trim()) : [];
  /** @param {string} line */
  const toggle = (line) => {
    lastChosen = line;
    const others = open.filter((other) => line && !`${other} `.startsWith(`${line} `));
    // A space keeps the root, whose line is empty, in the address.
    go({ open: (open.includes(line) ? others : [...open, line]).map((line) => line || " ").join(";") });
  };
  const shape = { depth: Number(get("depth")), keep: get("keep"), symmetry: get("fold"), merge: get("repeats") === "merged" };
  for (const time of SLICES) {
    const reply = await ask("tree", { ...game(), moves: get("moves"), ...shape, open, time }).catch((error) => {
      if (signal.aborted || time === SLICES.at(-1)) throw error;
    });
    if (!reply) continue;
    ready();
    const nodes = withButtons(find("#tree .blocks"), "node", () => showReply("tree", reply), toggle);
    if (!nodes.some((node) => node.dataset.node === lastChosen)) lastChosen = "";
    const link = typed("#visit", HTMLAnchorElement);
    link.hidden = !lastChosen;
    link.textContent = `Explore after ${lastChosen}`;
    link.href = address({ view: "explore", ...atMoves([...getList("moves"), lastChosen]) });
    reveal("tree", lastChosen);
    if (reply.status === "answered") return;
  }
}

/** @type {View} */
export async function search({ ask, ready }) {
  const step = Number(get("step"));
  const shape = { keep: "alpha-beta", depth: Number(get("plies")), step, time: SLICES.at(-1) };
  const reply = await ask("tree", { ...game(), moves: get("moves"), ...shape });
  if (!reply.answer.search) return;
  const { steps, step: story, at } = reply.answer.search;
  ready();
  find("#search h2").textContent = `Step ${step + 1} of ${steps}. ${story}`;
  showBlocks(find("#search .blocks"), reply.blocks);
  reveal("search", at);
  Object.assign(typed("[name=step]", HTMLInputElement), { max: steps - 1, value: step });
  /** @param {number} by Counted from the address, which may be ahead of the picture. */
  const move = (by) => () => go({ step: String(Math.max(0, Math.min(steps - 1, Number(get("step")) + by))) }, { replace: true });
  button("search", "previous", step > 0 && move(-1));
  button("search", "next", step < steps - 1 && move(1));
  button("search", "last", step < steps - 1 && move(steps));
}
