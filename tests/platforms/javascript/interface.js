// What the package promises, for Node.js and the browser alike.

function expect(actual, expected) {
  if (JSON.stringify(actual) !== JSON.stringify(expected)) {
    throw new Error(`${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
  }
}

function expectRefusal(action, text) {
  try {
    action();
  } catch (error) {
    return expect([error instanceof TypeError, error.message.includes(text)], [true, true]);
  }
  throw new Error(`nothing said: ${text}`);
}

export const shader = `#version 450
layout(binding = 3) uniform sampler2D image;
layout(location = 0) in vec2 at;
layout(location = 0) out vec4 colour;
void main() { colour = texture(image, at) * sin(0.5); } // größe`;

function testWholeNumbers(glslcc) {
  const source = (statement, version = "450") =>
    `#version ${version}\n#include "a.h"\nlayout(location = 0) out highp float o; void main() { ${statement}; }`;
  let includes = 0;
  const options = (defines) => ({ stage: "frag", defines, include: () => (includes++, "") });
  const words = (statement, defines) => glslcc.compile(source(statement), options(defines)).words.join();

  expectRefusal(() => words("o = GAIN / 2", { GAIN: 1.0, OTHER: 3 }), `'GAIN' is a float`);
  expect(includes, 1);
  expectRefusal(() => words("o = 0; for (int i = 0; i < N; i++) o += i / N", { N: 4 }), `"4.0"`);
  expectRefusal(() => glslcc.preprocess(source("o = GAIN / 2"), options({ GAIN: -1 })), `the string "-1.0"`);
  expectRefusal(() => glslcc.compile(source("o = float(A / B)", "310 es"), options({ A: 1, B: 2 })), "'A' is a float");
  expect(words("o = GAIN / 2", { GAIN: "1.0" }), words("o = 0.5"));
  expect(words("o = GAIN / 2", { GAIN: 1n }), words("o = 0.0"));
  expect(words("o = GAIN / 2", { GAIN: 0.5 }), words("o = 0.25"));

  // Only an integer compiles, or both mean the same.
  const settled = ["float a[N]; o = a.length()", "\n#if N\no = 1\n#endif\n", "o = gl_FragCoord.x * N",
    "o = 0; for (int i = 0; i < N - 1; i++) o += sin(gl_FragCoord.x * i) / N"];
  for (const statement of settled) expect(words(statement, { N: 4 }), words(statement, { N: "4" }));
}

export function testInterface(glslcc) {
  testWholeNumbers(glslcc);
  const first = glslcc.compile(shader, { stage: "frag" });
  expect([first.succeeded, first.log, first.words[0]], [true, "", 0x07230203]);
  expect(glslcc.compile(shader, { path: "a.frag", target: "vulkan1.3" }).words[1], 0x10600);
  expect(first.words[1], 0x10000);
  expect(glslcc.reflect({ text: shader, path: "a.frag" }).reflection.descriptors[0].binding, 3);

  const wrong = glslcc.compile("#version 450\nvoid main() { x = 1; }", { path: "é.vert" });
  const [{ severity, file, line, column }] = wrong.diagnostics;
  expect([wrong.succeeded, wrong.words, severity, file, line, column], [false, undefined, "error", "é.vert", 2, 15]);

  const webgl = "precision mediump float; void main() { gl_FragColor = vec4(1); }";
  expect(glslcc.check(webgl, { stage: "frag", target: "driver" }).log, "");
  expect(glslcc.check(webgl, { stage: "frag" }).succeeded, false);
  expect(glslcc.check("#version 450\nint one() { return 1; }", { stage: "comp" }).succeeded, true);
  expect(glslcc.preprocess("#version 450\nN", { stage: "comp", defines: { N: 42 } }).text.includes("42"), true);

  const vertex = { stage: "vert", text: "#version 450\nlayout(location = 0) out vec2 at; void main() { at = vec2(0); }" };
  expect(glslcc.compile([vertex, { stage: "frag", text: shader }]).modules.map((module) => module.stage), ["vert", "frag"]);

  const asked = [];
  const withInclude = (include) => glslcc.compile('#version 450\n#include "a.h"\nvoid main() {}', { path: "x.comp", include });
  const found = withInclude((...question) => (asked.push(question) === 1 ? { path: "lib/a.h", text: "#include <b.h>" } : ""));
  expect([found.succeeded, found.dependencies], [true, ["lib/a.h", "b.h"]]);
  expect(asked, [["a.h", "x.comp", false], ["b.h", "lib/a.h", true]]);
  expect(withInclude(() => undefined).log.includes("cannot find"), true);
  expect(withInclude(async () => "").log.includes("no promise"), true);
  expect(withInclude(() => glslcc.compile(shader)).log.includes("load another"), true);

  expectRefusal(() => glslcc.compile(shader, { optimise: "speed" }), "unknown option 'optimise'");
  expectRefusal(() => glslcc.compile(shader, { target: "driver" }), "must be one of");
  expectRefusal(() => glslcc.compile(shader, { pedantic: "no" }), "must be a boolean");
  expectRefusal(() => glslcc.compile(new Uint8Array(4)), "must be a string");

  // A hard limit jumps out of deep recursion, and a large source makes the memory grow.
  const nested = (depth) => `#version 450\nvoid main() { int a = 1; a = ${"-(".repeat(depth)}a${")".repeat(depth)}; }`;
  expect(glslcc.compile(nested(200), { stage: "comp" }).log, "");
  expect(glslcc.compile(nested(100000), { stage: "comp" }).log.includes("limit"), true);
  expect(glslcc.compile(`${shader}\n${"// padding\n".repeat(1000000)}`, { stage: "frag" }).words, first.words);
  return first.words;
}
