// Runs the C++ of web/engine, off the page's thread.

import createEngine, { type Engine } from "popsim-engine";
import type { FromWorker, ToWorker } from "./messages";
import { foldCase, widthOf } from "./unicode";

const post = (message: FromWorker) => postMessage(message);

/** The letters of one other rank, in order. */
class Mailbox {
  private letters: Uint8Array[] = [];
  private wake = () => {};

  put(letter: Uint8Array) {
    this.letters.push(letter);
    this.wake();
  }

  async take(): Promise<Uint8Array> {
    for (;;) {
      const letter = this.letters.shift();
      if (letter) return letter;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
  }
}

const mailboxes: Mailbox[] = [];
function mailboxOf(rank: number): Mailbox {
  mailboxes[rank] ??= new Mailbox();
  return mailboxes[rank];
}

// A script may print in every one of a million games.
const mostPrintedLines = 200;
let printedLines = 0;

const host = {
  foldCase,
  widthOf,
  progress: (games: number, allGames: number, mayStopShort: boolean) =>
    post({ kind: "progress", progress: { games, allGames, mayStopShort } }),
  send: (to: number, bytes: Uint8Array) => post({ kind: "letter", to, bytes }),
  receive: (from: number) => mailboxOf(from).take(),
};

interface Exports {
  popsim_answer(rank: number, ranks: number): void;
}

async function start(module: WebAssembly.Module): Promise<[Engine, Exports]> {
  let exports: unknown;
  const engine = await new Promise<Engine>((resolve, reject) => {
    createEngine({
      host,
      printErr(line) {
        if (printedLines++ < mostPrintedLines) post({ kind: "print", line });
      },
      instantiateWasm({ env, ...others }, done) {
        if (WebAssembly.Suspending) env.popsim_receive = new WebAssembly.Suspending(env.popsim_receive);
        WebAssembly.instantiate(module, { env, ...others } as WebAssembly.Imports).then((instance) => {
          exports = instance.exports;
          done(instance);
        }, reject);
      },
    }).then(resolve, reject);
  });
  return [engine, exports as Exports];
}

let started: ReturnType<typeof start>;

async function handle(message: ToWorker) {
  if (message.kind === "letter") return mailboxOf(message.from).put(message.bytes);
  if (message.kind === "start") {
    started = start(message.module);
    return;
  }
  const [engine, exports] = await started;
  printedLines = 0;
  engine.parcel = new TextEncoder().encode(JSON.stringify(message.request));
  const answer = message.ranks > 1 ? WebAssembly.promising(exports.popsim_answer) : exports.popsim_answer;
  await answer(message.rank, message.ranks);
  post({ kind: "done", result: JSON.parse(new TextDecoder().decode(engine.parcel)) });
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  handle(data).catch((error) => post({ kind: "crash", message: String(error) }));
});
