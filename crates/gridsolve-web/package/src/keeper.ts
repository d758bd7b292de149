// Makes and revokes addresses for a worker that is too busy to do so itself. See signal.ts.

import { addressOf } from "./signal.ts";

self.onmessage = ({ ports: [page] }: MessageEvent): void => {
  if (page) page.onmessage = ({ data }: MessageEvent<string>): void => URL.revokeObjectURL(data);
  self.onmessage = (): void => postMessage(addressOf());
};
