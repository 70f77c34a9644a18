// A packed box with other grids or another version. All else in it stays as it is, byte for byte.

import { strFromU8, strToU8, unzipSync } from "fflate";
import { applyEdits, type Edit, visit } from "jsonc-parser";
import { byPath } from "../archive/paths.ts";
import { writeZip } from "../archive/write-zip.ts";
import { movedTo, ownIdOf } from "./ids.ts";
import type { Box, Grid, SurfaceRole } from "./model.ts";

/** Only what is to change. */
export interface BoxMending extends Partial<Record<SurfaceRole, Partial<Grid>>> {
  readonly version?: string;
}

/** `zip` must be Muster's own packing of the box, so its size and its layout are not in doubt. */
export function mendedZip(
  zip: Uint8Array,
  box: Pick<Box, "bname" | "version"> & { readonly id: string },
  { version, ...grids }: BoxMending,
): { id: string; bytes: Uint8Array } {
  const id = version === undefined ? box.id : ownIdOf({ bname: box.bname, version }, "");
  const wanted = new Map<string, string | number | undefined>([["version", version]]);
  for (const [role, grid] of Object.entries(grids))
    for (const [key, value] of Object.entries(grid)) wanted.set(`${role}/${key}`, value);

  const mendedControl = (text: string): string => {
    const edits: Edit[] = [];
    // Unlike jsonc-parser's `modify`, this reaches each of a key that is written twice.
    visit(text, {
      onLiteralValue(old: unknown, offset, length, _line, _column, pathOf) {
        const path = pathOf().join("/");
        const isPicture = /^(board|market|tray\/\d+)\/imgLoc$/.test(path) && typeof old === "string";
        const value = isPicture
          ? old.replace(/^images\/(.*)/s, (_, inBox) => `images/${movedTo(id, box, inBox)}`)
          : wanted.get(path);
        if (value !== undefined && value !== old)
          edits.push({ offset, length, content: JSON.stringify(value) });
      },
    });
    return applyEdits(text, edits);
  };
  const files = Object.entries(unzipSync(zip, { filter: ({ name }) => !name.endsWith("/") })).map(
    ([name, bytes]): [string, Uint8Array] => {
      const path = name.slice(name.indexOf("/") + 1);
      return path === `${box.id}.json`
        ? [`board18-${id}/${id}.json`, strToU8(mendedControl(strFromU8(bytes)))]
        : [`board18-${id}/${movedTo(id, box, path)}`, bytes];
    },
  );
  return { id, bytes: writeZip(files.sort(byPath)) };
}
