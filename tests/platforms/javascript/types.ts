import { load, type Diagnostic } from "glslcc";

const glslcc = await load();
const result = glslcc.reflect("", { stage: "frag", optimize: "size", include: (name) => ({ path: name, text: "" }) });
export const words: Uint32Array | undefined = result.words;
export const messages: Diagnostic[] = glslcc.check([{ text: "" }], { target: "driver" }).diagnostics;
// @ts-expect-error: no module comes of that target
glslcc.compile("", { target: "driver" });
// @ts-expect-error: no such stage
glslcc.compile("", { stage: "pixel" });
