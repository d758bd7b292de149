// Stands between the page and the worker that solves, to tell that one when to stop.
//
// A busy worker gets no messages, and a page on disk may share no memory with it. What it can see is
// whether a blob's address still answers. Only its own origin may ask, and a page on disk has none to
// hand down; a worker that is started from a `data:` address, as this one is, does.

import type { Start, ToKeeper } from "./protocol.ts";

let signal = "";

function start({ script, module }: Start): Worker {
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  worker.onmessage = ({ data }: MessageEvent): void => postMessage(data);
  worker.postMessage(module);
  return worker;
}

self.onmessage = ({ data }: MessageEvent<Start>): void => {
  const worker = start(data);
  self.onmessage = ({ data }: MessageEvent<ToKeeper>): void => {
    URL.revokeObjectURL(signal);
    if (data === "stop") return;
    signal = URL.createObjectURL(new Blob());
    worker.postMessage({ ...data, signal });
  };
};
