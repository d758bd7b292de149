// The package's own types are its source, which does not pass this project's stricter checks.

export function decompress(data: Uint8Array): Uint8Array;
