// The requests and answers of docs/json.md, as far as the page reads them.

/** A text, or bytes that are not UTF-8. */
export type Content = string | number[];
export type Files = Record<string, Content>;
export type Options = Record<string, string[] | true>;

export interface Request {
  command: string;
  operands: string[];
  options: Options;
  inputs?: Files;
}

export interface Fault {
  message: string;
  file?: string;
  line?: number;
  option?: string;
  replay?: Request;
}

export interface Statement {
  role: "caution" | "verdict" | "detail" | "note";
  text: string;
  follow_up?: number;
}

export interface FollowUp {
  text: string;
  request: Request;
}

export interface Answer {
  status: number;
  statements: Statement[];
  warnings: string[];
  input_warnings: string[];
  input_notes: string[];
  follow_ups: FollowUp[];
  examples: FollowUp[];
  overview: { columns: string[]; rows: string[][] }[];
  charts: { variant: string }[];
  files: Files;
  advice_lines?: string[];
  text?: string;
  house_rules?: RuleInForce[];
  replay?: Replay;
}

export interface Piece {
  shape: "card" | "tile" | "die" | "chip";
  text: string;
  suit: number | null;
  count: number;
  face_down: boolean;
}

export interface Zone {
  seat: number | null;
  label: string;
  pieces: Piece[];
}

export interface Replay {
  names: string[];
  lines: string[];
  rule_lines: number[];
  frames: { lines_told: number; scores: number[]; zones: Zone[] }[];
}

export interface Setting {
  key: string;
  label: string;
  kind: "boolean" | "integer" | "number" | "choice" | "text" | "structure";
  default: string;
  source: string;
  help: string;
  range: string;
  low: number;
  high: number;
  choices: string[];
}

export interface RuleInForce {
  name: string;
  says: string;
  options: Setting[];
}

export interface Game {
  name: string;
  title: string;
  player_noun: string;
  min_players: number;
  max_players: number;
  usual_players: number;
  settings: Setting[];
  rules: (RuleInForce & { source: string })[];
  strategies: { name: string; help: string }[];
  hooks: { kind: string; signature: string; help: string }[];
}

export interface Option {
  name: string;
  kind: "single" | "repeated" | "toggle" | "optional";
  value: string;
  help: string;
}

export interface Command {
  name: string;
  summary: string;
  operands: string;
  takes_experiment: boolean;
  plays: boolean;
  spreads: boolean;
  options: Option[];
}

export interface Declarations {
  commands: Command[];
  games: [Game, ...Game[]];
}

export interface Progress {
  games: number;
  allGames: number;
  mayStopShort: boolean;
}
