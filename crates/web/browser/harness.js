// Starts the built program as a server. LOSHU names the program, if it is not target/debug/loshu.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const PROGRAM = process.env.LOSHU ?? fileURLToPath(new URL("../../../target/debug/loshu", import.meta.url));

/** Long enough for a machine that is busy with other work. */
export const PATIENCE_MS = 60_000;

/**
 * @param {string[]} options
 * @param {string} [folder] Where it runs.
 */
export async function serve(options = [], folder) {
  const child = spawn(PROGRAM, ["serve", "--port", "0", "--json", ...options], { cwd: folder, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  const [line] = await Promise.race([once(createInterface(child.stdout), "line"), exit]);
  /** @type {string} */
  const url = JSON.parse(line).url;

  /**
   * @param {string} endpoint
   * @param {object} fields
   * @param {AbortSignal} [signal]
   * @returns {Promise<{code: number, [field: string]: any}>}
   */
  async function ask(endpoint, fields = {}, signal) {
    const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(fields), signal };
    const response = await fetch(`${url}api/${endpoint}`, request);
    return { code: response.status, ...(await response.json()) };
  }

  /** @returns {Promise<number>} How many requests are being worked on. */
  const working = async () => (await ask("status")).working;

  /** @returns {Promise<number>} Its exit status. */
  async function stop() {
    child.kill("SIGINT");
    return (await exit)[0];
  }
  return { url, pid: child.pid, ask, working, stop };
}

/**
 * Waits until `read` gives something that is `expected`, or that matches it.
 * @param {() => Promise<unknown>} read
 * @param {unknown} expected
 * @param {number} patience
 */
export async function eventually(read, expected, patience = PATIENCE_MS) {
  for (const end = Date.now() + patience; ; await sleep(20)) {
    const found = await read();
    try {
      return expected instanceof RegExp ? assert.match(String(found), expected) : assert.deepEqual(found, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
