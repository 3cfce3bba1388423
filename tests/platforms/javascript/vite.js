// An application without a configuration file, under Vite's dev server and as Vite builds it.
import assert from "node:assert";
import { existsSync, writeFileSync } from "node:fs";
import { load } from "glslcc";
import { build, createServer, preview } from "vite";
import { withPage } from "./browser.js";
import { shader } from "./interface.js";

writeFileSync("index.html", `<script type="module">
import { load } from "glslcc";
import { shader } from "./interface.js";
window.answer = load().then((glslcc) => glslcc.compile(shader, { stage: "frag" }).words.join());
</script>`);

const expected = (await load()).compile(shader, { stage: "frag" }).words.join();
const loopback = { host: "127.0.0.1", port: 0 };

async function visit(page, server) {
  try {
    await page.goto(server.resolvedUrls.local[0]);
    assert.equal(await page.evaluate(() => window.answer), expected);
  } finally {
    await server.close();
  }
}

await withPage(async (page) => {
  await visit(page, await (await createServer({ server: loopback })).listen());
  assert(existsSync("node_modules/.vite/deps/glslcc.js"), "Vite did not move the module, which is what this is to test");
  await build();
  await visit(page, await preview({ preview: loopback }));
});
