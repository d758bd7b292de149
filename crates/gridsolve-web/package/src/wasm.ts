// Importing this starts the WebAssembly on the present thread.

import { XzReadableStream } from "xz-decompress";
import init from "../../generated/kit.js";
import compressed from "../../generated/kit.wasm.xz";

const unpacked = new XzReadableStream(new Blob([compressed]).stream());

/** A worker of another origin cannot be sent a compiled module, so it is sent these bytes. */
export const module: ArrayBuffer = await new Response(unpacked).arrayBuffer();

await init({ module_or_path: module });
