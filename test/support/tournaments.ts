import { RecordType } from "#functions/stores/format.ts";
import { createJudgeHandler } from "#functions/tournaments/judging.ts";
import { sqsEvent } from "./events.ts";
import { takeUnit, twa } from "./rulesets.ts";
import { ADMIN_KEY } from "./stack.ts";

/** To count items with, whatever their type. */
export const ANY_RECORD = new RecordType("item", [(record) => record]);
export const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
/** It costs 5, and 10 for each model. The tournament's limit is 100. */
export const listOf = (models, name = "Host") => twa({ name, units: takeUnit("spears", models) });

/** A tournament on a stack that hosts the ruleset "game". */
export async function tournamentOn(stack, terms = {}, key = ADMIN_KEY) {
  const json = { name: "Cup", ruleset: "game", size: 100, closesAt: inHours(1), ...terms };
  const { id } = await stack.call("POST", "/v1/tournaments", { key, json });
  const path = `/v1/tournaments/${id}`;
  const { messages } = stack.services.judgeQueue;
  return {
    id,
    path,
    enter: (player, body = listOf(2), options = {}) =>
      stack.call("POST", `${path}/entries?player=${encodeURIComponent(player)}`, { body, ...options }),
    change: (changes) => stack.call("PATCH", path, { key, json: changes }),
    entries: async () =>
      (await stack.call("GET", `${path}/entries?limit=100`, { key })).items.sort((a, b) =>
        a.player.localeCompare(b.player),
      ),
    /** Gives the worker its messages until none is left, the delayed ones last. One that fails comes again. */
    async settle(services = stack.services, isDue = (_message) => true) {
      for (let next = 0; next !== -1; ) {
        messages.sort((a, b) => a.delaySeconds - b.delaySeconds);
        next = messages.findIndex(isDue);
        const [message] = next === -1 ? [] : messages.splice(next, 1);
        if (
          message &&
          (await createJudgeHandler(services)(sqsEvent(message.body))).batchItemFailures.length > 0
        )
          messages.push(message);
      }
    },
  };
}
