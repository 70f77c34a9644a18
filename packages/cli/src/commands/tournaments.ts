import { readFile } from "node:fs/promises";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import { decodeText, REVISION, SIZE, whereIs } from "#core/host/basics.ts";
import { notText } from "#core/host/reports.ts";
import type { ApiBody } from "#functions/contract/bodies.ts";
import { touching, UsageError } from "../exit.ts";
import { numberParser } from "../flags.ts";
import { writeOutput } from "../output.ts";
import { complain } from "../terminal.ts";
import { forWhom, onBehalf, remote } from "./remote.ts";

const TIME: string = "a time with its zone, such as 2027-05-01T18:00:00+02:00";

function withTerms(command: Command, areNew = false): Command {
  return command
    .option("--revision <number>", "the ruleset's revision", numberParser(REVISION))
    .addOption(
      new Option("--size <points>", "the points limit")
        .argParser(numberParser(SIZE))
        .makeOptionMandatory(areNew),
    )
    .option("--validator <name>", "a validator other than the ruleset's default")
    .option("--factions <ids>", 'the only factions allowed, separated by commas; without it, or with "", all')
    .addOption(new Option("--closes-at <time>", `the deadline: ${TIME}`).makeOptionMandatory(areNew))
    .option("--reveal-at <time>", 'when all may see the lists; without it, or with "", when you say')
    .option("--players <file>", "the names that you expect, one on each line");
}

async function linesOf(path: string): Promise<string[]> {
  const decoded = decodeText(path, await touching(`open ${path}`, () => readFile(path)));
  if ("at" in decoded)
    throw new UsageError(`${whereIs(decoded.at)}: ${notText(decoded.args)} Save it as UTF-8.`);
  return decoded.text.split("\n").filter((line) => line.trim());
}

async function termsIn({
  name,
  ruleset,
  revision,
  size,
  validator,
  factions,
  closesAt,
  revealAt,
  players,
  rejudge,
}: Readonly<Record<string, string | undefined>>): Promise<object> {
  return {
    name,
    ruleset,
    revision,
    size,
    validator,
    factions: factions === "" ? null : factions?.split(/[\s,]+/).filter(Boolean),
    closesAt,
    revealAt: revealAt === "" ? null : revealAt,
    players: players && (await linesOf(players)),
    rejudge,
  };
}

export function addTournamentCommands(tournaments: Command): void {
  const entry = ([id, entryId]: readonly string[]): string => `/v1/tournaments/${id}/entries/${entryId}`;
  withTerms(
    remote(
      tournaments,
      "add <name>",
      "make a tournament; it needs --ruleset, --size and --closes-at",
      async (client, _, flags, [name]) =>
        client.call("POST", "/v1/tournaments", await termsIn({ ...flags, name })),
    ).requiredOption("--ruleset <uid>", "a hosted ruleset"),
    true,
  );
  onBehalf(tournaments, "list", "list your tournaments", (client, _, flags) =>
    client.list(`/v1/tournaments${forWhom(flags)}`),
  );
  remote(tournaments, "show <id>", "show its terms, and who is missing", (client, [id]) =>
    client.call("GET", `/v1/tournaments/${id}`),
  );
  withTerms(
    remote(tournaments, "change <id>", "change its terms", async (client, [id], flags) => {
      const changed = await client.call<ApiBody<"Tournament">>(
        "PATCH",
        `/v1/tournaments/${id}`,
        await termsIn(flags),
      );
      if (
        changed.state !== "open" &&
        (flags.size ?? flags.revision ?? flags.validator ?? flags.factions) !== undefined
      )
        complain(
          "Handing in has ended, so no player can mend a list that these terms make invalid. Accept such lists, or move the deadline.",
        );
      return changed;
    }),
  )
    .option("--name <name>", "its name")
    .option("--rejudge", "judge every list again");
  remote(
    tournaments,
    "entries <id>",
    "list its entries, with their verdicts",
    async (client, [id], { output }) => {
      if (!output) return client.list(`/v1/tournaments/${id}/entries?armies=false`);
      const format = extname(output).slice(1).toLowerCase();
      if (format !== "csv" && format !== "pdf") throw new UsageError("The output must end in .csv or .pdf.");
      return writeOutput(output, await client.download(`/v1/tournaments/${id}/entries?format=${format}`));
    },
  ).option("-o, --output <file>", "write them as .csv, or the lists as .pdf");
  remote(
    tournaments,
    "accept <id> <entry> <note>",
    "accept a list, whatever its status",
    (client, words, _, [, , note]) => client.call("PUT", `${entry(words)}/acceptance`, { note }),
  );
  remote(tournaments, "relink <id> <entry>", "issue a player a new private link", (client, words) =>
    client.call("POST", `${entry(words)}/token`),
  );
  remote(tournaments, "remove <id> <entry>", "remove an entry", (client, words) =>
    client.call("DELETE", entry(words)),
  );
  remote(tournaments, "reveal <id>", "end the handing in, and show the lists to all", (client, [id]) =>
    client.call("POST", `/v1/tournaments/${id}/reveal`),
  );
  remote(tournaments, "delete <id>", "delete it, with its lists", (client, [id]) =>
    client.call("DELETE", `/v1/tournaments/${id}`),
  );
}
