import type { Command } from "commander";
import { ApiClient, type Connection } from "../client/api.ts";
import { connecting } from "../flags.ts";
import { printJson } from "../terminal.ts";

/** Commander has checked those that need it. */
type Flags = Connection & Readonly<Record<string, string | undefined>>;

/** `words` are the command's arguments, ready for a URL. */
type RemoteCall = (client: ApiClient, words: string[], flags: Flags, raw: string[]) => Promise<unknown>;

/** A command that makes one call to the API, and prints the reply as JSON. */
export function remote(parent: Command, usage: string, description: string, call: RemoteCall): Command {
  const command = connecting(parent.command(usage).description(description));
  return command.action(async () => {
    const flags = command.opts<Flags>();
    const reply = await call(new ApiClient(flags), command.args.map(encodeURIComponent), flags, command.args);
    if (reply !== undefined) printJson(reply, 2);
  });
}

export function onBehalf(parent: Command, usage: string, description: string, call: RemoteCall): Command {
  return remote(parent, usage, description, call).option(
    "--publisher <name>",
    "for the admin: act for this publisher",
  );
}

export function forWhom({ publisher }: Flags): string {
  return publisher ? `?publisher=${encodeURIComponent(publisher)}` : "";
}
