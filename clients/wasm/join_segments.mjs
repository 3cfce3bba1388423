// Rewrites a WebAssembly module so that all its data is one segment:
//
//     node join_segments.mjs core.wasm
//
// Emscripten's optimizer cuts the data at every run of zeros, which splits the compiler's tables into thousands of
// segments. That makes the file smaller but the download larger: zeros compress to almost nothing, and the address of
// each segment does not. The format is in chapter 5 of the WebAssembly Core Specification.
import { readFileSync, writeFileSync } from "node:fs";

const HEADER_SIZE = 8, DATA_SECTION = 11, DATA_COUNT_SECTION = 12, ACTIVE_SEGMENT = 0, I32_CONST = 0x41, END = 0x0b;

class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.rest = bytes;
  }

  /** @param {number} count */
  bytes(count) {
    const taken = this.rest.subarray(0, count);
    this.rest = this.rest.subarray(count);
    return taken;
  }

  /** A number in LEB128 that is not negative. */
  number() {
    return this.bytes(this.rest.findIndex((byte) => byte < 0x80) + 1).reduceRight((high, byte) => high * 0x80 + (byte & 0x7f), 0);
  }

  /** @param {number} byte */
  expect(byte) {
    if (this.bytes(1)[0] !== byte) throw new Error("a data segment does not have a constant address");
  }
}

/**
 * LEB128, in a form that reads the same as signed and as unsigned.
 * @param {number} value
 * @returns {number[]}
 */
function encode(value) {
  return value < 0x40 ? [value] : [(value & 0x7f) | 0x80, ...encode(value >> 7)];
}

/** @param {Reader} section */
function joinSegments(section) {
  const segments = Array.from({ length: section.number() }, () => {
    section.expect(ACTIVE_SEGMENT);
    section.expect(I32_CONST);
    const address = section.number();
    section.expect(END);
    return { address, bytes: section.bytes(section.number()) };
  });
  const start = Math.min(...segments.map(({ address }) => address));
  const data = Buffer.alloc(Math.max(...segments.map(({ address, bytes }) => address + bytes.length)) - start);
  for (const { address, bytes } of segments) data.set(bytes, address - start);
  return Buffer.concat([Buffer.from([1, ACTIVE_SEGMENT, I32_CONST, ...encode(start), END, ...encode(data.length)]), data]);
}

const path = process.argv[2], input = new Reader(readFileSync(path));
const output = [input.bytes(HEADER_SIZE)];
while (input.rest.length) {
  const id = input.number();
  let contents = input.bytes(input.number());
  if (id === DATA_SECTION) contents = joinSegments(new Reader(contents));
  if (id === DATA_COUNT_SECTION) contents = Buffer.from([1]);
  output.push(Buffer.from([id, ...encode(contents.length)]), contents);
}
writeFileSync(path, Buffer.concat(output));
