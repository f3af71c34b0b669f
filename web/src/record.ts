// The tables that Game night keeps in the browser. Each has a key of its own, so that one which a later
// release wrote, or which is damaged, is left as it is.

import { useEffect, useState } from "preact/hooks";
import * as v from "valibot";

const prefix = "popsim.table.";

const numbers = v.array(v.pipe(v.number(), v.integer()));
const Table = v.object({
  format: v.literal(1),
  id: v.string(),
  changed: v.number(),
  game: v.string(),
  /** As `init` takes them: Ann,Bo+Zoe:7. */
  players: v.string(),
  bedtime: v.string(),
  /** What `balance` said and wrote. */
  statements: v.array(
    v.object({ role: v.picklist(["caution", "verdict", "detail", "note"]), text: v.string() }),
  ),
  overview: v.optional(
    v.array(v.object({ columns: v.array(v.string()), rows: v.array(v.array(v.string())) })),
  ),
  goalsAreMet: v.boolean(),
  family: v.string(),
  experiment: v.string(),
  ladder: v.string(),
  lid: v.string(),
  /** Those who came later, spelled as `players` are. */
  joiners: v.array(v.string()),
  /** Players count from 1. */
  away: numbers,
  games: v.array(v.object({ players: numbers, winner: v.union([v.number(), v.literal("tie")]) })),
});
export type Table = v.InferOutput<typeof Table>;

export interface Saved {
  /** The last one to have changed comes first. */
  tables: Table[];
  unreadable: number;
}

function parse(text: string | null): Table | undefined {
  try {
    return v.parse(Table, JSON.parse(text ?? ""));
  } catch {
    return undefined;
  }
}

export function readSaved(): Saved {
  try {
    const all = Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .map((key) => parse(localStorage.getItem(key)));
    const tables = all.filter((table) => table !== undefined).sort((a, b) => b.changed - a.changed);
    return { tables, unreadable: all.length - tables.length };
  } catch {
    return { tables: [], unreadable: 0 }; // Storage is turned off.
  }
}

// A browser tells only the other tabs of a change.
const announce = () => dispatchEvent(new Event("storage"));

/** Returns whether the browser kept it. */
export function save(table: Table): boolean {
  try {
    localStorage.setItem(prefix + table.id, JSON.stringify({ ...table, changed: Date.now() }));
  } catch {
    return false;
  }
  announce();
  return true;
}

export function forget(table: Table) {
  localStorage.removeItem(prefix + table.id);
  announce();
}

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export function useSaved(): Saved {
  const [saved, setSaved] = useState(readSaved);
  useEffect(() => {
    const update = () => setSaved(readSaved());
    addEventListener("storage", update);
    return () => removeEventListener("storage", update);
  }, []);
  return saved;
}
