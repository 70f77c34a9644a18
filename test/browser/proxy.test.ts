// Muster behind nginx, configured as docs/own-server.md says, under a name that only this browser resolves.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { launchBrowser, openPage } from "#test/browser.ts";
import { addUnits, press } from "#test/builder.ts";
import { muster, ROOT, run, serve } from "#test/command.ts";
import { pdfPages } from "#test/pdf.ts";
import { scratchFolder } from "#test/scratch.ts";
import { choose } from "#test/site.ts";

const HOST = "lists.club.example";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function startNginx(scratch, listen, upstream) {
  const [certificate, key] = ["fullchain.pem", "privkey.pem"].map((name) => join(scratch.path, name));
  await run("openssl", [
    "req",
    "-x509",
    "-newkey",
    "rsa:2048",
    "-nodes",
    "-subj",
    `/CN=${HOST}`,
    "-out",
    certificate,
    "-keyout",
    key,
  ]);
  const site = /```nginx\n(.*?)```/s
    .exec(readFileSync(join(ROOT, "docs/own-server.md"), "utf8"))[1]
    .replace("443 ssl", listen)
    .replaceAll(`/etc/letsencrypt/live/${HOST}`, scratch.path)
    .replace("http://127.0.0.1:8318", upstream);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const settings = scratch.write(
    "nginx.conf",
    `daemon off; master_process off; pid nginx.pid; events {} http { ${folders.join(" ")} ${site} }`,
  );
  const nginx = spawn("nginx", ["-p", scratch.path, "-e", "stderr", "-c", settings], {
    stdio: "inherit",
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  await once(nginx, "spawn");
  onTestFinished(() => nginx.kill());
}

// Without TLS a browser withholds some of its interfaces, such as the clipboard.
test.each(["https", "http"])(
  "over %s, a ruleset is uploaded, an army built and its link opened",
  async (scheme) => {
    const [scratch, port] = [scratchFolder(), await freePort()];
    onTestFinished(scratch.remove);
    const origin = `${scheme}://${HOST}:${port}`;
    const [server, browser] = await Promise.all([
      serve(join(scratch.path, "data"), ["--public-url", origin]),
      launchBrowser([
        `--host-resolver-rules=MAP ${HOST} 127.0.0.1`,
        "--no-proxy-server",
        "--ignore-certificate-errors",
      ]),
      muster(["pack", join(ROOT, "examples/ruleset"), "-o", join(scratch.path, "game.twr")]),
    ]);
    onTestFinished(() => Promise.all([server.stop(), browser.close()]));
    await startNginx(scratch, `127.0.0.1:${port}${scheme === "https" ? " ssl" : ""}`, server.url);
    await vi.waitFor(() => fetch(`http://127.0.0.1:${port}/v1/health`), 20_000);

    const heard = [];
    const page = await openPage(browser, origin, "/", (blank) =>
      blank.on("response", (response) =>
        heard.push(
          response
            .allHeaders()
            .then(
              async (headers) =>
                JSON.stringify(headers) +
                (/html|json/.test(headers["content-type"]) ? await response.text() : ""),
            )
            .catch(() => ""),
        ),
      ),
    );
    await page.getByLabel("Your publisher key").fill(server.key);
    await choose(page, "upload", { "game.twr": readFileSync(join(scratch.path, "game.twr")) });
    await page.locator(".verdict", { hasText: "Published" }).waitFor();
    await page.goto(`${origin}/rulesets/saltmarsh-skirmish`);
    await page.getByRole("link", { name: "Build an army" }).click();
    await addUnits(page, "Tide Warden");
    await press(page, "Share");
    await press(page, "Make a short link");
    const link = await page.locator('.side a[href*="/a/"]').getAttribute("href");
    expect(link).toMatch(`${origin}/a/`);
    await page.goto(link);
    expect(await page.locator('meta[property="og:image"]').getAttribute("content")).toBe(
      `${link}?format=png`,
    );
    expect(
      await page
        .locator("img")
        .first()
        .evaluate((picture) => picture.decode().then(() => picture.naturalWidth)),
    ).toBeGreaterThan(0);
    const pdf = await page.evaluate(async () => [
      ...new Uint8Array(await (await fetch("?format=pdf")).arrayBuffer()),
    ]);

    const all = [...(await Promise.all(heard)), ...(await pdfPages(Buffer.from(pdf)))].join("\n");
    expect(all).toContain(`<meta property="og:url" content="${link}">`);
    expect(all).not.toMatch(/127\.0\.0\.1|localhost/);

    const phone = await browser.newPage({ serviceWorkers: "allow" });
    await phone.goto(`${origin}/build`);
    await phone.getByText(scheme === "https" ? "Ready to open" : "needs the network to open").waitFor();
  },
);
