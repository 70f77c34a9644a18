import { setFlagsFromString } from "node:v8";
import { createRenderApp } from "./armies/app.ts";
import { type HttpHandler, lambdaHandler } from "./http/lambda.ts";
import { accountFor, setting, surroundings } from "./runtime/environment.ts";
import { signedBlobs, signedTable } from "./stores/signed-stores.ts";
import { createArmyStores } from "./stores/stores.ts";

// V8 would optimise Lua's code during its first run, on the core that the request needs. With this it waits for
// several usual runs, or one long one.
setFlagsFromString("--wasm-tiering-budget=1000000000");

export const handler: HttpHandler = lambdaHandler(
  createRenderApp({
    ...createArmyStores(
      signedTable(setting("TABLE"), accountFor("DYNAMODB")),
      signedBlobs(setting("ASSETS_BUCKET"), accountFor("S3")),
    ),
    ...surroundings(),
  }),
);
