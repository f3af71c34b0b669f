// Hands requests to workers. Several share one request as the ranks of a cluster, where the browser allows.

import { unpack } from "../packed";
import type { FromWorker, ToWorker } from "./messages";
import type { Answer, Declarations, Fault, Progress, Request } from "./types";
import EngineWorker from "./worker?worker&inline";

/** A refusal or a failure. */
export class EngineError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export const faultOf = (error: unknown): Fault =>
  error instanceof EngineError
    ? error.fault
    : { message: error instanceof Error ? error.message : String(error) };

export interface Listeners {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  onPrint?(line: string): void;
}

// A rank must wait for the others inside the C++, which takes WebAssembly.Suspending.
const mostRanks = globalThis.WebAssembly?.Suspending ? Math.min(navigator.hardwareConcurrency || 1, 8) : 1;

let compiled: Promise<WebAssembly.Module> | undefined;
const idle: Worker[] = [];
const tell = (worker: Worker | undefined, message: ToWorker) => worker?.postMessage(message);

function hire(module: WebAssembly.Module): Worker {
  const rested = idle.pop();
  if (rested) return rested;
  const worker = new EngineWorker();
  tell(worker, { kind: "start", module });
  return worker;
}

const crash = (cause: string) =>
  new EngineError({
    message: `The simulator stopped, perhaps for lack of memory. Try fewer games or variants. (${cause})`,
  });

/** Gives each rank its message, and returns the first rank's result. */
async function work(messages: ToWorker[], { signal, onProgress, onPrint }: Listeners): Promise<unknown> {
  compiled ??= unpack("engine").arrayBuffer().then(WebAssembly.compile);
  const module = await compiled;
  signal?.throwIfAborted();
  const workers = messages.map(() => hire(module));
  const serve = (worker: Worker, rank: number) =>
    new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = (event) => reject(crash(event.message));
      worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if (data.kind === "letter") tell(workers[data.to], { kind: "letter", from: rank, bytes: data.bytes });
        else if (data.kind === "crash") reject(crash(data.message));
        else if (data.kind === "print") onPrint?.(data.line);
        else if (data.kind === "progress") onProgress?.(data.progress);
        else {
          const { error } = data.result as { error?: Fault };
          if (error) reject(new EngineError(error));
          else resolve(data.result);
        }
      };
      worker.postMessage(messages[rank]);
    });
  try {
    const [result] = await Promise.all(workers.map(serve));
    idle.push(...workers);
    return result;
  } catch (error) {
    // Any of them may be busy, or waiting for a rank that has failed.
    for (const worker of workers) worker.terminate();
    throw error;
  }
}

let declared: Promise<Declarations> | undefined;

export function declarations(): Promise<Declarations> {
  declared ??= work([{ kind: "declare" }], {}) as Promise<Declarations>;
  return declared;
}

/** Throws EngineError, or the signal's reason. */
export async function ask(request: Request, listeners: Listeners = {}): Promise<Answer> {
  const command = (await declarations()).commands.find(({ name }) => name === request.command);
  const ranks = command?.spreads ? mostRanks : 1;
  const messages = Array.from(
    { length: ranks },
    (_, rank): ToWorker => ({ kind: "ask", request, rank, ranks }),
  );
  return (await work(messages, listeners)) as Answer;
}
