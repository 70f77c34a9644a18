// Firefox and WebKit, which Playwright drives only in builds of its own. These few calls are all that is asked of them.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { ROOT } from "./command.ts";

const found = (script) => execFileSync("sh", ["-c", script], { cwd: ROOT, encoding: "utf8" }).trim();

const ENGINES = {
  Firefox: (port) => ({
    command: [found("sh test/support/geckodriver.sh"), "--port", port, "--websocket-port", "0"],
    wanted: { "moz:firefoxOptions": { binary: found("command -v firefox-esr"), args: ["-headless"] } },
  }),
  WebKit: (port) => ({
    command: ["xvfb-run", "--auto-servernum", found("command -v WebKitWebDriver"), `--port=${port}`],
    wanted: {},
  }),
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `home` is a folder for whatever the browser writes. */
export async function drive(engine, home) {
  const port = await freePort();
  const { command, wanted } = ENGINES[engine](port);
  const env = { ...process.env, HOME: home, XDG_RUNTIME_DIR: home, XDG_CACHE_HOME: join(home, "cache") };
  const driver = spawn(command[0], command.slice(1), { detached: true, stdio: "ignore", env });
  await once(driver, "spawn");
  let base = `http://127.0.0.1:${port}`;
  const ask = async (path, body, method = body ? "POST" : "GET") => {
    const headers = { "content-type": "application/json" };
    const response = await fetch(base + path, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${engine}: ${value.error}: ${value.message}`);
    return value;
  };
  onTestFinished(async () => {
    await ask("", undefined, "DELETE").catch(() => {});
    process.kill(-driver.pid);
  });
  await expect.poll(() => ask("/status")).toBeTruthy();
  const { sessionId } = await ask("/session", { capabilities: { alwaysMatch: wanted } });
  base += `/session/${sessionId}`;
  await ask("/window/rect", { width: 600, height: 900 });
  const click = async (name) => {
    const value = `//*[self::button or self::a][@aria-label="${name}" or normalize-space()="${name}"]`;
    const element = await ask("/element", { using: "xpath", value });
    // A driver scrolls only as far as the window's edge, where the dock lies.
    await ask("/execute/sync", {
      script: "arguments[0].scrollIntoView({ block: 'center' })",
      args: [element],
    });
    await ask(`/element/${Object.values(element)}/click`, {});
  };
  return {
    goto: (url) => ask("/url", { url }),
    evaluate: (script) => ask("/execute/sync", { script: `return ${script}`, args: [] }),
    press: (name) => vi.waitFor(() => click(name), 20_000),
  };
}
