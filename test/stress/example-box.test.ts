import { expect, test } from "vitest";
import { muster, ROOT } from "#test/command.ts";

test("the example box is what its sources make", async () => {
  const control = async (folder) => {
    const { manifest } = JSON.parse(
      (await muster(["check", `${ROOT}examples/${folder}`, "--format", "json"])).stdout,
    );
    const trays = manifest.trays.map(({ pieces, ...tray }) => [
      tray,
      pieces.map(({ name, dups, rots, flip }) => [name, dups, rots, flip]),
    ]);
    return [manifest.board, manifest.market, trays];
  };
  expect(await control("box-sources")).toEqual(await control("box"));
});
