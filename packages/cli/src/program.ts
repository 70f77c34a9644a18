import { Command, CommanderError, Option } from "commander";
import { REVISION, VERSION } from "#core/host/basics.ts";
import { FORMAT_NAMES, PAPERS, SWITCHES } from "#core/host/markup.ts";
import { addAdminCommands } from "./commands/admin.ts";
import { EXIT, type ExitStatus, UsageError } from "./exit.ts";
import {
  connecting,
  DEFAULT_PORT,
  formatOption,
  judging,
  numberParser,
  parseName,
  parsePort,
  parseProxy,
  parsePublicUrl,
  parseUid,
} from "./flags.ts";
import { complain, shown } from "./terminal.ts";

/** Runs the words that follow `muster`. */
export async function runCommand(words: readonly string[]): Promise<ExitStatus> {
  let status: ExitStatus = EXIT.valid;
  try {
    await createProgram((ended) => {
      status = ended;
    }).parseAsync(words, { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof UsageError) complain(error.message);
    else if (!(error instanceof CommanderError)) throw error;
    return error instanceof CommanderError && error.exitCode === 0 ? EXIT.valid : EXIT.usage;
  }
}

function createProgram(onEnd: (status: ExitStatus) => void): Command {
  // A command's code is loaded only when it runs, so that none pays for another's libraries.
  const lazy =
    <Parameters extends unknown[]>(load: () => Promise<(...parameters: Parameters) => Promise<ExitStatus>>) =>
    async (...parameters: Parameters): Promise<void> =>
      onEnd(await (await load())(...parameters));

  const program = new Command("muster")
    .description("Checks, converts and hosts ArmyCalc rulesets and armies, and BOARD18 game boxes.")
    .version(VERSION)
    .addHelpText(
      "after",
      "\nExit status: 0 valid, 1 not valid, 2 wrong usage, or a file or a server that cannot be used.",
    )
    .configureOutput({ outputError: (message, write) => write(shown(message)) })
    .exitOverride();

  judging(
    program
      .command("check <files...>")
      .description("check rulesets, spreadsheets, boxes and armies, packed or as folders"),
  )
    .option("--ruleset <ruleset>", "the ruleset to check armies against: a file, a folder or a URL")
    .option("--watch", "check again whenever a file changes")
    .addOption(formatOption(["text", "json", "sarif", "csv"], "text"))
    .option("--strict", "fail on warnings too")
    .option("--out <folder>", "write the manifest and the thumbnails there")
    .action(lazy(async () => (await import("./commands/check.ts")).check));

  const rendering = judging(
    program
      .command("render <army>")
      .description("write an army with its verdict, as html unless told otherwise"),
  )
    .requiredOption("--ruleset <ruleset>", "the army's ruleset: a file, a folder or a URL")
    .addOption(formatOption(FORMAT_NAMES))
    .addOption(new Option("--paper <size>", "for pdf and cards").choices(PAPERS).default("a4"))
    .option("--for-opponent", "leave out notes and secret options")
    .option("-o, --output <file>", "write to a file; its extension sets the format")
    .action(lazy(async () => (await import("./commands/render.ts")).render));
  for (const [name, what] of Object.entries(SWITCHES))
    rendering
      .addOption(new Option(`--${name} <shown>`, `whether to show ${what}`).choices(["true", "false"]))
      .option(`--no-${name}`, `the same as --${name} false`);

  program
    .command("pack <input>")
    .description("make a reproducible .twr, or a zip that BOARD18 loads")
    .option("-o, --output <file>", "the file to write (default: UID.twr or board18-ID.zip)")
    .option(
      "--box-version <version>",
      "pack a box as this version, and tell which saved games it would break",
    )
    .action(lazy(async () => (await import("./commands/pack.ts")).pack));

  program
    .command("unpack <box>")
    .description("turn a box into its sources: a picture for each piece, and a sheet that lists them")
    .requiredOption("-o, --output <folder>", "where to write them")
    .action(lazy(async () => (await import("./commands/unpack.ts")).unpack));

  program
    .command("fit <picture>")
    .description("measure the hexes of a map, or the cells of a market")
    .addOption(new Option("--as <part>", "what the picture is").choices(["board", "market"]).default("board"))
    .addOption(formatOption(["text", "json"], "text"))
    .action(lazy(async () => (await import("./commands/fit.ts")).fit));

  program
    .command("init")
    .argument("[folder]", "where to write it", ".")
    .description("start a game from a template: a workbook, with tests")
    .option("--full", "the whole example game, with factions, profiles, special rules and changes")
    .addOption(new Option("--box", "the sources of a small BOARD18 box").conflicts("full"))
    .action(lazy(async () => (await import("./commands/init.ts")).init));

  program
    .command("convert <input>")
    .description("turn a spreadsheet into a ruleset, or a ruleset into a workbook")
    .requiredOption("-o, --output <file>", "a .twr, an .xlsx, or a .zip with the pictures and scripts too")
    .option("--uid <uid>", "the ruleset's id", parseUid)
    .option("--revision <number>", "its revision", numberParser(REVISION))
    .option("--name <name>", "its name", parseName)
    .option("--force", "replace a workbook or a zip of that name")
    .action(lazy(async () => (await import("./commands/convert.ts")).convert));

  program
    .command("test <ruleset>")
    .description("run the tests in a ruleset's muster.json")
    .action(lazy(async () => (await import("./commands/test.ts")).test));

  program
    .command("diff <old> <new>")
    .description("show what changed between two revisions")
    .addOption(formatOption(["text", "json"], "text"))
    .action(lazy(async () => (await import("./commands/diff.ts")).diff));

  program
    .command("serve")
    .description("run the whole service on this machine")
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--public-url <url>", "the address that people use, for every link", parsePublicUrl)
    .option("--port <port>", "the port; 0 takes any that is free", parsePort, DEFAULT_PORT)
    .option("--data <folder>", "where everything is kept", ".muster")
    .option("--examples", "publish the example rulesets and box")
    .option("--trust-proxy <address...>", "a proxy that is not on loopback, or its range", parseProxy)
    .option("--no-rate-limit", "do not limit what each address may ask")
    .option("--allow-private-targets", "let webhooks and ?src= use plain HTTP and loopback")
    .action(lazy(async () => (await import("./commands/serve.ts")).serve));

  connecting(
    program.command("upload <files...>").description("publish rulesets or boxes, and wait for each verdict"),
  )
    .option("--strict", "reject on a warning too")
    .option("--dry-run", "give the whole report, with what would change, and publish nothing")
    .option("--playtest", "publish a ruleset unlisted, for those who get its link")
    .option("--no-wait", "do not wait for the verdict")
    .addOption(formatOption(["text", "json"], "text"))
    .action(lazy(async () => (await import("./commands/upload.ts")).upload));

  connecting(program.command("export <file>").description("save all of a server's data; admin only"))
    .option("--force", "replace a file of that name")
    .action(lazy(async () => (await import("./commands/export.ts")).exportServer));
  connecting(program.command("import <file>").description("add an export to a server; admin only")).action(
    lazy(async () => (await import("./commands/import.ts")).importServer),
  );

  addAdminCommands(program);
  return program;
}
