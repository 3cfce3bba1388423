// Prints the TextMate grammar. Its words come from the compiler's own definitions, so a new type or qualifier needs no change here.
//
//     node grammar.js KEYWORDS_FILE
import { readFileSync } from "node:fs";

/** Each keyword's KeywordKind, from lines such as "vec3 TYPE". @type {Record<string, string>} */
const kinds = Object.fromEntries(readFileSync(process.argv[2], "utf8").split("\n").map((line) => line.split(" ")));

/**
 * @param {string} scope
 * @param {string[]} wanted
 */
function keywords(scope, ...wanted) {
  return { name: `${scope}.glsl`, match: `\\b(?:${Object.keys(kinds).filter((word) => wanted.includes(kinds[word])).join("|")})\\b` };
}

/**
 * @param {string} scope
 * @param {RegExp} pattern
 */
function token(scope, pattern) {
  return { name: `${scope}.glsl`, match: pattern.source };
}

/**
 * What lies between two patterns. `captures` has the scopes of the groups of `begin`.
 * @param {string} scope
 * @param {RegExp} begin
 * @param {RegExp} end
 * @param {string[]} captures
 * @param {object[]} patterns
 */
function span(scope, begin, end, captures = [], patterns = []) {
  const beginCaptures = Object.fromEntries(captures.map((name, index) => [index + 1, { name: `${name}.glsl` }]));
  return { name: `${scope}.glsl`, begin: begin.source, end: end.source, beginCaptures, patterns };
}

const endOfLine = /(?<!\\)(?=\n)/;
const comments = { include: "#comments" }, code = { include: "#code" };

/**
 * @param {RegExp} begin Its first group is the directive's name with the '#', and any second one is a macro's name.
 * @param {object[]} patterns
 */
function directive(begin, ...patterns) {
  return span("meta.preprocessor", begin, endOfLine, ["keyword.control.directive", "entity.name.function.preprocessor"], [
    comments, ...patterns,
  ]);
}

const directives = [
  directive(/^\s*(#\s*include)\b/, token("string.quoted.other.include", /"[^"\n]*"?|<[^>\n]*>?/)),
  directive(/^\s*(#\s*version)\b/, token("constant.language", /\b(?:core|compatibility|es)\b/), code),
  directive(/^\s*(#\s*extension)\b/, token("constant.language", /\b(?:require|enable|warn|disable)\b/), token("entity.name.type", /\w+/)),
  directive(/^\s*(#\s*(?:define|undef|ifdef|ifndef))\s+(\w+)/, code),
  directive(/^\s*(#\s*error)\b/, token("string.unquoted", /[^/\s]+/)),
  directive(/^\s*(#\s*\w*)/, token("keyword.control.directive", /\bdefined\b/), code),
];

const words = [
  token("variable.other.property", /(?<=\.)[A-Za-z_]\w*\b(?!\s*\()/),
  span("meta.layout", /\b(layout)\s*\(/, /\)|(?=[;{])/, ["storage.modifier"], [
    token("entity.other.attribute-name", /(?<=[(,])\s*[A-Za-z_]\w*/), { include: "#parentheses" }, code,
  ]),
  span("meta.attribute", /\[\[/, /\]\]|(?=[;{])/, [], [token("entity.other.attribute-name", /\b[A-Za-z_]\w*/), code]),
  keywords("keyword.control", "BREAK", "CASE", "CONTINUE", "DEFAULT", "DO", "ELSE", "FOR", "IF", "RETURN", "SWITCH", "WHILE", "STATEMENT"),
  keywords("storage.type", "TYPE", "GENERIC_TYPE", "STRUCT", "UNSIGNED"),
  keywords("storage.modifier", "QUALIFIER", "QUALIFIER_WITH_ARGUMENTS", "PRECISION", "LAYOUT"),
  keywords("constant.language", "TRUE", "FALSE"),
  token("support.variable", /\bgl_\w+/),
  token("entity.name.function.preprocessor", /\b(?:GL_\w+|__(?:LINE|FILE|VERSION)__)\b/),
  token("entity.name.function", /\b[A-Za-z_]\w*(?=\s*\()/),
  token("variable.other", /\b[A-Za-z_]\w*/),
];

console.log(JSON.stringify({
  name: "GLSL",
  scopeName: "source.glsl",
  patterns: [...directives, code],
  repository: {
    comments: { patterns: [span("comment.block", /\/\*/, /\*\//), span("comment.line.double-slash", /\/\//, endOfLine)] },
    parentheses: span("meta.group", /\(/, /\)|(?=[;{])/, [], [{ include: "#parentheses" }, code]),
    code: {
      patterns: [
        comments,
        span("string.quoted.double", /"/, /"|(?=\n)/, [], [token("constant.character.escape", /\\./)]),
        token("constant.numeric", /(?:\b0[xX][\da-fA-F]+|(?:\b\d+\.?\d*|(?<![\w\])])\.\d+)(?:[eE][-+]?\d+)?)[A-Za-z]*/),
        ...words,
        token("keyword.operator", /[-+*/%<>=!&|^~?:]/),
      ],
    },
  },
}));
