// The state of work that a component has asked for.

import { useEffect, useRef, useState } from "preact/hooks";
import { ask, faultOf, type Listeners } from "./client";
import { withOption } from "./requests";
import type { Answer, Fault, Progress, Request } from "./types";

export interface JobState<Result> {
  phase: "idle" | "running" | "done" | "cancelled" | "failed";
  result?: Result;
  /** Whether the result is from a few games, played while the user waits for all. */
  isEstimate?: boolean;
  fault?: Fault;
  progress?: Progress;
  printed: string[];
}

/** What a view of any job needs. */
export type AnyJob = JobState<unknown> & { cancel(): void };

export interface Job<Result> extends JobState<Result> {
  /** Ends any earlier work. The task may show a first estimate before it returns the result. */
  start(task: (listeners: Listeners, estimate: (result: Result) => void) => Promise<Result>): void;
  cancel(): void;
  reset(): void;
}

export function useJob<Result>(): Job<Result> {
  const [state, setState] = useState<JobState<Result>>({ phase: "idle", printed: [] });
  const running = useRef<AbortController | undefined>(undefined);
  useEffect(() => () => running.current?.abort(), []);
  return {
    ...state,
    start(task) {
      running.current?.abort();
      running.current = new AbortController();
      const { signal } = running.current;
      const update = (change: (old: JobState<Result>) => Partial<JobState<Result>>) => {
        if (!signal.aborted) setState((old) => ({ ...old, ...change(old) }));
      };
      setState({ phase: "running", printed: [] });
      const listeners: Listeners = {
        signal,
        onProgress: (progress) => update(() => ({ progress })),
        onPrint: (line) => update(({ printed }) => ({ printed: [...printed, line] })),
      };
      task(listeners, (result) => update(() => ({ result, isEstimate: true, progress: undefined }))).then(
        (result) => update(() => ({ phase: "done", result, isEstimate: false })),
        (error) => update(() => ({ phase: "failed", fault: faultOf(error), result: undefined })),
      );
    },
    cancel() {
      running.current?.abort();
      setState((old) => ({ ...old, phase: "cancelled" }));
    },
    reset() {
      running.current?.abort();
      setState({ phase: "idle", printed: [] });
    },
  };
}

/** An answer, and the request that it is to. */
export interface Answered {
  request: Request;
  answer: Answer;
}

/** With `firstGames`, it first answers from that many, unless the request says how many to play. */
export function answerTo(request: Request, firstGames?: number): Parameters<Job<Answered>["start"]>[0] {
  return async (listeners, estimate) => {
    if (firstGames && !request.options.games) {
      const brief = withOption(request, "games", [String(firstGames)]);
      estimate({ request, answer: await ask(brief, { signal: listeners.signal }) });
    }
    return { request, answer: await ask(request, listeners) };
  };
}

/** Keeps up with a request that plays nothing. The last answer stands until the next has come. */
export function useLookup<Found = Answer>(request: Request | undefined, delay = 0) {
  const key = JSON.stringify(request);
  const [state, setState] = useState<{ key?: string; answer?: Found; fault?: Fault }>({});
  useEffect(() => {
    if (!key) return setState({});
    let isWanted = true;
    const timer = setTimeout(async () => {
      try {
        const answer = (await ask(JSON.parse(key))) as Found;
        if (isWanted) setState({ key, answer });
      } catch (error) {
        if (isWanted) setState((old) => ({ key, answer: old.answer, fault: faultOf(error) }));
      }
    }, delay);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [key, delay]);
  return { answer: state.answer, fault: state.fault, isCurrent: state.key === key };
}
