// What the bundler makes of files that are not code.

declare module "*.lzma" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "*.txt" {
  const text: string;
  export default text;
}

declare module "*.in" {
  const text: string;
  export default text;
}
