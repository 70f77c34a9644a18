// `muster serve` on loopback, under a crowd and under three large PDFs. docs/performance.md has the method.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { serve } from "#test/command.ts";
import { pdfPages } from "#test/pdf.ts";
import { scratchFolder } from "#test/scratch.ts";
import { armyOf, rulesetOf, VALIDATOR } from "./inputs.ts";
import { quantile } from "./timing.ts";

const SECONDS = 60;
const CLIENTS = 50;
const RUNAWAY_EVERY = 1000;
/** One thread under load publishes no faster, and both must do the same work. */
const UPLOAD_MS = 10_000;
const LISTS = 300;
const ONE_THREAD = { NODE_OPTIONS: `--import ${new URL("one-thread.mjs", import.meta.url)}` };

const scratch = scratchFolder();

/** Gives what `work` does with a server on that data, and the most memory that the server held. */
async function withServer(data, env, work) {
  const server = await serve(join(scratch.path, data), ["--no-rate-limit"], { env });
  try {
    const result = await work(server);
    const [, kibibytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"));
    return { ...result, peakMb: Math.round(kibibytes / 1024) };
  } finally {
    await server.stop();
  }
}

/** Clients render, with a script that runs away now and then, while one more publishes revisions. */
async function crowd(server) {
  const validator = `while twArmy.name == "Runaway" do end\n${VALIDATOR}`;
  let revision = 0;
  const publish = async () => {
    const bytes = await rulesetOf("load", 0, { revision: ++revision, validator });
    const { status } = await server.upload("load.twr", bytes);
    if (status !== "published") throw new Error(`An upload is ${status}.`);
  };
  await publish();
  const [ordinary, runaway] = [armyOf("load", 30), armyOf("load", 30, "Runaway")];
  const [latencies, end] = [[], performance.now() + SECONDS * 1000];
  const untilTheEnd = async (work) => {
    while (performance.now() < end) await work();
  };
  let sent = 0;
  const render = async () => {
    const started = performance.now();
    const body = ++sent % RUNAWAY_EVERY === 0 ? runaway : ordinary;
    const response = await fetch(`${server.url}/v1/armies/render?revision=latest`, { method: "POST", body });
    await response.arrayBuffer();
    if (response.status !== 200) throw new Error(`A render was answered ${response.status}.`);
    if (body === ordinary) latencies.push(performance.now() - started);
  };
  await Promise.all([
    ...Array.from({ length: CLIENTS }, () => untilTheEnd(render)),
    untilTheEnd(() => Promise.all([publish(), sleep(UPLOAD_MS)])),
  ]);
  const [median, tail] = [0.5, 0.99].map((share) => Math.round(quantile(latencies, share)));
  return { rate: Math.round(latencies.length / SECONDS), median, tail, uploads: revision };
}

async function fullTournament({ url, key, upload }) {
  await upload("cup.twr", await rulesetOf("cup", 0));
  const headers = { authorization: `Bearer ${key}` };
  const terms = { name: "Cup", ruleset: "cup", size: 1_000_000, closesAt: "2099-01-01T00:00:00Z" };
  const post = async (path, body) => (await fetch(url + path, { method: "POST", headers, body })).json();
  const path = `/v1/tournaments/${(await post("/v1/tournaments", JSON.stringify(terms))).id}/entries`;
  await pLimit(4).map(Array(LISTS).keys(), (at) => post(`${path}?player=Player+${at}`, armyOf("cup", 60)));
  while (/,pending,/.test(await (await fetch(`${url + path}?format=csv`, { headers })).text()))
    await sleep(1000);
  return { path };
}

const threePdfs =
  (path) =>
  async ({ url, key }) => {
    const started = performance.now();
    const get = async () =>
      (
        await fetch(`${url + path}?format=pdf`, { headers: { authorization: `Bearer ${key}` } })
      ).arrayBuffer();
    const pdfs = await Promise.all([get(), get(), get()]);
    const seconds = (performance.now() - started) / 1000;
    for (const pdf of pdfs)
      if (
        (await pdfPages(Buffer.from(pdf))).filter(
          (page) => /^Player \d+\s+(Not v|V)alid/.test(page) && !page.includes("no time to set"),
        ).length !== LISTS
      )
        throw new Error("A list has no verdict, no page of its own, or was not reached in time.");
    return { seconds };
  };

try {
  if (process.argv[2] !== "pdf") {
    console.log(
      "| Local mode | Renders a second | Median | 99th percentile | Uploads | Peak memory |\n| --- | --- | --- | --- | --- | --- |",
    );
    for (const [label, env] of Object.entries({ "As it is": {}, "On one thread": ONE_THREAD })) {
      const { rate, median, tail, uploads, peakMb } = await withServer(
        label.replaceAll(" ", "-"),
        env,
        crowd,
      );
      console.log(`| ${label} | ${rate} | ${median} ms | ${tail} ms | ${uploads} | ${peakMb} MB |`);
    }
    console.log("\nThe target is no slower than on one thread, in 400 MB");
  }
  if (process.argv[2] !== "crowd") {
    const { path } = await withServer("cup", {}, fullTournament);
    const { seconds, peakMb } = await withServer("cup", {}, threePdfs(path));
    console.log(
      `Three PDFs at once, each of ${LISTS} lists of 60 units: ${seconds.toFixed(1)} s, in ${peakMb} MB; the target is 700`,
    );
  }
} finally {
  scratch.remove();
}
