// Serves this folder to a browser, which loads the package without a bundler.
import assert from "node:assert";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { load } from "glslcc";
import { withPage } from "./browser.js";
import { shader } from "./interface.js";

const server = createServer(async (request, response) => {
  response.setHeader("content-type", request.url === "/" ? "text/html" : "text/javascript");
  response.end(await readFile(`.${request.url}`).catch(() => ""));
}).listen(0, "127.0.0.1").unref();
await once(server, "listening");

const answer = await withPage(async (page) => {
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  return page.evaluate(async () => {
    const { load } = await import("./node_modules/glslcc/index.js");
    return (await import("./interface.js")).testInterface(await load()).join();
  });
});
assert.equal(answer, (await load()).compile(shader, { stage: "frag" }).words.join());
