import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A temporary folder, with a way to fill it and to remove it. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "muster-"));
  const write = (name, content) => {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
    return join(path, name);
  };
  return {
    path,
    write,
    writeAll(name, files) {
      for (const [file, content] of Object.entries(files)) write(join(name, file), content);
      return join(path, name);
    },
    remove: () => rmSync(path, { recursive: true, force: true }),
  };
}
