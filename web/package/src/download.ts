// Gets the bytes at an address, in Node.js, in a page or in a worker.

type Address = string | URL;

interface NodeFiles {
  readFileSync(path: Address): BufferSource;
  promises: { readFile(path: Address): Promise<BufferSource> };
}

export const isNode = () => Boolean((globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node);
let files: NodeFiles | undefined;

/** It must be awaited once before the functions below. */
export async function prepareDownloads(): Promise<void> {
  // The name is a variable so that no bundler looks for the module.
  const name = "node:fs";
  if (isNode() && !("location" in globalThis)) files ??= (await import(/* @vite-ignore */ /* webpackIgnore: true */ name)) as NodeFiles;
}

function pathOf(address: Address): Address | undefined {
  if (String(address).startsWith("file:")) return new URL(address);
  return /^[a-z]{2,}:/.test(String(address)) ? undefined : address;
}

export async function download(address: Address): Promise<BufferSource> {
  const path = pathOf(address);
  if (files && path) return files.promises.readFile(path);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** The same, while the thread waits. */
export function downloadNow(address: Address): BufferSource {
  const path = pathOf(address);
  if (files && path) return files.readFileSync(path);
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  // A page may wait only for text. In this encoding, the low byte of each character is the file's.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status >= 400) throw new Error(`the server answered ${request.status}`);
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}
