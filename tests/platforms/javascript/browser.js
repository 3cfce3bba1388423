// The machine's own Chromium, headless, for the tests that need a real browser.
import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Calls `action` with a page that reaches only the loopback address, and returns its result. */
export async function withPage(action) {
  const browser = await chromium.launch({
    executablePath: execSync("command -v chromium", { encoding: "utf8" }).trim(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  try {
    return await action(await browser.newPage({ viewport: { width: 1200, height: 750 } }));
  } finally {
    await browser.close();
  }
}
