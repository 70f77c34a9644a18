import { once } from "node:events";
import { createServer, request } from "node:http";

/** One address before a server, as a network is. `answer`, if it is set, takes the server's place. */
export async function startFront(target) {
  const front = {
    target,
    answer: undefined,
    url: "",
    async listen() {
      await once(server.listen(Number(front.url.split(":")[2] ?? 0), "127.0.0.1"), "listening");
      front.url = `http://127.0.0.1:${server.address().port}`;
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  const server = createServer((asked, response) => {
    if (front.answer) return front.answer(response);
    const onward = request(
      front.target + asked.url,
      { method: asked.method, headers: asked.headers },
      (got) => got.pipe(response.writeHead(got.statusCode, got.headers)),
    );
    asked.pipe(onward.on("error", () => response.destroy()));
  });
  await front.listen();
  return front;
}
