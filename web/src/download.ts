import { strToU8, zip } from "fflate";
import type { Content, Files } from "./engine/types";

const bytesOf = (content: Content | Uint8Array) =>
  new Uint8Array(typeof content === "string" ? strToU8(content) : content);

export function download(name: string, content: Content | Uint8Array) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytesOf(content)], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function downloadZip(name: string, files: Files) {
  const entries = Object.entries(files).map(([path, content]) => [path, bytesOf(content)]);
  zip(Object.fromEntries(entries), (error, archive) => {
    if (error) alert(`${name} could not be made: ${error.message}`);
    else download(name, archive);
  });
}
