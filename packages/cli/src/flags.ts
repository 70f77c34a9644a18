import { isIP } from "node:net";
import { type Command, InvalidArgumentError, Option } from "commander";
import { faultText, oneLine, readTyped, SIZE } from "#core/host/basics.ts";

export const DEFAULT_PORT: number = 8318;

export function formatOption(choices: readonly string[], preset?: string): Option {
  return new Option("--format <format>", "the form of the output").choices(choices).default(preset);
}

/** The flags of a client of the HTTP API. */
export function connecting(command: Command): Command {
  return command
    .addOption(
      new Option("--api <url>", "the server").env("MUSTER_API").default(`http://127.0.0.1:${DEFAULT_PORT}`),
    )
    .addOption(new Option("--key <key>", "your key").env("MUSTER_KEY"));
}

/** The flags that say how an army is judged and shown. */
export function judging(command: Command): Command {
  return command
    .option("--validator <name>", "a validator other than the ruleset's default")
    .option("--display <name>", 'a display script, or "builtin"')
    .option("--size <points>", "a points limit, over the army's own", numberParser(SIZE));
}

export function numberParser(kind: typeof SIZE): (text: string) => number {
  return (text) => {
    const { value, fault } = readTyped(text, kind);
    if (fault) throw new InvalidArgumentError(faultText("It", fault));
    return value;
  };
}

export function parseUid(text: string): string {
  if (!/^[\w-]+$/.test(text))
    throw new InvalidArgumentError("It may hold only the letters A to Z, digits, _ and -.");
  return text;
}

export function parseName(text: string): string {
  const name = oneLine(text).trim();
  if (!name) throw new InvalidArgumentError("It must not be empty.");
  return name;
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
  return Number(text);
}

export function parsePublicUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`)
    throw new InvalidArgumentError(
      "It must be an http or https address with no path, such as https://lists.club.example.",
    );
  return url.origin;
}

export function parseProxy(text: string, earlier: readonly string[] = []): string[] {
  const [address = "", bits] = text.split("/");
  const most = { 4: 32, 6: 128 }[isIP(address)];
  if (!most || (bits !== undefined && !(/^[1-9]\d*$/.test(bits) && Number(bits) <= most)))
    throw new InvalidArgumentError("It must be an IP address, or a range such as 172.16.0.0/12.");
  return [...earlier, text];
}
