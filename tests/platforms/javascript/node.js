import { readFileSync } from "node:fs";
import { load } from "glslcc";
import { testInterface } from "./interface.js";

testInterface(await load());
testInterface(await load(readFileSync("node_modules/glslcc/core.wasm")));
