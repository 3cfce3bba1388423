// Compiles each shader of the file 'shaders' whose flags the package has, here and with the native compiler.
import assert from "node:assert";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { load } from "glslcc";

const translations = [
  [/^--target-env=(vulkan1\.\d|opengl)$/, (target) => ({ target })],
  [/^--target-spv=spv(.*)/, (spirv) => ({ spirv })],
  [/^-O$/, () => ({ optimize: "speed" })],
  [/^-g$/, () => ({ debug: "lines" })],
  [/^-pedantic$/, () => ({ pedantic: true })],
  [/^-fauto-map-locations$/, () => ({ autoMapLocations: true })],
  [/^-fauto-bind-uniforms$/, () => ({ autoBindUniforms: true })],
];

function translate(flag) {
  const [pattern, toOptions] = translations.find(([candidate]) => candidate.test(flag)) ?? [];
  return pattern && toOptions(pattern.exec(flag)[1]);
}

function include(requested, includer) {
  const path = `${dirname(includer)}/${requested}`;
  return existsSync(join(path)) ? { path, text: readFileSync(path, "utf8") } : null;
}

const glslcc = await load();
let modules = 0;
for (const line of readFileSync("shaders", "utf8").trim().split("\n")) {
  const [path, ...own] = line.trim().split(/ +/);
  for (const flags of [own, [...own, "-O"]].filter((list) => list.every(translate))) {
    const native = spawnSync(process.argv[2], [...flags, path, "-o", "-"], { maxBuffer: Infinity });
    const result = glslcc.compile(readFileSync(path, "utf8"), Object.assign({ path, include }, ...flags.map(translate)));
    assert.deepEqual(Buffer.from(result.words?.buffer ?? []), native.stdout, `${path} ${flags}`);
    modules += result.succeeded;
  }
}
assert(modules > 400, `only ${modules} modules`);
