// The build puts bytes in the page with gzip and base 85, which is 6% shorter than base 64. The digits are
// the characters from "(" on, with "~" for "<". The first four bytes hold the length.

const zero = "(".charCodeAt(0);

export function toBase85(bytes: Uint8Array): string {
  const words = new Uint32Array(1 + Math.ceil(bytes.length / 4));
  words[0] = bytes.length;
  new Uint8Array(words.buffer).set(bytes, 4);
  const digitsOf = (word: number) =>
    [4, 3, 2, 1, 0].map((place) => zero + (Math.floor(word / 85 ** place) % 85));
  return Array.from(words, (word) => String.fromCharCode(...digitsOf(word)))
    .join("")
    .replaceAll("<", "~");
}

export function unpack(id: "engine" | "declarations" | "notices"): Response {
  const text = document.getElementById(id)?.textContent?.replaceAll("~", "<") ?? "";
  const words = new Uint32Array(text.length / 5).map((_, at) => {
    let word = 0;
    for (let place = 0; place < 5; ++place) word = 85 * word + text.charCodeAt(5 * at + place) - zero;
    return word;
  });
  const bytes = new Uint8Array(words.buffer, 4, words[0]);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
