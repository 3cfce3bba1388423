// Serves this folder to a headless Chromium, whose page posts back its module or its failure.
import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { load } from "glslcc";
import { shader } from "./interface.js";

const page = `<script type="module">
const run = async () => {
  const { load } = await import("./node_modules/glslcc/index.js");
  return (await import("./interface.js")).testInterface(await load()).join();
};
fetch("/", { method: "POST", body: await run().catch(String) });
</script>`;

const server = createServer(async (request, response) => {
  if (request.method === "POST") server.emit("answer", await text(request));
  response.setHeader("content-type", request.url === "/" ? "text/html" : "text/javascript");
  response.end(request.url === "/" ? page : await readFile(`.${request.url}`).catch(() => ""));
}).listen(0, "127.0.0.1");
await once(server, "listening");

const flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
  "disable-component-update", "disable-sync", `user-data-dir=${resolve("profile")}`, ...(process.getuid?.() === 0 ? ["no-sandbox"] : [])];
const browser = spawn("chromium", [...flags.map((flag) => `--${flag}`), `http://127.0.0.1:${server.address().port}/`], { stdio: "ignore" });
try {
  const [answer] = await once(server, "answer", { signal: AbortSignal.timeout(120000) });
  assert.equal(answer, (await load()).compile(shader, { stage: "frag" }).words.join());
} finally {
  browser.kill();
  await once(browser, "exit");
  server.closeAllConnections();
  server.close();
}
