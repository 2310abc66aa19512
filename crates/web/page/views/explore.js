// Click through a game, with every move's worth filled in as it is found.

/** @import { Replies } from "../api.js" */
/** @import { View } from "../main.js" */
import { showBoard } from "../board.js";
import { button, element, find, handsOff } from "../dom.js";
import { address, atMoves, game, get, getList, go } from "../state.js";

/** The seconds that each request may take. The first is over before anyone notices; each goes on from the last. */
const SLICES = [0.05, 0.4, 1, 2, 4, 8, 8, ...Array(20).fill(15)];
/** The same for the plies, once every result is known. */
const PLY_SLICES = [0.4, 2, 6];

/** @param {Replies["analyze"]} reply */
const unsolved = (reply) => reply.answer.moves.filter(({ result }) => result === "unknown").length;

/** @param {string[]} played */
function showHistory(played) {
  /** @type {(move: string, index: number) => HTMLElement} */
  const entry = (move, index) => element("li", {}, element("a", { href: address(atMoves(played.slice(0, index + 1))) }, move));
  find("#explore .history").replaceChildren(...played.map(entry));
  button("explore", "back", played.length > 0 && (() => go(atMoves(played.slice(0, -1)))));
  button("explore", "restart", played.length > 0 && (() => go(atMoves([]))));
}

/**
 * @param {string} words
 * @param {string} label The button's.
 * @param {() => void} action
 */
function showProgress(words, label, action) {
  find("#explore .solving").hidden = !words;
  find("#explore .solving span").textContent = words;
  button("explore", "pause", action).textContent = label;
}

/** @type {View} */
export async function explore({ signal, ask, ready }) {
  const position = { ...game(), moves: get("moves") };
  const where = { place: find("#explore .board"), list: find("#explore .moves") };
  const [chosen, pause] = [new Set(), new AbortController()];
  let drawn = "";
  /** @param {Replies["analyze"]} reply */
  const show = (reply) => {
    const [all, left] = [reply.answer.moves.length, unsolved(reply)];
    // The sentence of a slice that ran out says that the search was stopped, but it goes on.
    if (left || reply.status === "answered") find("#explore h2").textContent = left ? "Solving…" : reply.sentence;
    showProgress(left ? `${all - left} of ${all} moves solved. You can move at any time.` : "", "Stop", () => pause.abort());
    if (JSON.stringify(reply.board) !== drawn) showBoard(where, reply.board, (moves) => go(atMoves(moves)), chosen);
    drawn = JSON.stringify(reply.board);
    ready();
    return reply;
  };

  showHistory(getList("moves"));
  let best = show(await ask("analyze", { ...position, time: SLICES[0] }));
  showHistory(best.board.played);
  /** @type {(time: number, exact: boolean) => Promise<boolean>} */
  const improve = async (time, exact) => {
    const reply = await ask("analyze", { ...position, time, exact }, AbortSignal.any([signal, pause.signal]));
    await handsOff;
    signal.throwIfAborted();
    if (unsolved(reply) <= unsolved(best)) best = show(reply);
    return reply.status === "answered";
  };
  try {
    for (const time of SLICES.slice(1)) if (unsolved(best) > 0) await improve(time, false);
    const lacksPlies = best.answer.moves.some(({ result, plies }) => result !== "draw" && plies === null);
    for (const time of unsolved(best) === 0 && lacksPlies ? PLY_SLICES : []) if (await improve(time, true)) break;
  } catch (error) {
    if (signal.aborted || !pause.signal.aborted) throw error;
  }
  if (unsolved(best) > 0) {
    find("#explore h2").textContent = best.sentence;
    showProgress(`${unsolved(best)} of ${best.answer.moves.length} moves are not solved.`, "Go on", () => go({}));
  }
}
