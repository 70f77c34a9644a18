import { expect, test, vi } from "vitest";
import { armyOf, gameOf, hosting, newDevice } from "#test/device.ts";
import { carry, receive, startSharing, stopSharing } from "./carrier.ts";
import { linkOf } from "./private-link.ts";
import { allStored, partMemory, savedNow, writeStored } from "./saved.ts";

const army = armyOf(await gameOf(), "guard");
const save = (id, name) => writeStored(id, JSON.stringify(savedNow({ ...army, name })));
const savedNames = () =>
  allStored()
    .map(({ saved }) => saved.army.name)
    .sort();

/** Two browsers that have one army by its private link. Calling either makes it the one in hand, and gives the id there. */
async function sharing() {
  const browser =
    (id, storage = localStorage) =>
    () => {
      vi.stubGlobal("localStorage", storage);
      return id;
    };
  await hosting({});
  newDevice();
  save("a", "Host");
  await startSharing("a", army);
  const [phone, { secret }] = [browser("a"), linkOf("a")];
  newDevice();
  return [phone, browser(await receive(secret))];
}

async function rename(id, name) {
  save(id, name);
  await carry(id);
}

test("a change reaches the other device, and back", async () => {
  const [phone, desk] = await sharing();
  expect(savedNames()).toEqual(["Host"]);
  await rename(desk(), "Desk");
  await carry(phone());
  expect(savedNames()).toEqual(["Desk"]);
  await rename(phone(), "Phone");
  await carry(desk());
  expect(savedNames()).toEqual(["Phone"]);
});

test("of two changes at once, the later is kept beside the server's", async () => {
  const [phone, desk] = await sharing();
  await rename(desk(), "Desk");
  await rename(phone(), "Phone");
  expect(savedNames()).toEqual(["Desk", "Phone (this device's version)"]);
});

test("a change whose answer was lost is not taken for another device's", async () => {
  const [phone, desk] = await sharing();
  const reach = fetch;
  vi.stubGlobal("fetch", async (path, init) => {
    const response = await reach(path, init);
    if (init.method === "PUT") throw new TypeError("fetch failed");
    return response;
  });
  await rename(phone(), "First");
  vi.stubGlobal("fetch", reach);
  await rename(phone(), "Second");
  expect(savedNames()).toEqual(["Second"]);
  await carry(desk());
  expect(savedNames()).toEqual(["Second"]);
});

test("when the link is ended elsewhere, the army stays", async () => {
  const [phone, desk] = await sharing();
  await stopSharing(linkOf(desk()));
  await carry(phone());
  expect([savedNames(), linkOf("a"), partMemory("news", "a").recall()]).toEqual([
    ["Host"],
    undefined,
    expect.stringContaining("Its private link has ended"),
  ]);
});
