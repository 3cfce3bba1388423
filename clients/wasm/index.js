// The npm package: turns options into the library's, and carries text to and from WebAssembly. index.d.ts documents it.
// compile(text, { invertY: true }) calls set_option("invert_y"), add_input and run_request in exports.c, and parses the JSON.
import instantiate from "./core.js";

/** @typedef {import("./core.js").Core} Core */
/** @typedef {import("./index.js").CheckOptions} Options */
/** @typedef {import("./index.js").Input} Input */
/** @typedef {Record<string, string | number | boolean>} Fields */

const encoder = new TextEncoder(), decoder = new TextDecoder();

/** The fields of glslcc_options that each target sets. @type {Record<string, Fields>} */
const targets = {
  "vulkan1.0": { vulkan_version: 10 },
  "vulkan1.1": { vulkan_version: 11 },
  "vulkan1.2": { vulkan_version: 12 },
  "vulkan1.3": { vulkan_version: 13 },
  "vulkan1.4": { vulkan_version: 14 },
  opengl: { opengl: true },
  driver: { without_spirv: true, syntax_only: false },
};

/**
 * @param {string} name
 * @param {string} value
 * @param {string[]} choices
 */
function indexOfChoice(name, value, choices) {
  if (!choices.includes(value)) throw new TypeError(`the option '${name}' must be one of ${choices.join(", ")}`);
  return choices.indexOf(value);
}

/** @param {[string, string | number | bigint]} definition */
function defineMacro([name, value]) {
  if (/[\r\n]|\\$/.test(`${name} ${value}`)) throw new TypeError(`the definition of '${name}' must be one line`);
  return `#define ${name} ${value}\n`;
}

/**
 * @param {Options} options
 * @param {Fields} mode
 * @param {Record<string, [string, string]>} plainOptions The type and field of each option that needs no conversion.
 * @returns {Fields}
 */
function fieldsOf(options, mode, plainOptions) {
  const { target = "vulkan1.0", spirv, optimize = "none", debug = "none", defines = {}, path, include, ...plain } = options;
  if (typeof (path ?? "") !== "string") throw new TypeError("the option 'path' must be a string");
  if (include && typeof include !== "function") throw new TypeError("the option 'include' must be a function");
  indexOfChoice("target", target, Object.keys(targets).filter((name) => name !== "driver" || mode.syntax_only));
  /** @type {Fields} */
  const fields = {
    ...mode,
    ...targets[target],
    optimization: indexOfChoice("optimize", optimize, ["none", "speed", "size"]),
    debug_info: indexOfChoice("debug", debug, ["none", "lines", "full"]),
    strip_names: optimize !== "none" && debug === "none",
  };
  if (Object.keys(defines).length) fields.preamble = Object.entries(defines).map(defineMacro).join("");
  if (spirv) fields.spirv_version = 10 + indexOfChoice("spirv", spirv, ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"]);
  for (const [name, value] of Object.entries(plain).filter((entry) => entry[1] !== undefined)) {
    if (!Object.hasOwn(plainOptions, name)) throw new TypeError(`unknown option '${name}'`);
    const [type, field] = plainOptions[name];
    if (typeof value !== type) throw new TypeError(`the option '${name}' must be a ${type}`);
    fields[field] = value;
  }
  return fields;
}

/** @param {Input} input */
function sourcesOf(input) {
  const sources = [input].flat().map((source) => (typeof source === "string" ? { text: source } : source));
  if (sources.some((source) => typeof source?.text !== "string")) throw new TypeError("a source must be a string, or have a 'text'");
  return sources;
}

/**
 * Copies a text into the request's memory, and returns its address and length.
 * @param {Core} core
 * @param {string | undefined} text
 * @returns {[number, number]}
 */
function store(core, text) {
  if (text === undefined) return [0, 0];
  text = `${text}`;
  const room = 3 * text.length; // in UTF-8, no unit of a string takes more
  const address = core._reserve(room + 1);
  const { written } = encoder.encodeInto(text, core.HEAPU8.subarray(address, address + room));
  core.HEAPU8[address + written] = 0;
  return [address, written];
}

/**
 * @param {Core} core
 * @param {number} address
 */
function readText(core, address) {
  return decoder.decode(core.HEAPU8.subarray(address, core.HEAPU8.indexOf(0, address)));
}

/**
 * No exception may unwind the compiler, so one from the callback fails the #include.
 * @param {Core} core
 * @param {Options["include"]} include
 * @param {[number, number, number]} question
 */
function answerInclude(core, include, [requested, includer, angled]) {
  const path = readText(core, requested);
  try {
    const answer = include?.(path, readText(core, includer), Boolean(angled));
    if (answer === null || answer === undefined) return;
    const file = typeof answer === "string" ? { path, text: answer } : answer;
    if (typeof file.text !== "string") throw new TypeError("the callback must return the text itself, and no promise");
    core._answer_include(store(core, file.path)[0], ...store(core, file.text), 0);
  } catch (error) {
    core._answer_include(0, 0, 0, store(core, error instanceof Error ? error.message : String(error))[0]);
  }
}

/**
 * @param {Core} core
 * @param {import("./index.js").Source[]} sources
 * @param {Options} options
 * @param {Fields} fields
 */
function runRequest(core, sources, options, fields) {
  core._start_request();
  for (const [name, value] of Object.entries(fields)) {
    core._set_option(store(core, name)[0], Number(value), typeof value === "string" ? store(core, value)[0] : 0);
  }
  for (const { path = options.path ?? "<source>", text, stage } of sources) {
    core._add_input(store(core, path)[0], ...store(core, text), store(core, stage)[0]);
  }
  core.include = (...question) => answerInclude(core, options.include, question);
  const result = JSON.parse(readText(core, core._run_request()));
  result.modules = result.modules.map((/** @type {{stage: string, address: number, count: number}} */ module) => ({
    stage: module.stage,
    words: new Uint32Array(core.HEAPU8.buffer, module.address, module.count).slice(),
  }));
  return { ...result, words: result.modules[0]?.words };
}

/**
 * The same callback, but each question reaches the user's only once.
 * @param {Options["include"]} include
 * @returns {Options["include"]}
 */
function rememberAnswers(include) {
  const answers = new Map();
  return (...question) => {
    const key = JSON.stringify(question);
    if (!answers.has(key)) answers.set(key, include?.(...question));
    return answers.get(key);
  };
}

/**
 * JavaScript cannot tell 1.0 from 1, but in GLSL `GAIN / 2` can. A whole number is defined as an integer, so this tries
 * each as a float, and throws if the shader also compiles that way, to a different module.
 * @param {Input} input
 * @param {Options} options
 * @param {(input: Input, options: Options) => import("./index.js").Compiled} compile
 */
function refuseAmbiguousNumbers(input, { defines = {}, include, ...options }, compile) {
  const whole = Object.keys(defines).filter((name) => typeof defines[name] === "number" && /^-?\d+$/.test(`${defines[name]}`));
  if (!whole.length) return;
  // A loop's bound, as in `i < N - 1;`, means the same either way but compiles differently, so it stays an integer.
  const fixBounds = (/** @type {string} */ text) => text.replace(/[^<>][<>][^<>;/()\n]*;/g, (bound) =>
    bound.replace(/\w+/g, (word) => (whole.includes(word) ? ` ${defines[word]}` : word)));
  const sources = sourcesOf(input).map((source) => ({ ...source, text: fixBounds(source.text) }));
  const moduleWith = (/** @type {string[]} */ floats) => compile(sources, {
    ...options,
    debug: "none",
    warningsAreErrors: false,
    defines: { ...defines, ...Object.fromEntries(floats.map((name) => [name, `${defines[name]}.0`])) },
    include(...question) {
      const file = include?.(...question);
      return typeof file === "string" ? fixBounds(file) : file && { ...file, text: fixBounds(file.text) };
    },
  }).modules.map((module) => module.words).join();

  const withIntegers = moduleWith([]);
  if (!withIntegers) return;
  // Together too: GLSL ES accepts `A / B` only if both are floats or neither is.
  for (const floats of [...whole.map((name) => [name]), ...(whole.length > 1 ? [whole] : [])]) {
    const withFloats = moduleWith(floats), [name] = floats, number = defines[name];
    if (!withFloats || withFloats === withIntegers) continue;
    throw new TypeError(`the shader differs if '${name}' is a float: define it as the string "${number}.0" for that, or "${number}"`);
  }
}

/** @param {URL | string | BufferSource | WebAssembly.Module} wasm */
async function compileWasm(wasm) {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (wasm instanceof URL && wasm.protocol === "file:") {
    const { readFile } = await import(/* webpackIgnore: true */ /* @vite-ignore */ "node:fs/promises");
    return WebAssembly.compile(new Uint8Array(await readFile(wasm)));
  }
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot fetch ${wasm}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

// As a URL, the default is ./core.wasm. Vite's dev server copies this module away from that file, and then reads the same
// text as a path in the package, which package.json exports.
/** @type {import("./index.js").load} */
export async function load(wasm = new URL("glslcc/../core.wasm", import.meta.url)) {
  const module = await compileWasm(wasm);
  /** @type {Core} */
  const core = await new Promise((resolve, reject) => {
    instantiate({
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(module, imports).then(receive, reject);
        return {};
      },
    }).then(resolve, reject);
  });

  const plainOptions = JSON.parse(readText(core, core._list_options()));
  /** @type {string | undefined} */
  let obstacle;
  /**
   * @param {Input} input
   * @param {Options} options
   * @param {Fields} mode
   */
  const run = (input, options, mode) => {
    const sources = sourcesOf(input), fields = fieldsOf(options, mode, plainOptions);
    if (obstacle) throw new Error(obstacle);
    obstacle = "this compiler is in the middle of a compile, or was stopped there: load another";
    const result = runRequest(core, sources, options, fields);
    obstacle = undefined;
    return result;
  };
  /** @param {Fields} mode */
  const method = (mode) => (/** @type {Input} */ input, /** @type {Options} */ given = {}) => {
    const options = { ...given, include: typeof given.include === "function" ? rememberAnswers(given.include) : given.include };
    const result = run(input, options, mode);
    if (result.succeeded && !mode.syntax_only) refuseAmbiguousNumbers(input, options, (...trial) => run(...trial, {}));
    return result;
  };
  return {
    compile: method({}),
    reflect: method({ reflect: true }),
    check: method({ syntax_only: true }),
    preprocess: method({ preprocess_only: true }),
  };
}
