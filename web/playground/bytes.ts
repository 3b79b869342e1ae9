// Base64 and compression.

/** No scenario needs more, and a small link must not fill the memory. */
export const MOST_UNPACKED = 2 ** 26;

export function toBase64(bytes: Uint8Array): string {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 0x8000) binary += String.fromCharCode(...bytes.subarray(at, at + 0x8000));
  return btoa(binary);
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export async function gzip(content: Blob): Promise<Uint8Array> {
  return new Uint8Array(await new Response(content.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer());
}

export function gunzip(bytes: Uint8Array<ArrayBuffer>): Response {
  let total = 0;
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      if ((total += chunk.length) > MOST_UNPACKED) throw new Error("it is too large");
      stream.enqueue(chunk);
    },
  });
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded));
}
