import { join } from "node:path";
import { expect } from "vitest";
import { run } from "./command.ts";

/** Has LibreOffice open a file, and save it into a new folder in the form that `filter` names. */
export async function savedByLibreOffice(file, filter, folder) {
  const profile = `-env:UserInstallation=file://${join(folder, "../profile")}`;
  const { status } = await run("soffice", [
    profile,
    "--headless",
    "--convert-to",
    filter,
    "--outdir",
    folder,
    file,
  ]);
  expect(status, "This needs LibreOffice's soffice on PATH.").toBe(0);
}
