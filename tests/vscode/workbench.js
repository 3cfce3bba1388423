// Runs VS Code as code-server, with the packed extension installed, and works it through the browser as a user would.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { withPage } from "../platforms/javascript/browser.js";

const settings = {
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "extensions.autoCheckUpdates": false,
  "files.autoSave": "off",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

class Workbench {
  constructor(page) {
    this.page = page;
  }

  /** Waits for something that matches the selector and has the text. */
  async see(selector, text) {
    const found = this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
    await found.waitFor();
    return found;
  }

  async seeNo(selector, text) {
    await this.page.locator(selector, { hasText: text }).filter({ visible: true }).first().waitFor({ state: "hidden" });
  }

  /** Repeats the action until the thing shows, since the server may not have started, or seen the latest edit. */
  async insist(action, selector, text) {
    for (let attempt = 0; attempt < 20; attempt++) {
      await action();
      const found = this.page.locator(selector, { hasText: text }).filter({ visible: true }).first();
      if (await found.waitFor({ timeout: 1500 }).then(() => true, () => false)) return;
      await this.press("Escape");
    }
    throw new Error(`no ${selector} with ${text}`);
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  type(text) {
    return this.page.keyboard.type(text, { delay: 20 });
  }

  /** Types into the quick input, and waits for a row with the text. */
  async search(query, text) {
    await this.insist(async () => {
      await this.press("Control+P");
      await this.page.locator(".quick-input-box input").fill(query);
    }, ".quick-input-list .monaco-list-row.focused", text);
  }

  async pick(query, text) {
    await this.search(query, text);
    await this.press("Enter");
    await this.seeNo(".quick-input-list .monaco-list-row.focused", text);
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  async open(name) {
    await this.pick(name, name);
    await this.see(".tab.active", name);
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${name}"]`).waitFor();
  }

  /** Unlike the browser's own reload, the command saves the window's state first. */
  async reload() {
    await this.search(">Developer: Reload Window", "Reload Window");
    await Promise.all([this.page.waitForEvent("load"), this.press("Enter")]);
  }

  /** Both count from 1. */
  goTo(line, column) {
    return this.pick(`:${line}:${column}`, `line ${line}`);
  }

  seeInDifferentColours(words) {
    return this.page.waitForFunction((wanted) => {
      const tokens = [...document.querySelectorAll(".view-line span span")];
      const found = wanted.map((word) => tokens.find((token) => token.textContent.trim() === word));
      return found.every(Boolean) && new Set(found.map((token) => getComputedStyle(token).color)).size === wanted.length;
    }, words);
  }
}

/** Calls `action` with a Workbench on the folder. Neither VS Code nor the browser is given any host to reach. */
export async function withWorkbench(folder, action) {
  const program = `${process.env.CODE_SERVER}/bin/code-server`, password = randomUUID();
  const env = { ...process.env, PATH: `${process.env.CODE_SERVER}/bin:${process.env.PATH}`, EXTENSIONS_GALLERY: "{}", PASSWORD: password };
  const flags = ["--user-data-dir", resolve("user"), "--extensions-dir", resolve("extensions"), "--disable-telemetry"];
  mkdirSync("user/User", { recursive: true });
  writeFileSync("user/User/settings.json", JSON.stringify(settings));
  execFileSync(program, [...flags, "--install-extension", process.env.VSIX], { env });

  flags.push("--bind-addr", "127.0.0.1:0", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy");
  const server = spawn(program, flags, { env, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  try {
    let address;
    for await (const line of createInterface(server.stdout)) if ((address = /listening on (http\S+)/.exec(line)?.[1])) break;
    server.stdout.resume();
    await withPage(async (page) => {
      await page.request.post(`${address}login`, { form: { password } });
      await page.goto(`${address}?folder=${folder}`);
      await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor({ timeout: 90000 });
      await action(new Workbench(page));
    });
  } finally {
    process.kill(-server.pid); // its whole group, since the command is a script
  }
}
