// The server, as its clients meet it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { PROGRAM, eventually, serve } from "./harness.js";

const MEMORY_MB = 64;
const folder = mkdtempSync(join(tmpdir(), "loshu-"));
const server = await serve(["--memory", `${MEMORY_MB}M`, "--time", "10m"], folder);
after(async () => {
  assert.equal(await server.stop(), 0);
  rmSync(folder, { recursive: true });
});

/** No machine solves this within the limit. */
const HARD = { game: "gomoku" };

/** @param {string[]} words */
const command = (...words) => JSON.parse(execFileSync(PROGRAM, [...words, "--json"], { encoding: "utf8" }));

/**
 * The status of a request that `fetch` would not send.
 * @param {string} path
 * @param {import("node:http").RequestOptions} options
 * @param {string[]} chunks
 * @returns {Promise<number>}
 */
async function statusOf(path, options = {}, chunks = ["{}"]) {
  const sent = request(server.url, { path, method: "POST", ...options, headers: { "content-type": "application/json", ...options.headers } });
  chunks.forEach((chunk) => sent.write(chunk));
  const [response] = await once(sent.end(), "response");
  sent.on("error", () => {}).destroy();
  return response.statusCode;
}

test("an answer is the command's JSON", async () => {
  assert.deepEqual((await server.ask("count", { games: true })).answer, command("count", "tictactoe", "--games"));
  assert.deepEqual((await server.ask("tree", { depth: 2 })).answer, command("tree", "tictactoe", "--depth", "2"));
  assert.deepEqual((await server.ask("review", { moves: "b2 b3" })).answer, command("review", "tictactoe", "--moves", "b2 b3"));
});

test("it listens on loopback, and says so if its port is taken", () => {
  const { hostname, port } = new URL(server.url);
  assert.equal(hostname, "127.0.0.1");
  const second = spawnSync(PROGRAM, ["serve", "--port", port], { encoding: "utf8" });
  assert.deepEqual([second.status, second.stderr.includes("cannot listen")], [2, true]);
});

test("only its own page may ask", async () => {
  const { host, port } = new URL(server.url);
  assert.equal(await statusOf("/api/show", { headers: { origin: `http://${host}` } }), 200);
  assert.equal(await statusOf("/api/show", { headers: { host: `localhost:${port}` } }), 200);
  for (const headers of [{ host: "other.example" }, { host: `localhost.other.example:${port}` }, { origin: "http://other.example" }, { origin: "null" }, { origin: "http://127.0.0.1:1" }]) {
    assert.equal(await statusOf("/api/show", { headers }), 403, JSON.stringify(headers));
    assert.equal(await statusOf("/", { method: "GET", headers }, []), 403);
  }
  assert.equal(await statusOf("/api/show", { headers: { "content-type": "text/plain" } }), 415);
  assert.equal(await statusOf("/api/show", { method: "GET" }, []), 405);
  assert.match((await fetch(server.url)).headers.get("content-security-policy") ?? "", /^default-src 'self';/);
});

test("a request has a limit on its size", async () => {
  assert.equal(await statusOf("/api/show", { headers: { "content-length": 1e9 } }), 413);
  assert.equal(await statusOf("/api/show", {}, Array(70).fill(" ".repeat(1000))), 413);
  assert.equal(await statusOf("/api/show", { headers: { padding: "x".repeat(40_000) } }), 431);
});

test("a request names no file and no program", async () => {
  writeFileSync(join(folder, "mine.toml"), (await server.ask("rules")).rules);
  execFileSync(PROGRAM, ["strategy", "tictactoe", "-o", "mine.txt"], { cwd: folder });
  assert.equal((await server.ask("show", { game: "mine.toml" })).code, 400);
  assert.equal((await server.ask("same", { other: "mine.toml" })).code, 400);
  for (const endpoint of ["verify", "play", "train"]) {
    for (const player of ["exec:touch ran", "strategy:mine.txt"]) {
      assert.equal((await server.ask(endpoint, { player, as: "O" })).code, 400, `${endpoint} ${player}`);
    }
  }
  assert.equal(await statusOf("/mine.toml", { method: "GET" }, []), 404);
  assert.deepEqual(readdirSync(folder), ["mine.toml", "mine.txt"]);
});

test("bad input gets its error, and work past a limit is declined", async () => {
  /** @type {[string, object, number, RegExp][]} */
  const cases = [
    ["show", { moves: "b2 b2" }, 400, /b2 is taken/],
    ["show", { gaem: "sim" }, 400, /unknown field `gaem`/],
    ["show", { rules: "board = 3" }, 400, /board/],
    ["analyze", { time: -1 }, 400, /seconds/],
    ["tree", { keep: "some" }, 400, /all, sound/],
    ["tree", { depth: 9 }, 422, /58,524 nodes/],
    ["show", { game: "treblecross:20000" }, 422, /20000 cells/],
    ["count", { game: "connect4" }, 422, /memory/],
    ["nothing", {}, 404, /nothing/],
  ];
  for (const [endpoint, fields, code, words] of cases) {
    const reply = await server.ask(endpoint, fields);
    assert.equal(reply.code, code, JSON.stringify(fields));
    assert.match(reply.text, words);
  }
});

test("a request cannot ask for more time than the server allows", async () => {
  const hasty = await serve(["--time", "500ms"]);
  assert.equal((await hasty.ask("analyze", { ...HARD, time: 1e300 }).finally(hasty.stop)).status, "stopped");
});

test("50 clients get right answers beside hard searches, which stop when nobody waits", async (context) => {
  const games = ["tictactoe", "fifteen", "mnk:4,3,3", "connect4:4x4", "tictactoe+misere", "morris", "tictactoe+wild", "mnk:4,4,3", "notakto:2", "clique:5,3"];
  const questions = games.flatMap((game) => [0, 1, 2, 3, 4].map((nth) => ({ game, moves: nth ? command("show", game).moves[nth - 1] : "" })));
  const truths = questions.map(({ game, moves }) => command("analyze", game, "--moves", moves, "--exact").moves);

  // More hard searches than there are places for long work.
  const leave = new AbortController();
  let unfinished = 0;
  for (const game of ["connect4:8x7", "connect4:9x6", "connect4:7x8", "connect4:8x8"]) {
    unfinished++;
    server.ask("analyze", { game }, leave.signal).then(() => unfinished--, () => {});
  }
  await eventually(server.working, 2);
  const replies = await Promise.all(questions.map((question) => server.ask("analyze", { ...question, exact: true })));
  assert.deepEqual(replies.map((reply) => reply.answer.moves), truths);
  assert.equal(unfinished, 4);
  leave.abort();
  await eventually(server.working, 0);

  const record = `/proc/${server.pid}/status`;
  if (!existsSync(record)) return;
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(record, "utf8"))?.[1]) / 1024;
  context.diagnostic(`the server's peak was ${peak.toFixed(0)} MB`);
  assert.ok(peak < MEMORY_MB, `${peak} MB`);
});
