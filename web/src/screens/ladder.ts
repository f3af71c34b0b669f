// The requests of Game night: `balance` makes a table's ladder, and `ladder` follows its games.

import { ask, type Listeners } from "../engine/client";
import { valuesOf, withInput, withOption } from "../engine/requests";
import type { Answer, Content, Request } from "../engine/types";
import type { Question } from "../link";
import { newId, type Table } from "../record";

export type Setup = Pick<Table, "game" | "players" | "bedtime">;

export interface LadderAnswer extends Answer {
  next: { name: string; rung: number; handicap: string; games: number; wins: number }[];
  rungs: { rung: number; handicap: string }[];
  record: { played: string }[];
}

/** A link gives a table's people as the command line's `init` takes them. */
export const questionOf = ({ game, players, bedtime }: Setup): Question => ({
  game,
  request: { command: "balance", operands: [game], options: { players: [players], bedtime: [bedtime] } },
});

export const setupOf = ({ game, request }: Question): Setup => ({
  game,
  players: valuesOf(request, "players")[0] ?? "",
  bedtime: valuesOf(request, "bedtime")[0] ?? "",
});

const firstGames = "4k";
const textOf = (content?: Content) => (typeof content === "string" ? content : "");

export async function evenTable(setup: Setup, listeners: Listeners, estimate: (table: Table) => void) {
  const { game, players, bedtime } = setup;
  const { text: family = "" } = await ask({
    command: "init",
    operands: [game, "-"],
    options: { players: [players] },
  });
  const request: Request = {
    command: "balance",
    operands: ["family.toml"],
    options: bedtime ? { bedtime: [bedtime] } : {},
    inputs: { "family.toml": family },
  };
  const id = newId();
  const tableOf = ({ status, statements, overview, files, input_warnings, warnings }: Answer): Table => ({
    format: 1,
    id,
    changed: 0,
    game,
    players,
    bedtime,
    statements: [
      ...[...input_warnings, ...warnings].map((text) => ({ role: "caution" as const, text })),
      ...statements,
    ],
    overview,
    goalsAreMet: status === 0,
    family,
    experiment: textOf(files["best.toml"] ?? files["nearest.toml"]) || family,
    ladder: textOf(files["ladder.toml"]),
    lid: textOf(files["lid.html"]),
    joiners: [],
    away: [],
    games: [],
  });
  // Ranks share only the search for a bedtime's rules, so a second core does more for the estimate.
  const brief = ask(withOption(request, "games", [firstGames]), { signal: listeners.signal }, false);
  const [, answer] = await Promise.all([
    brief.then(tableOf).then(estimate),
    ask(request, listeners, bedtime !== ""),
  ]);
  return tableOf(answer);
}

export function ladderRequest({ experiment, ladder, joiners, games, imported }: Table): Request {
  const played = games.slice(imported?.games).map(({ players, winner }) => `${players}=${winner}`);
  return {
    command: "ladder",
    operands: ["table.toml"],
    options: { ladder: ["ladder.toml"], join: joiners, played, scores: imported ? ["sheet.csv"] : [] },
    inputs: { "table.toml": experiment, "ladder.toml": ladder, "sheet.csv": imported?.sheet ?? "" },
  };
}

/** The table with the games of a sheet in place of its own, and what the engine says of that sheet. */
export async function withSheet(table: Table, name: string, sheet: Content): Promise<[Table, string[]]> {
  const empty = ladderRequest({ ...table, games: [] });
  const answer = (await ask(withOption(withInput(empty, name, sheet), "scores", [name]))) as LadderAnswer;
  const games = answer.record.map(({ played }): Table["games"][number] => {
    const [players = "", winners = ""] = played.split("=");
    return {
      players: players.split(",").map(Number),
      winner: winners === "tie" ? winners : Number.parseInt(winners, 10), // One stands for a team.
    };
  });
  const imported = { sheet: textOf(answer.files["sheet.csv"]), games: games.length };
  const remarks = answer.input_warnings.filter((text) => !text.startsWith("ladder.toml"));
  return [{ ...table, games, imported }, [...answer.input_notes, ...remarks]];
}
