export type Stage =
  | "vert" | "tesc" | "tese" | "geom" | "frag" | "comp" | "task" | "mesh"
  | "rgen" | "rint" | "rahit" | "rchit" | "rmiss" | "rcall";

export interface Source {
  text: string;
  /** Names it in messages. Its suffix gives the stage, unless that is stated. */
  path?: string;
  stage?: Stage;
}

/** One text, or the sources that are to be linked. */
export type Input = string | Source | Source[];

/** Give one file the same path each time, for `#pragma once`. */
export interface IncludedFile {
  path: string;
  text: string;
}

export interface Options {
  /** Of a source that has none of its own. */
  path?: string;
  stage?: Stage;
  /** The default is `vulkan1.0`. */
  target?: "vulkan1.0" | "vulkan1.1" | "vulkan1.2" | "vulkan1.3" | "vulkan1.4" | "opengl";
  /** The default is the highest that the target is sure to have. */
  spirv?: "1.0" | "1.1" | "1.2" | "1.3" | "1.4" | "1.5" | "1.6";
  /** Overrides `#version`: "450", "310es". */
  version?: string;
  /** For a source without `#version`. */
  defaultVersion?: string;
  entryPoint?: string;
  /**
   * A string is the macro's text: "1.0" is a float, and "1" or 1n an integer. A whole number such as 1.0 could be either, so it
   * throws a TypeError if the shader compiles both ways, to different modules.
   */
  defines?: Record<string, string | number | bigint>;
  /** Returns the file's text, or its path and text, or nothing if there is none. `angled` tells <name> from "name". */
  include?: (requested: string, includer: string, angled: boolean) => string | IncludedFile | null | undefined;
  optimize?: "none" | "speed" | "size";
  debug?: "none" | "lines" | "full";
  /** By default, names go when optimising without debug information. */
  stripNames?: boolean;
  preserveBindings?: boolean;
  autoMapLocations?: boolean;
  autoBindUniforms?: boolean;
  /** Loose uniforms and old versions, for Vulkan. */
  relaxed?: boolean;
  invertY?: boolean;
  /** Variables and outputs are zero until they are written. */
  zeroInit?: boolean;
  pedantic?: boolean;
  /** What would follow each -W, with spaces between: "all no-unused-variable". */
  warnings?: string;
  suppressWarnings?: boolean;
  warningsAreErrors?: boolean;
}

export interface CheckOptions extends Omit<Options, "target"> {
  /** `driver` checks any version by the rules of OpenGL and WebGL. */
  target?: Options["target"] | "driver";
}

/** Lines and columns count from 1, and columns count bytes of UTF-8. */
export interface Note {
  severity: "error" | "warning" | "note";
  message: string;
  label?: string;
  file?: string;
  line?: number;
  column?: number;
  end_line?: number;
  end_column?: number;
}

export interface Diagnostic extends Note {
  /** Of a warning that `warnings` turned on. */
  name?: string;
  notes: Note[];
}

export interface Report {
  succeeded: boolean;
  diagnostics: Diagnostic[];
  /** The diagnostics as text. */
  log: string;
  /** The path of each included file. */
  dependencies: string[];
}

export interface Module {
  stage: Stage;
  words: Uint32Array;
}

export interface Compiled extends Report {
  /** One for each stage, or none on failure. */
  modules: Module[];
  /** Those of the first module. */
  words?: Uint32Array;
}

export interface Variable {
  name: string;
  type: string;
  members?: Variable[];
  /** Such as `set`, `binding`, `location`, `offset` and `size`, where they apply. */
  [fact: string]: unknown;
}

/** The JSON of `glslcc --reflect`. That of several stages has only the first two lists, and `stages`. */
export interface Reflection {
  descriptors: Variable[];
  push_constants: Variable[];
  stages?: Reflection[];
  stage?: Stage;
  entry_point?: string;
  workgroup_size?: [number, number, number];
  inputs?: Variable[];
  outputs?: Variable[];
  specialization_constants?: Variable[];
  capabilities?: string[];
  extensions?: string[];
  [fact: string]: unknown;
}

/** A fault of the shader is a result. A wrong option throws a TypeError. */
export interface Compiler {
  compile(input: Input, options?: Options): Compiled;
  /** Compiles, and also describes the interface. */
  reflect(input: Input, options?: Options): Compiled & { reflection?: Reflection };
  /** Finds the errors, even of a source without `main`. */
  check(input: Input, options?: CheckOptions): Report;
  preprocess(input: string | Source, options?: Options): Report & { text?: string };
}

/** `wasm` is core.wasm or its address, if it is not beside this module. */
export function load(wasm?: URL | string | BufferSource | WebAssembly.Module): Promise<Compiler>;
