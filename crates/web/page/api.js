// The server's endpoints. docs/explorer.md describes them.

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {string[]} cells A click on one of these may mean this move.
 * @property {{result: string, short: string, long: string}} [worth]
 */
/** @typedef {{svg: string, played: string[], moves: Move[], undone?: string[]}} LiveBoard */
/** @typedef {{headings: string[], figures: boolean[], rows: string[][]}} Table */
/** @typedef {{text: string} | {table: Table} | {svg: string}} Block */
/**
 * @template [Answer=unknown]
 * @typedef {{answer: Answer, sentence: string, status: string, blocks: Block[], poster?: string}} Reply
 */
/** @typedef {{move: string, result: string, plies: number | null}} MoveWorth */
/**
 * What each endpoint gives, as far as the page reads it.
 * @typedef {object} Replies
 * @property {Reply} games
 * @property {{rules: string[]}} players
 * @property {{rules: string}} rules
 * @property {Reply<{game: string, rules: string}> & {board: LiveBoard}} show
 * @property {Reply<{moves: MoveWorth[]}> & {board: LiveBoard}} analyze
 * @property {Reply<{finished: boolean}> & {board: LiveBoard}} play
 * @property {Reply<{search?: {steps: number, step: string, at: string}}>} tree
 * @property {Reply<{mapping: Record<string, string> | null, moves?: string[]}>} same
 * @property {Reply} review
 * @property {Reply} verify
 * @property {Reply} count
 * @property {Reply} arrangements
 * @property {Reply} symmetry
 * @property {Reply} train
 */
/** @typedef {Record<string, unknown>} Fields */

/**
 * Asks the server. Aborting `signal` stops its work too.
 * @template {keyof Replies} Name
 * @param {Name} endpoint
 * @param {Fields} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Replies[Name]>}
 */
export async function ask(endpoint, fields, signal) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(fields), signal };
  const response = await fetch(`api/${endpoint}`, request).catch(() => {
    signal?.throwIfAborted();
    throw new Error("loshu does not answer. Is `loshu serve` still running?");
  });
  const reply = await response.json();
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(reply.text);
  return reply;
}
