// The views that put one question and show its answer.

/** @import { View } from "../main.js" */
import { ask as askAside } from "../api.js";
import { element, find, replaceButtons, showReply } from "../dom.js";
import { game, get, go } from "../state.js";

/** The seconds that a report may take. */
const TIME = 10;

/** @type {View} */
export async function verify({ signal, ask }) {
  const listed = get("list").split(/[\s,]+/).filter(Boolean);
  /** @param {string} rule */
  const ruleButton = (rule) => {
    const next = listed.includes(rule) ? listed.filter((other) => other !== rule) : [...listed.filter((other) => other !== "random"), rule];
    const onclick = () => go({ list: next.join(",") || "random" });
    return element("button", { value: rule, ariaPressed: String(listed.includes(rule)), onclick }, rule);
  };
  replaceButtons(find("#rule-names"), (await askAside("players", game(), signal)).rules.map(ruleButton));
  showReply("verify", await ask("verify", { ...game(), player: listed.join(","), as: get("side"), time: TIME }));
}

/** @type {View} */
export async function count({ ask }) {
  const depth = get("within") ? Number(get("within")) : undefined;
  showReply("count", await ask("count", { ...game(), depth, time: TIME }));
}

/** @type {View} */
export async function arrangements({ ask }) {
  const marks = get("listing") === "boards" ? [Number(get("crosses")), Number(get("noughts"))] : undefined;
  showReply("arrangements", await ask("arrangements", { ...game(), marks, symmetry: get("group"), time: TIME }));
}

/** @type {View} */
export async function symmetry({ ask }) {
  showReply("symmetry", await ask("symmetry", { ...game(), time: TIME }));
}
