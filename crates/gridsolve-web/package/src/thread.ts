// A worker, and the means of stopping its job, in a browser and in Node.

import keeper from "../../generated/keeper.txt";
import type { Job, Reply, Start } from "./messages.ts";
import { addressOf } from "./signal.ts";
import { module } from "./wasm.ts";

export interface Listener {
  hear(reply: Exclude<Reply, { signal: string }>): void;
  fail(cause: string | undefined): void;
}

export interface Thread {
  post(request: unknown): void;
  /** Asks the job to end. */
  stop(): void;
  /** The job has ended. */
  rest(): void;
  end(): void;
}

interface NodeWorker {
  on<T>(event: string, listener: (value: T) => void): void;
  postMessage(message: unknown): void;
  ref(): void;
  unref(): void;
  removeAllListeners(event: string): void;
  terminate(): void;
}

type NodeThreads = { Worker: new (script: URL, options: object) => NodeWorker };

/** It is in a variable, and marked below, so that no bundler for browsers looks for it. */
const THREADS = ["node", "worker_threads"].join(":");
const isNode = (globalThis as { process?: { versions?: { node?: string } } }).process?.versions
  ?.node;

function dataAddress(script: string): string {
  return `data:text/javascript,${encodeURIComponent(script)}`;
}

class NodeThread implements Thread {
  /** It is awaited at each use, since no module may await at its top level. */
  readonly #worker: Promise<NodeWorker>;
  readonly #signal = new Int32Array(new SharedArrayBuffer(4));

  constructor(
    script: string,
    private readonly listener: Listener,
  ) {
    this.#worker = this.#start(script);
  }

  post(request: unknown): void {
    Atomics.store(this.#signal, 0, 0);
    this.#use((worker) => {
      worker.ref();
      worker.postMessage({ request, signal: this.#signal } satisfies Job<unknown>);
    });
  }

  stop(): void {
    Atomics.store(this.#signal, 0, 1);
  }

  rest(): void {
    this.#use((worker) => worker.unref());
  }

  end(): void {
    this.#use((worker) => {
      worker.removeAllListeners("message");
      worker.terminate();
    });
  }

  async #start(script: string): Promise<NodeWorker> {
    const { Worker }: NodeThreads = await import(
      /* @vite-ignore */ /* webpackIgnore: true */ THREADS
    );
    const opening = `globalThis.port = (await import("${THREADS}")).parentPort;`;
    const worker = new Worker(new URL(dataAddress(opening + script)), { execArgv: [] });
    worker.on("message", this.listener.hear);
    worker.on("error", ({ message }: Error) => this.listener.fail(message));
    worker.postMessage({ module } satisfies Start);
    return worker;
  }

  #use(work: (worker: NodeWorker) => void): void {
    this.#worker.then(work).catch(({ message }: Error) => this.listener.fail(message));
  }
}

/** A blob's address that is never revoked. */
let probe: string | undefined;

class BrowserThread implements Thread {
  readonly #worker: Worker;
  readonly #channel = new MessageChannel();
  /** The job watches this address, or else one from its keeper. Undefined once it is to stop. */
  #own: string | undefined;
  #keepers: string | undefined;

  constructor(script: string, listener: Listener) {
    this.#worker = new Worker(dataAddress(script));
    this.#worker.onerror = ({ message }: ErrorEvent): void => listener.fail(message);
    this.#worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("signal" in data) this.#learn(data.signal);
      else listener.hear(data);
    };
    probe ??= addressOf();
    const start: Start = { module, keeper: { script: keeper, probe } };
    this.#worker.postMessage(start, [this.#channel.port2]);
  }

  post(request: unknown): void {
    this.#own = addressOf();
    this.#worker.postMessage({ request, signal: this.#own } satisfies Job<unknown>);
  }

  stop(): void {
    if (this.#own) URL.revokeObjectURL(this.#own);
    if (this.#keepers) this.#channel.port1.postMessage(this.#keepers);
    this.#own = undefined;
    this.#keepers = undefined;
  }

  rest(): void {
    this.stop();
  }

  end(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #learn(signal: string): void {
    this.#keepers = signal;
    if (!this.#own) this.stop();
  }
}

export function startThread(script: string, listener: Listener): Thread {
  return isNode ? new NodeThread(script, listener) : new BrowserThread(script, listener);
}
