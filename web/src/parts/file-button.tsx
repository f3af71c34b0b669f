// Brings in the user's files. A browser can't tell encodings apart, so one that is not UTF-8 waits for the user.

import { useRef, useState } from "preact/hooks";
import type { Content } from "../engine/types";
import { Dialog } from "./dialog";
import { Select } from "./fields";

const largestFile = 50_000_000;

const encodings = [
  ["", "Choose one"],
  ["windows-1252", "Western European (Windows-1252)"],
  ["utf-16le", "Unicode (UTF-16)"],
  ["utf-16be", "Unicode (UTF-16, big-endian)"],
  ["macintosh", "Western European (Mac)"],
  ["windows-1250", "Central European (Windows-1250)"],
  ["windows-1251", "Cyrillic (Windows-1251)"],
  ["windows-1253", "Greek (Windows-1253)"],
  ["windows-1254", "Turkish (Windows-1254)"],
  ["windows-1255", "Hebrew (Windows-1255)"],
  ["windows-1256", "Arabic (Windows-1256)"],
  ["windows-1257", "Baltic (Windows-1257)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["gb18030", "Simplified Chinese (GB 18030)"],
  ["big5", "Traditional Chinese (Big5)"],
  ["euc-kr", "Korean (EUC-KR)"],
] as const;

function decoded(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return text.includes("\0") ? undefined : text;
  } catch {
    return undefined;
  }
}

/** The lines that show whether an encoding is right. */
function preview(text: string): string {
  const lines = text.slice(0, 1_000_000).split(/[\r\n]+/);
  const telling = lines.filter((line) => /\P{ASCII}/u.test(line));
  return (telling.length > 0 ? telling : lines).slice(0, 6).join("\n").slice(0, 1000);
}

interface Waiting {
  name: string;
  bytes?: Uint8Array;
}

function EncodingDialog({ file, onDone }: { file: Waiting; onDone(text?: string): void }) {
  const [encoding, setEncoding] = useState("");
  const text = file.bytes && encoding ? decoded(file.bytes, encoding) : undefined;
  if (!file.bytes) {
    return (
      <Dialog title="That file is too large" onClose={() => onDone()}>
        <p>
          {file.name} is over {largestFile / 1e6} MB. Keep only the rows that you need, or use popsim's
          command line.
        </p>
      </Dialog>
    );
  }
  return (
    <Dialog title="Which encoding?" onClose={() => onDone()}>
      <p>
        {file.name} is not UTF-8 text. Pick the encoding in which its letters look right, or save it again as
        “CSV UTF-8”.
      </p>
      <Select label="Encoding" value={encoding} choices={[...encodings]} onChange={setEncoding} />
      {encoding && <pre>{text === undefined ? "The file is no text in that encoding." : preview(text)}</pre>}
      <button type="button" class="primary" disabled={text === undefined} onClick={() => onDone(text)}>
        Use this encoding
      </button>
    </Dialog>
  );
}

interface Props {
  label: string;
  accept?: string;
  multiple?: boolean;
  onFile(name: string, content: Content): void;
}

export function FileButton({ label, accept, multiple, onFile }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const [[first, ...later], setWaiting] = useState<Waiting[]>([]);

  async function take(picker: HTMLInputElement) {
    const files = [...(picker.files ?? [])];
    picker.value = ""; // The same file may be picked again.
    for (const file of files) {
      const bytes = file.size > largestFile ? undefined : new Uint8Array(await file.arrayBuffer());
      const content = bytes && (file.name.endsWith(".gz") ? [...bytes] : decoded(bytes, "utf-8"));
      if (content === undefined) setWaiting((old) => [...old, { name: file.name, bytes }]);
      else onFile(file.name, content);
    }
  }

  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={multiple}
        onChange={(event) => take(event.currentTarget)}
      />
      {first && (
        <EncodingDialog
          key={first.name}
          file={first}
          onDone={(text) => {
            setWaiting(later);
            if (text !== undefined) onFile(first.name, text);
          }}
        />
      )}
    </>
  );
}
