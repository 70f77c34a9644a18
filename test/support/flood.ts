// One address floods every route that has a rate, while a hall at another hands in.

import { Agent, request } from "node:http";
import { encodeArmy } from "#core/index.ts";
import { tarGz } from "./archives.ts";
import { rulesetFiles, takeUnit, twa } from "./rulesets.ts";

export const PLAYERS = 200;
const CONNECTIONS = 12;

/** A caller on a loopback address of its own, or one that a proxy on loopback names. */
export function callerOf(url, { localAddress, forwardedFor }: Record<string, string>) {
  const agent = new Agent({ keepAlive: true, localAddress });
  return (method, path, { body, key } = {}) =>
    new Promise((resolve, reject) => {
      const headers = {
        ...(forwardedFor && { "x-forwarded-for": forwardedFor }),
        ...(key && { authorization: `Bearer ${key}` }),
      };
      request(url + path, { method, agent, headers }, async (reply) =>
        resolve({ status: reply.statusCode, text: Buffer.concat(await reply.toArray()).toString() }),
      )
        .on("error", reject)
        .end(body);
    });
}

/** The hall begins once the flood has been refused a hand-in, and has taken all the seats that it can. */
export async function floodedHall(server, flooder, hall) {
  await server.upload("game.twr", await tarGz(rulesetFiles()));
  const terms = { name: "Cup", ruleset: "game", size: 100, closesAt: "2099-01-01T00:00:00Z" };
  const entries = `/v1/tournaments/${(await server.client.call("POST", "/v1/tournaments", terms)).id}/entries`;
  let turn = 0;
  const list = () => twa({ name: `Host ${turn++}`, units: takeUnit("spears", 2) });
  const own = JSON.parse((await flooder("POST", `${entries}?player=Flood`, { body: list() })).text);
  const floods = [
    () => flooder("POST", `${entries}?player=Flood+${turn}`, { body: list() }),
    () => flooder("PUT", `${entries}/${own.id}`, { body: list(), key: own.token }),
    () => flooder("GET", `${entries}?armies=false`),
    () => flooder("POST", "/v1/armies", { body: list() }),
    () => flooder("POST", "/v1/uploads", { body: "{}" }),
    () => flooder("POST", "/v1/armies/batch", { body: list() }),
    () => flooder("GET", `/v1/armies/render?format=pdf&twa=${encodeArmy(Buffer.from(list()))}`),
  ];
  for (let status = 201; status === 201; ) {
    const replies = await Promise.all(Array.from({ length: CONNECTIONS }, floods[0]));
    status = replies.at(-1).status;
  }
  await Promise.all(Array.from({ length: 800 }, () => flooder("PUT", `${entries}/none`)));
  // However slow the machine, so many batches at once are past their rate.
  const burst = await Promise.all(Array.from({ length: 250 }, floods[5]));
  let [isOver, refused] = [false, burst.filter(({ status }) => status === 429).length];
  const flooding = floods.flatMap((flood) =>
    Array.from({ length: CONNECTIONS }, async () => {
      while (!isOver) {
        const { status } = await flood();
        refused += Number(status === 429);
      }
    }),
  );
  const started = performance.now();
  const replies = await Promise.all(
    Array.from({ length: PLAYERS }, (_, player) =>
      hall("POST", `${entries}?player=P${player}`, { body: list() }),
    ),
  );
  const seconds = (performance.now() - started) / 1000;
  isOver = true;
  await Promise.all(flooding);
  return { statuses: replies.map(({ status }) => status), refused, seconds };
}
