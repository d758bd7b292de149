// A text or a file that the user has given.

import { GridsolveError } from "../../../package/src/error.ts";
import type { Data } from "../solving/protocol.ts";

const MOST_BYTES = 256 << 20;
const HEAD_BYTES = 1 << 16;
/** A longer text would make the text box slow, so it is kept as a file. */
export const MOST_SHOWN = 1 << 20;

export type Content = string | File;

function refusal(message: string): GridsolveError {
  return new GridsolveError({ parts: [message] });
}

/** In WebKit a worker of a page on disk cannot read a file, so the page does. */
export async function dataOf(content: Content): Promise<Data> {
  if (typeof content === "string") return content;
  if (content.size > MOST_BYTES) {
    throw refusal("the page takes up to 256 MiB; the gridsolve command takes larger files");
  }
  return await content.arrayBuffer().catch(({ message }: Error) => {
    throw refusal(`the file could not be read: ${message}`);
  });
}

/** Unlike `Blob.text`, this follows a byte-order mark. A file that cannot be read has no text. */
function decoded(file: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => {
    reader.onloadend = () => resolve(String(reader.result ?? ""));
  });
}

/** Enough of its start to tell what kind of input it is. */
export async function headOf(content: Content): Promise<string> {
  const head = content.slice(0, HEAD_BYTES);
  return typeof head === "string" ? head : await decoded(head);
}

/** Undefined for a file that the text box cannot hold as it is. */
export async function textOf(content: Content): Promise<string | undefined> {
  if (typeof content === "string") return content;
  if (content.size > MOST_SHOWN) return undefined;
  const text = await decoded(content);
  return text.includes("\0") || text.includes("\ufffd") ? undefined : text;
}
