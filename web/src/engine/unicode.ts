// What web/engine/unicode_data.cpp asks of the browser. JavaScript has neither table, so both are near ICU's.

/** NFKC_Casefold. */
export function foldCase(bytes: Uint8Array): Uint8Array {
  const folded = new TextDecoder()
    .decode(bytes)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^ı]/gu, (letter) => letter.toUpperCase().toLowerCase())
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  return new TextEncoder().encode(folded.normalize("NFKC"));
}

const wide = /[\u1100-\u115F\u2E80-\uA4CF\uAC00-\uD7A3\uF900-\uFAFF\uFF01-\uFF60\p{Emoji_Presentation}]/u;

export function widthOf(character: string): number {
  if (/[\p{Mn}\p{Cf}]/u.test(character)) return 0;
  return wide.test(character) ? 2 : 1;
}
