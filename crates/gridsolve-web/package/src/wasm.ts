// Importing this starts the WebAssembly on the present thread. Nothing is awaited, since `require`
// and older bundlers refuse a module that awaits at its top level.

import { decompress } from "lzma1";
import { initSync } from "../../generated/kit.js";
import compressed from "../../generated/kit.wasm.lzma";
import "../../generated/notice.ts";

/** A worker of another origin cannot be sent a compiled module, so it is sent these bytes. */
export const module: ArrayBuffer = new Uint8Array(decompress(compressed)).buffer;

initSync({ module });
