import type { Progress, Request } from "./types";

export type ToWorker =
  | { kind: "start"; module: WebAssembly.Module }
  | { kind: "ask"; request: Request; rank: number; ranks: number }
  | { kind: "letter"; from: number; bytes: Uint8Array };

export type FromWorker =
  | { kind: "progress"; progress: Progress }
  | { kind: "print"; line: string }
  | { kind: "letter"; to: number; bytes: Uint8Array }
  | { kind: "done"; result: unknown }
  | { kind: "crash"; message: string };
