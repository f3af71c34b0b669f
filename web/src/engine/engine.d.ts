// What Emscripten makes of web/engine.
declare module "popsim-engine" {
  export interface Engine {
    parcel: Uint8Array;
  }
  export default function createEngine(options: {
    host: object;
    printErr(line: string): void;
    instantiateWasm(
      imports: { env: Record<string, unknown> },
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<Engine>;
}

// JavaScript Promise Integration, which not every browser has.
declare namespace WebAssembly {
  const Suspending: (new (body: unknown) => object) | undefined;
  function promising<Args extends unknown[]>(body: (...args: Args) => void): (...args: Args) => Promise<void>;
}
