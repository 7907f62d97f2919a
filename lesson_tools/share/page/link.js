// Reads the files in a link. link.py wrote them, or else a stranger did.

const MOST_BYTES = 2e6;
const MOST_FILES = 500;

export const fromBase64 = (text) => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

async function unzipped(bytes) {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const parts = [];
  for (let size = 0, part; !(part = await reader.read()).done; parts.push(part.value)) {
    if ((size += part.value.length) > MOST_BYTES) throw new Error("too large");
  }
  return new Blob(parts).text();
}

// A list of [name, "text" | "base64", content]. It throws if the link is damaged.
export async function readLink(hash) {
  // A sentence's full stop or bracket often comes along with a link.
  const [, packed] = hash.match(/^#1\.([\w-]+)(?:[^\w-]|%[0-9A-F]{2})*$/);
  const files = JSON.parse(await unzipped(fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"))));
  const isFile = (file) => Array.isArray(file) && file.length === 3 && file.every((part) => typeof part === "string");
  if (files.length > MOST_FILES || !files.every(isFile) || files[0][0] !== "game.py") throw new Error("no game");
  return files;
}
