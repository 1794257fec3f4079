// A file's text. The browser has decoders for gzip and for text, so the module carries none.

const LARGEST_FILE = 128 << 20;

/**
 * Reads a file, gzipped or not. It is UTF-8, or UTF-16 if a byte order mark says so.
 * @param {Blob} file
 * @returns {Promise<string>}
 */
export async function textOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const contents = first === 0x1f && second === 0x8b ? await unpack(file) : file;
  if (contents.size > LARGEST_FILE) {
    throw new Error(`the file is over the limit of ${LARGEST_FILE >> 20} MiB`);
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(contents);
  });
}

/**
 * Stops once the contents are over the limit.
 * @param {Blob} file
 */
async function unpack(file) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  for (let size = 0; size <= LARGEST_FILE; ) {
    const { value } = await reader.read().catch((error) => {
      throw new Error(`the gzip data cannot be unpacked: ${error.message}`);
    });
    if (!value) break;
    parts.push(value);
    size += value.length;
  }
  return new Blob(parts);
}
