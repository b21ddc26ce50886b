// Text, deflated and in base64url, for the fragment of a link.

export const MOST_BYTES = 20 * 2 ** 20;

export async function pack(text: string) {
  const deflated = new Response(text).body?.pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws a RangeError as soon as the text passes the limit, and another error if it is damaged. */
export async function unpack(packed: string) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
    c.charCodeAt(0),
  );
  // A chunk is inflated whole, and may grow a thousandfold, so the chunks are small.
  const chunks = new ReadableStream<BufferSource>({
    start(stream) {
      for (let at = 0; at < bytes.length; at += 4096) stream.enqueue(bytes.subarray(at, at + 4096));
      stream.close();
    },
  });
  const reader = chunks
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    if (text.length > MOST_BYTES) throw new RangeError();
  }
  return text;
}
