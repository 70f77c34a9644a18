// How long a hall takes to hand in while another address floods the server.

import { join } from "node:path";
import { serve } from "#test/command.ts";
import { callerOf, floodedHall } from "#test/flood.ts";
import { scratchFolder } from "#test/scratch.ts";

const scratch = scratchFolder();
const server = await serve(join(scratch.path, "data"));
const [flooder, hall] = ["127.0.0.2", "127.0.0.3"].map((localAddress) =>
  callerOf(server.url, { localAddress }),
);
const { statuses, refused, seconds } = await floodedHall(server, flooder, hall);
const taken = statuses.filter((status) => status === 201).length;
console.log(
  `${taken} of ${statuses.length} lists taken in ${seconds.toFixed(1)} s; ${refused} of the flood's requests refused`,
);
await server.stop();
scratch.remove();
