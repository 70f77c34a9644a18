import { type Command, Option } from "commander";
import { quote, sha256 } from "#core/host/basics.ts";
import type { Kind } from "#core/host/reports.ts";
import { isKind, KIND_NAMES } from "#core/host/reports.ts";
import { SHELVES } from "#functions/contract/shelves.ts";
import { UsageError } from "../exit.ts";
import { complain } from "../terminal.ts";
import { forWhom, onBehalf, remote } from "./remote.ts";
import { addTournamentCommands } from "./tournaments.ts";

function kindOf(word = ""): Kind {
  if (!isKind(word)) throw new UsageError(`The kind must be ${KIND_NAMES.map(quote).join(" or ")}.`);
  return word;
}

export function addAdminCommands(program: Command): void {
  addUploadCommands(
    program.command("uploads").description("list uploads, retry failed ones, and purge their pictures"),
  );
  addPublisherCommands(program.command("publishers").description("manage publishers and their keys"));
  addWebhookCommands(program.command("webhooks").description("manage webhooks"));
  addLinkCommands(program.command("links").description("list short links, and take one down; admin only"));
  addKeptCommands(
    program
      .command("kept")
      .description("list the armies behind private links, and take one down; admin only"),
  );
  addTournamentCommands(program.command("tournaments").description("collect players' lists"));
  remote(
    program,
    "unpublish <kind> <name> <revision>",
    "withdraw a revision of a ruleset or a version of a box",
    (client, [kind, name, revision], { purge }) =>
      client.call(
        "DELETE",
        `/v1/${SHELVES[kindOf(kind)].collection}/${name}/${revision}${purge ? "?purge=true" : ""}`,
      ),
  ).option("--purge", "also delete its download, and the pictures that nothing else shows");
  remote(
    program,
    "transfer <publisher> <kind> <name> [version]",
    "give a ruleset, or a version of a box, to another publisher",
    (client, [, kind, name, version], _, [publisher]) => {
      const { collection, ownedBy } = SHELVES[kindOf(kind)];
      if (ownedBy === "version" && !version)
        throw new UsageError(`A ${kind} is owned version by version. Name one.`);
      if (ownedBy === "name" && version)
        complain(`A ${kind} is owned as a whole, so the version is ignored.`);
      return client.call(
        "PUT",
        `/v1/${collection}/${name}${ownedBy === "version" ? `/${version}` : ""}/owner`,
        {
          publisher,
        },
      );
    },
  );
}

function addUploadCommands(uploads: Command): void {
  onBehalf(uploads, "list", "list your uploads, newest first", (client, _, flags) =>
    client.list(`/v1/uploads${flags.all ? "?all=true" : forWhom(flags)}`),
  ).option("--all", "for the admin: every publisher's");
  remote(uploads, "retry <id>", "process a failed upload again", (client, [id]) =>
    client.call("POST", `/v1/uploads/${id}/retry`),
  );
  remote(uploads, "purge <id>", "delete the pictures of a rejected upload or a dry run", (client, [id]) =>
    client.call("DELETE", `/v1/uploads/${id}/media`),
  );
}

function addNewestFirst(parent: Command, what: string, path: string): void {
  remote(parent, "list", `list all ${what}, newest first`, async (client) =>
    (await client.list<{ createdAt: string }>(`${path}?limit=100`)).sort((a, b) =>
      b.createdAt.localeCompare(a.createdAt),
    ),
  );
}

function addKeptCommands(kept: Command): void {
  addNewestFirst(kept, "kept armies", "/v1/kept-armies");
  remote(
    kept,
    "take-down <link>",
    "erase a kept army for good, given its id or its private link",
    (client, _words, _flags, [link = ""]) => {
      // A secret, even one cut short, must not reach a path.
      const id = /^[\da-f]{64}$/.test(link) ? link : sha256(/army_\w+/.exec(link)?.[0] ?? link);
      return client.call("DELETE", `/v1/kept-armies/${id}`);
    },
  );
}

function addLinkCommands(links: Command): void {
  addNewestFirst(links, "short links", "/v1/links");
  remote(
    links,
    "take-down <link>",
    "erase a link's army for good, given its id or its URL",
    (client, _words, _flags, [link = ""]) =>
      client.call("DELETE", `/v1/links/${encodeURIComponent(/\/a\/([\w-]+)/.exec(link)?.[1] ?? link)}`),
  );
}

function followedIn(text: string): { kind: Kind; name: string } {
  const [kind, ...name] = text.trim().split("/");
  return { kind: kindOf(kind), name: name.join("/") };
}

function addPublisherCommands(publishers: Command): void {
  remote(
    publishers,
    "add <name>",
    "add a publisher, and show their key this once",
    (client, _words, _flags, [name]) => client.call("POST", "/v1/publishers", { name }),
  );
  remote(publishers, "list", "list publishers", (client) => client.list("/v1/publishers"));
  remote(publishers, "replace-key <name>", "replace a publisher's key", (client, [name]) =>
    client.call("POST", `/v1/publishers/${name}/key`),
  );
  remote(publishers, "revoke <name>", "revoke a publisher's key", (client, [name]) =>
    client.call("DELETE", `/v1/publishers/${name}/key`),
  );
}

function addWebhookCommands(webhooks: Command): void {
  onBehalf(
    webhooks,
    "add <url>",
    "register a webhook, and show its secret this once",
    (client, _, flags, [url]) =>
      client.call("POST", `/v1/webhooks${forWhom(flags)}`, {
        url,
        format: flags.format,
        events: flags.events?.split(",").map((type) => type.trim()),
        follows: flags.follow?.split(",").map(followedIn),
      }),
  )
    .option("--follow <names>", "ruleset/UID or box/BNAME, separated by commas: hear of their revisions")
    .option(
      "--events <types>",
      "event types, separated by commas (default: those of uploads, but for playtest.published)",
    )
    .addOption(new Option("--format <format>", "the form of the body").choices(["json", "discord", "slack"]));
  onBehalf(webhooks, "list", "list your webhooks", (client, _, flags) =>
    client.list(`/v1/webhooks${forWhom(flags)}`),
  );
  const actions = [
    ["delete", "DELETE", "", "delete a webhook"],
    ["test", "POST", "/test", "send a test event"],
    ["rotate", "POST", "/rotate", "replace the secret; the old one also signs for a day"],
    ["enable", "POST", "/enable", "enable a webhook that was disabled"],
  ];
  for (const [name, method = "", path, description = ""] of actions) {
    onBehalf(webhooks, `${name} <id>`, description, (client, [id], flags) =>
      client.call(method, `/v1/webhooks/${id}${path}${forWhom(flags)}`),
    );
  }
  onBehalf(webhooks, "deliveries <id>", "list recent deliveries", (client, [id], flags) =>
    client.list(`/v1/webhooks/${id}/deliveries${forWhom(flags)}`),
  );
  onBehalf(webhooks, "resend <id> <delivery>", "send a delivery again", (client, [id, delivery], flags) =>
    client.call("POST", `/v1/webhooks/${id}/deliveries/${delivery}/resend${forWhom(flags)}`),
  );
}
