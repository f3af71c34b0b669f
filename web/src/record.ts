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
  /** The first so many games came from this sheet, which also says what rungs they were played on. */
  imported: v.optional(v.object({ sheet: v.string(), games: v.number() })),
});
export type Table = v.InferOutput<typeof Table>;

export interface Saved {
  /** The last one to have changed comes first. */
  tables: Table[];
  unreadable: number;
}

function parse(text: string): Table | undefined {
  try {
    return v.parse(Table, JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** The tables that the browser would not store, since its storage is full or turned off. */
const unstored = new Map<string, Table>();
export const isStored = ({ id }: Table) => !unstored.has(id);

function storedTexts(): Map<string, string> {
  try {
    return new Map(Object.entries(localStorage).filter(([key]) => key.startsWith(prefix)));
  } catch {
    return new Map();
  }
}

export function readSaved(): Saved {
  const all = [...storedTexts().values()].map(parse);
  const readable = all.filter((table) => table !== undefined);
  const tables = [...unstored.values(), ...readable.filter(isStored)].sort((a, b) => b.changed - a.changed);
  return { tables, unreadable: all.length - readable.length };
}

// A browser tells only the other tabs of a change.
const announce = () => dispatchEvent(new Event("storage"));

/** Returns its id. That is a new one if another tab has changed the table meanwhile, so that both are kept. */
export function save(table: Table): string {
  const stored = isStored(table) ? storedTexts().get(prefix + table.id) : undefined;
  const id = stored === undefined || parse(stored)?.changed === table.changed ? table.id : newId();
  const stamped = { ...table, id, changed: Math.max(Date.now(), table.changed + 1) };
  try {
    localStorage.setItem(prefix + id, JSON.stringify(stamped));
    unstored.delete(id);
  } catch {
    unstored.set(id, stamped);
  }
  announce();
  return id;
}

export function forget({ id }: Table) {
  unstored.delete(id);
  if (storedTexts().has(prefix + id)) localStorage.removeItem(prefix + id);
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
