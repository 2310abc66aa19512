// Picking a game, and editing its rules.

import { ask } from "./api.js";
import { find, showBlocks, typed } from "./dom.js";
import { atMoves, game, get, go } from "./state.js";

const presets = typed("#presets", HTMLSelectElement);
const spec = typed("#spec", HTMLInputElement);
const editor = find("#editor");
const ruleText = typed("#rule-text", HTMLTextAreaElement);

/** @param {{game?: string, rules?: string}} next */
function change({ game = "", rules = "" }) {
  go({ game, rules, ...atMoves([]), played: "", review: "" });
}

/** @param {unknown} error */
function complain(error) {
  find("#rule-error").textContent = error instanceof Error ? error.message : "";
}

/** @param {boolean} isOpen */
function setEditor(isOpen) {
  editor.hidden = !isOpen;
  find("#edit").ariaExpanded = String(isOpen);
}

async function fillEditor() {
  complain(null);
  ruleText.value = "";
  showBlocks(find("#specs"), (await ask("games", {})).blocks);
  ruleText.value = get("rules") || (await ask("rules", game())).rules;
}

/** @param {string} game A spec. */
function pick(game) {
  setEditor(false);
  change({ game });
}

presets.onchange = () => pick(presets.value);
find("#picker").onsubmit = (event) => {
  event.preventDefault();
  pick(spec.value.trim());
};
find("#edit").onclick = () => {
  setEditor(Boolean(editor.hidden));
  if (!editor.hidden) fillEditor().catch(complain);
};
editor.onsubmit = (event) => {
  event.preventDefault();
  const rules = ruleText.value;
  complain(null);
  // Rules that are wrong stay in the editor, beside their error.
  ask("show", { rules }).then(() => change({ rules }), complain);
};

/** What the picker last showed. */
let shown = "";

/**
 * Shows which game the address names.
 * @param {AbortSignal} signal
 */
export async function showGame(signal) {
  const named = JSON.stringify(game());
  if (named === shown) return;
  spec.value = get("rules") ? "" : get("game");
  presets.value = [...presets.options].some(({ value }) => value === spec.value) ? spec.value : "";
  shown = "";
  // If the game is wrong, the view says so.
  const reply = await ask("show", game(), signal).catch(() => null);
  if (signal.aborted) return;
  find("#about").textContent = reply ? `${reply.answer.game}: ${reply.answer.rules}` : "";
  document.title = reply ? `${reply.answer.game} · loshu` : "loshu";
  shown = reply ? named : "";
}
