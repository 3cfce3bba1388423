// What a user of the extension sees. Each scene goes on from the one before, and leaves a screenshot, also if it fails.
//
//     node scenes.js PROJECT_FOLDER SCREENSHOT_FOLDER
import assert from "node:assert";
import { readFileSync } from "node:fs";
import { withWorkbench } from "./workbench.js";

const [project, screenshots] = process.argv.slice(2);
const line = ".view-line", status = ".statusbar-item", row = ".quick-input-list .monaco-list-row";
const hover = ".monaco-hover", suggestion = ".suggest-widget .monaco-list-row", error = ".squiggly-error";

const scenes = {
  async opened(code) {
    await code.open("lit.frag");
    await code.see(error);
    await code.see(status, "Vulkan 1.3 · frag");
    await code.see(line, "offset 16, after a gap of 12");
    await code.see(line, /normal:\s*normalize/);
    assert.equal(await (await code.see(`${line} span span`, "skipped")).evaluate((span) => getComputedStyle(span).opacity), "0.45");
    // The first five come from the grammar, and the last two from the server.
    await code.seeInDifferentColours(["vec4", "#version", "450", "main", "level", "Light", "scene"]);
  },

  async quickFix(code) {
    await code.goTo(23, 20);
    await code.insist(() => code.press("Control+Period"), ".action-widget", "Change to 'level'");
  },

  async hoverOnFunction(code) {
    await code.press("Enter");
    await code.seeNo(error);
    await code.goTo(22, 20);
    await code.insist(() => code.press("Control+K", "Control+I"), hover, "How much of the light reaches a surface: a * b, or <nothing>.");
  },

  async hoverOnBuiltin(code) {
    await code.press("Escape");
    await code.goTo(23, 30);
    await code.insist(() => code.press("Control+K", "Control+I"), hover, "Eases from 0");
  },

  async completion(code) {
    await code.press("Escape", "End", "Enter");
    await code.type("level *= scene.e");
    await code.see(suggestion, "exposure");
    await code.press("Control+Space");
    await code.see(".suggest-details", "In stops.");
  },

  async signature(code) {
    await code.press("Enter");
    await code.type(" * pow(2.0, ");
    await code.see(".parameter-hints-widget", "to the power");
  },

  async includePath(code) {
    await code.type("1.0);");
    await code.goTo(3, 1);
    await code.press("End", "Enter");
    await code.type('#include "lib/');
    await code.see(suggestion, "noise.glsl");
  },

  async highlights(code) {
    await (await code.see(suggestion, "noise.glsl")).click();
    await code.see(line, /^#include\s"lib\/noise.glsl"$/);
    await code.goTo(23, 12);
    await code.insist(() => code.press("ArrowRight", "ArrowLeft"), ".wordHighlightStrong");
    await code.see(".wordHighlight");
    await code.seeNo(error);
  },

  async workspaceSymbols(code) {
    await code.search("#valnoi", "valueNoise");
  },

  async rename(code) {
    await code.press("Escape");
    await code.goTo(23, 20);
    await code.insist(() => code.press("F2"), ".rename-box input:focus");
    await code.page.locator(".rename-box input:focus").fill("irradiance");
    await code.press("Enter");
    await code.see(line, "irradiance(");
    await code.command("File: Save All Files");
    await code.seeNo(".tab.dirty");
    assert.match(readFileSync(`${project}/lib/light.glsl`, "utf8"), /float irradiance\(/);
  },

  async formatted(code) {
    await code.open("untidy.fs");
    await code.see(status, /^\s*GLSL\s*$/);
    await code.see(status, "OpenGL");
    await code.insist(() => code.press("Control+Shift+I"), line, /^\}\sfog;$/);
    await code.seeNo(error);
  },

  async variants(code) {
    await code.open("sky.frag");
    await (await code.see(status, "Vulkan 1.0 · frag")).click();
    await code.see(row, "-DNIGHT");
  },

  async otherVariant(code) {
    await (await code.see(row, "-DNIGHT")).click();
    await code.see(error);
    await (await code.see(status, "Vulkan 1.2 · frag")).hover();
    await code.see(hover, "-DNIGHT");
  },

  async choiceOutlastsTheWindow(code) {
    await code.reload();
    await code.see(status, "Vulkan 1.2 · frag");
    await code.see(error);
    await code.command("GLSL: Select Variant");
    await (await code.see(row, "Choose automatically")).click();
    await code.see(status, "Vulkan 1.0 · frag");
  },

  async headerAfterRestart(code) {
    await code.command("GLSL: Restart the Language Server");
    await code.open("light.glsl");
    await code.see(status, "frag in lit.frag");
  },

  async notAShader(code) {
    await code.open("Program.cs");
    await code.seeNo(status, "· frag");
    await code.see(status, "C#");
  },
};

await withWorkbench(project, async (code) => {
  for (const [index, [name, play]] of Object.entries(scenes).entries()) {
    try {
      await play(code);
    } finally {
      await code.page.screenshot({ path: `${screenshots}/${String(index + 1).padStart(2, "0")}-${name}.png` });
    }
  }
});
