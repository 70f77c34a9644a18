import { expect, onTestFinished, test, vi } from "vitest";
import { startReceiver } from "#test/receiver.ts";
import { request, SILENCE_MS } from "./request.ts";

test.each([
  [429, '{"message":"Too Many Requests"}', /busy.*try again/],
  [413, '{"message":"Request Entity Too Large"}', /too large.*smaller file/],
  [503, '{"message":"Service Unavailable"}', /busy/],
  [500, '{"message":"Internal Server Error"}', /ran out of time/],
  [504, "<html>Gateway Timeout</html>", /took too long/],
  [404, "<html>Sign in</html>", /did not come from Muster/],
])("a %i with the body %s is told as %s", async (status, body, said) => {
  const server = await startReceiver((_request, response) => response.writeHead(status).end(body));
  onTestFinished(server.stop);
  await expect(request(server.url)).rejects.toThrow(said);
});

test("so is a connection that breaks", async () => {
  const server = await startReceiver((_request, response) => response.destroy());
  onTestFinished(server.stop);
  await expect(request(server.url)).rejects.toThrow("could not be reached");
});

test("and one that breaks half way through the answer", async () => {
  const server = await startReceiver((_request, response) =>
    response.writeHead(200, { "content-length": 100 }).write("{", () => response.destroy()),
  );
  onTestFinished(server.stop);
  await expect(request(server.url)).rejects.toThrow("could not be reached");
});

test("and a page that a network gives in the answer's place", async () => {
  const server = await startReceiver((_request, response) => response.end("<html>Sign in</html>"));
  onTestFinished(server.stop);
  await expect(request(server.url)).rejects.toThrow("did not come from Muster");
});

test("a problem is told in its own words", async () => {
  const server = await startReceiver((_request, response) =>
    response
      .writeHead(413, { "content-type": "application/problem+json" })
      .end('{"detail":"Too many units."}'),
  );
  onTestFinished(server.stop);
  await expect(request(server.url)).rejects.toMatchObject({ message: "Too many units.", status: 413 });
});

test("an answer that never comes is given up on", async () => {
  const server = await startReceiver(() => vi.advanceTimersByTime(SILENCE_MS));
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers() && server.stop());
  await expect(request(server.url)).rejects.toThrow("no answer in time");
});
