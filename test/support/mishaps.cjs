// Loaded into every thread of a server under test. While the folder MISHAPS has a file of one of these names, that goes
// wrong: no-room, torn-write, read-only, table-write, dying-thread, stuck-ingest. CLOCK is added to the time, in ms.

const fs = require("node:fs");
const { syncBuiltinESMExports } = require("node:module");
const { join } = require("node:path");
const { isMainThread, workerData } = require("node:worker_threads");

const { MISHAPS, CLOCK } = process.env;
const is = (name) => MISHAPS && fs.existsSync(join(MISHAPS, name));
const failure = (code) => Object.assign(new Error(code), { code, syscall: "write" });
const { access, readFile, statfs, writeFile } = fs.promises;

Object.assign(fs.promises, {
  access: (...given) => (is("read-only") ? Promise.reject(failure("EROFS")) : access(...given)),
  statfs: async (path) => ({ ...(await statfs(path)), ...(is("no-room") && { bavail: 0 }) }),
  readFile: (path, ...rest) =>
    is("stuck-ingest") && /buckets.inbox/.test(path)
      ? new Promise(() => fs.writeFileSync(join(MISHAPS, "is-stuck"), ""))
      : readFile(path, ...rest),
  async writeFile(path, ...rest) {
    if (!is("torn-write")) return writeFile(path, ...rest);
    await writeFile(path, "half");
    throw failure("ENOSPC");
  },
});
syncBuiltinESMExports();

if (workerData?.folder) {
  const { prototype } = require("level").Level;
  const { _put } = prototype;
  prototype._put = function put(...given) {
    return is("table-write")
      ? Promise.reject(new Error("IO error: No space left on device"))
      : _put.apply(this, given);
  };
}

if (!isMainThread)
  globalThis.URL = new Proxy(URL, {
    construct(Real, [url, base]) {
      if (is("dying-thread") && /doomed/.test(url))
        process.nextTick(() => {
          throw new Error("This thread dies.");
        });
      return new Real(url, base);
    },
  });

if (CLOCK) {
  const now = Date.now.bind(Date);
  const shifted = () => now() + Number(CLOCK);
  globalThis.Date = new Proxy(Date, {
    construct: (Real, given, target) =>
      Reflect.construct(Real, given.length > 0 ? given : [shifted()], target),
    get: (Real, name) => (name === "now" ? shifted : Real[name]),
  });
}
