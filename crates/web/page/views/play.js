// Play against a level, and get the review.

/** @import { View } from "../main.js" */
import { showBoard } from "../board.js";
import { button, find, showReply } from "../dom.js";
import { game, get, go, record } from "../state.js";

/** The seconds that a move and a review may take. */
const TIME = 10;

const newSeed = () => String(Math.floor(Math.random() * 1e6));

/** @type {View} */
export async function play({ ask, ready }) {
  if (!get("seed")) record({ seed: newSeed() });
  const where = { place: find("#play .board"), list: find("#play .moves") };
  button("play", "new", () => go({ played: "", review: "", seed: newSeed() }));
  find("#review").hidden = true;

  // The person's move shows at once, while the opponent thinks.
  const before = await ask("show", { ...game(), moves: get("played") });
  showBoard(where, before.board, () => {});
  find("#play h2").textContent = "Thinking…";
  const seats = { as: get("you"), player: get("level"), seed: Number(get("seed")) };
  const reply = await ask("play", { ...game(), moves: get("played"), ...seats, time: TIME });
  const { played } = reply.board;
  const { finished } = reply.answer;
  record({ played: played.join(" ") });
  find("#play h2").textContent = reply.sentence;
  const board = { ...reply.board, moves: finished ? [] : reply.board.moves };
  showBoard(where, board, (moves) => go({ played: moves.join(" "), review: "" }));
  const { undone } = reply.board;
  button("play", "back", undone !== undefined && (() => go({ played: undone.join(" "), review: "" })));
  button("play", "review", played.length > 0 && !finished && (() => go({ review: "yes" })));
  ready();

  if (played.length > 0 && (finished || get("review"))) {
    find("#review").hidden = false;
    showReply("review", { ...reply, sentence: "Reviewing…" });
    showReply("review", await ask("review", { ...game(), moves: played.join(" "), time: TIME }));
  }
}
