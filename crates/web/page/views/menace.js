// MENACE, from its first game on. One seed makes each frame the same training, taken further.

/** @import { View } from "../main.js" */
import { button, showReply, typed } from "../dom.js";
import { game, get, go, record } from "../state.js";

/** How many games it has played in each frame: closer together early, when most is learned. */
const FRAMES = Array.from({ length: 41 }, (_, frame) => 5 * frame * frame);
const FRAME_MS = 220;
/** The seconds that one training may take. */
const TIME = 10;

/** Whether the next showing is to run through the frames. */
let isStarting = false;

/** @type {View} */
export async function menace({ signal, ask, ready }) {
  const isRunning = isStarting;
  isStarting = false;
  /** @param {boolean} runs */
  const offer = (runs) => {
    const toggle = () => {
      isStarting = !runs;
      go({});
    };
    button("menace", "learn", toggle).textContent = runs ? "Pause" : "Watch it learn";
  };
  offer(isRunning);
  for (const rounds of isRunning ? FRAMES : [Number(get("rounds"))]) {
    const beat = new Promise((resolve) => setTimeout(resolve, isRunning ? FRAME_MS : 0));
    showReply("menace", await ask("train", { ...game(), rounds, player: get("against"), as: get("seat"), time: TIME }));
    record({ rounds: String(rounds) });
    typed("[name=rounds]", HTMLInputElement).value = String(rounds);
    ready();
    await beat;
    signal.throwIfAborted();
  }
  offer(false);
}
