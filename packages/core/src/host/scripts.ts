// Running scripts on a server, and writing an army out. They bring in Lua.

export { tryRenderArmy } from "../armycalc/output.ts";
export { nodeRunner } from "../lua/node-runner.ts";
