// The module that Emscripten makes of exports.c. Pointers are numbers.

export interface Core {
  HEAPU8: Uint8Array;
  include(requested: number, includer: number, angled: number): void;
  _start_request(): void;
  _reserve(size: number): number;
  _list_options(): number;
  _set_option(name: number, value: number, text: number): void;
  _add_input(path: number, text: number, length: number, stage: number): void;
  _answer_include(path: number, text: number, length: number, failure: number): void;
  _run_request(): number;
}

export default function instantiate(settings: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object;
}): Promise<Core>;
