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

/** Fails in a browser that can't run the engine. */
export const started = (async () => {
  const [module, declared] = await Promise.all([
    unpack("engine").arrayBuffer().then(WebAssembly.compile),
    unpack("declarations").json() as Promise<Declarations>,
  ]);
  return { module, declared };
})();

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

/** Throws EngineError, or the signal's reason. */
export async function ask(request: Request, listeners: Listeners = {}, maySpread = true): Promise<Answer> {
  const { signal, onProgress, onPrint } = listeners;
  const { module, declared } = await started;
  signal?.throwIfAborted();
  const command = declared.commands.find(({ name }) => name === request.command);
  const ranks = maySpread && command?.spreads ? mostRanks : 1;
  const workers = Array.from({ length: ranks }, () => hire(module));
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
      tell(worker, { kind: "ask", request, rank, ranks });
    });
  try {
    const [result] = await Promise.all(workers.map(serve));
    idle.push(...workers);
    return result as Answer;
  } catch (error) {
    // Any of them may be busy, or waiting for a rank that has failed.
    for (const worker of workers) worker.terminate();
    throw error;
  }
}
