// Stores for `npm test`, in which sockets, signatures and flushes would take most of the time.

import { createRequire } from "node:module";
import { promisify } from "node:util";
import { FolderBlobs } from "#cli/local/folder-blobs.ts";
import { ItemTable } from "#functions/stores/table.ts";

const require = createRequire(import.meta.url);
const copyOf = (value) => JSON.parse(JSON.stringify(value));

/** A table of dynalite's, whose checks and actions are called as its server calls them. */
export async function memoryTable(TableName) {
  const { checkTypes, checkValidations, toLowerFirst } = require("dynalite/validations");
  const store = require("dynalite/db").create({ createTableMs: 0 });
  const client = async (operation, input) => {
    const { types, custom } = require(`dynalite/validations/${toLowerFirst(operation)}`);
    try {
      const data = checkTypes(copyOf(input), types);
      checkValidations(data, types, custom, store);
      return copyOf(await promisify(require(`dynalite/actions/${toLowerFirst(operation)}`))(store, data));
    } catch (error) {
      const { __type, message } = error.body ?? {};
      throw __type ? Object.assign(new Error(message), { name: __type.split("#")[1] }) : error;
    }
  };
  await promisify(store.tableDb.put)(TableName, {
    TableName,
    TableStatus: "ACTIVE",
    AttributeDefinitions: ["pk", "sk"].map((AttributeName) => ({ AttributeName, AttributeType: "S" })),
    KeySchema: [
      { AttributeName: "pk", KeyType: "HASH" },
      { AttributeName: "sk", KeyType: "RANGE" },
    ],
  });
  return new ItemTable(TableName, client);
}

/** Local mode's bucket, with its signatures, but with no folder. */
export class MemoryBlobs extends FolderBlobs {
  #blobs = new Map();
  #isVersioned;
  #versions = 0;

  constructor(options) {
    super(options);
    this.#isVersioned = options.versioned;
  }

  async get(key, version?) {
    const bytes = this.#blobs.get(JSON.stringify([key, version]));
    return bytes && Buffer.from(bytes);
  }

  async put(key, bytes) {
    const version = this.#isVersioned ? `version-${++this.#versions}` : undefined;
    const copy = Buffer.from(bytes);
    for (const each of [version, undefined]) this.#blobs.set(JSON.stringify([key, each]), copy);
    return version;
  }

  async delete(key) {
    this.#blobs.delete(JSON.stringify([key, undefined]));
  }
}
