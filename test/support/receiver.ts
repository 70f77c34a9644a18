import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

/** A server on loopback that notes each request, and answers as `answer` says. */
export async function startReceiver(answer = (_request, response) => response.end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    // A sender that is killed in mid-request has sent nothing.
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    requests.push({ url: request.url, headers: request.headers, body });
    answer(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    requests,
    stop: () => server.close().closeAllConnections(),
  };
}
