// Two games that are one: a move on either board is made on both.

/** @import { View } from "../main.js" */
import { showBoard, showCells } from "../board.js";
import { button, find, showReply } from "../dom.js";
import { get, getList, go } from "../state.js";

/** The seconds that each board's values may take. */
const TIME = 0.2;

/** @type {View} */
export async function disguise({ ask }) {
  const [game, other, moves] = [get("first"), get("second"), getList("both")];
  /** @param {string[]} moves */
  const play = (moves) => go({ both: moves.join(" ") });
  button("disguise", "back", moves.length > 0 && (() => play(moves.slice(0, -1))));
  button("disguise", "restart", moves.length > 0 && (() => play([])));

  const { mapping, moves: translated = [] } = (await ask("same", { game, other, moves: get("both") })).answer;
  find("#disguise .twins").hidden = !mapping;
  if (mapping) {
    const [first, second] = await Promise.all([
      ask("analyze", { game, moves: get("both"), time: TIME }),
      ask("analyze", { game: other, moves: translated.join(" "), time: TIME }),
    ]);
    const choose = showBoard({ place: find("#first-board"), list: find("#disguise .moves") }, first.board, play);
    const twins = new Map(Object.entries(mapping).map(([cell, twin]) => [twin, cell]));
    showCells(find("#second-board"), second.board, (cell) => choose(twins.get(cell) ?? ""));
    find("#disguise .verdict").textContent = first.sentence;
  }
  showReply("disguise", await ask("same", { game, other }));
}
