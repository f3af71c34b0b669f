// A table in play: the handicaps for the next game, who won the last, and the record.

import { useRef, useState } from "preact/hooks";
import { download } from "../download";
import { ask, faultOf } from "../engine/client";
import { useLookup } from "../engine/hooks";
import type { Game, Statement } from "../engine/types";
import { Cautions, Overview } from "../parts/answer";
import { Check, Figures } from "../parts/fields";
import type { Table } from "../record";
import { type LadderAnswer, ladderRequest } from "./ladder";
import { JoinButton, LidButton, SheetButtons } from "./night-extras";

const toggled = (numbers: number[], number: number) =>
  numbers.includes(number) ? numbers.filter((each) => each !== number) : [...numbers, number];

const textsOf = (statements: Statement[], ...roles: Statement["role"][]) =>
  statements.filter(({ role }) => roles.includes(role)).map(({ text }) => text);

const paragraphs = (texts: string[]) => texts.map((text) => <p key={text}>{text}</p>);

interface Props {
  game: Game;
  table: Table;
  /** A first estimate can be read, but not played on. */
  isEstimate: boolean;
  onChange(table: Table): void;
}

export function NightPlay({ game, table, isEstimate, onChange }: Props) {
  const { answer, fault, isCurrent } = useLookup<LadderAnswer>(
    table.ladder ? ladderRequest(table) : undefined,
  );
  const [refusal, setRefusal] = useState("");
  const isRecording = useRef(false);
  const how = textsOf(answer?.statements ?? [], "caution", "detail");
  // The first verdict gives the handicaps, as the players' cards do.
  const rules = textsOf(answer?.statements ?? [], "verdict").slice(1);
  const forecast = paragraphs(
    textsOf(table.statements, "verdict", "detail").filter((text) => !how.includes(text)),
  );
  const cautions = <Cautions texts={textsOf(table.statements, "caution")} />;
  if (!table.ladder) return <div>{[cautions, forecast]}</div>;
  if (fault)
    return (
      <>
        <p class="fault" role="alert">
          {fault.message}
        </p>
        <button type="button" onClick={() => download("table.json", JSON.stringify(table))}>
          Download this table's record
        </button>
      </>
    );
  if (!answer) return null;

  const { games, away } = table;
  const present = answer.next.map((_, at) => at + 1).filter((number) => !away.includes(number));
  const isLocked = isEstimate || present.length < game.min_players;
  const namesOf = (numbers: number[]) =>
    new Intl.ListFormat("en").format(numbers.map((each) => answer.next[each - 1]?.name ?? ""));
  const outcomeOf = ({ winner }: Table["games"][number]) =>
    winner === "tie" ? "A tie" : `${namesOf([winner])} won`;
  const lastGame = games.at(-1);
  const newest = answer.next.length;
  const mayLeave = table.joiners.length > 0 && isCurrent && answer.next.at(-1)?.games === 0;

  /** Only a game that the engine accepts is kept. */
  async function record(winner: number | "tie") {
    if (!isCurrent || isRecording.current) return; // These handicaps are about to be replaced.
    isRecording.current = true;
    const played = { ...table, games: [...games, { players: present, winner }] };
    try {
      await ask(ladderRequest(played));
      setRefusal("");
      onChange(played);
    } catch (error) {
      setRefusal(faultOf(error).message.replace(/^played \S+ /, "Not recorded: "));
    }
    isRecording.current = false;
  }

  return (
    <>
      {cautions}
      {!table.goalsAreMet && games.length === 0 && (
        <div class="caution">{paragraphs(textsOf(table.statements, "verdict"))}</div>
      )}
      {rules.length > 0 && <div class="table-rules">{paragraphs(rules)}</div>}
      <ul class="players">
        {answer.next.map(({ name, handicap, wins, games: played }, at) => {
          const number = at + 1;
          const isHere = present.includes(number);
          return (
            <li key={name} class={isHere ? `suit${at % 6}` : "away"}>
              <h3>{name}</h3>
              <p>
                <Figures
                  text={handicap.startsWith(`${name} `) ? handicap.slice(name.length + 1) : handicap}
                />
              </p>
              <small>{played > 0 && `Won ${wins} of ${played}`}</small>
              <div class="actions" hidden={isEstimate}>
                <button
                  type="button"
                  class="primary"
                  disabled={!isHere || isLocked}
                  aria-disabled={!isCurrent}
                  onClick={() => record(number)}
                >
                  {name} won
                </button>
                <Check checked={!isHere} onChange={() => onChange({ ...table, away: toggled(away, number) })}>
                  <span class="unseen">{name} </span>sits out
                </Check>
              </div>
            </li>
          );
        })}
      </ul>
      {!isEstimate && (
        <>
          <div class="last-game">
            <p role="status">
              {present.length < game.min_players
                ? `A game takes at least ${game.min_players}.`
                : lastGame
                  ? `Game ${games.length}: ${outcomeOf(lastGame)}. ${isCurrent ? `The handicaps above are for game ${games.length + 1}.` : ""}`
                  : "Play a game with these handicaps, and then tap the winner."}
            </p>
            <button
              type="button"
              hidden={games.length <= (table.imported?.games ?? 0)}
              onClick={() => onChange({ ...table, games: games.slice(0, -1) })}
            >
              Undo the last game
            </button>
            <div role="alert">{refusal && <p class="fault">{refusal}</p>}</div>
          </div>
          <div class="actions">
            <button
              type="button"
              disabled={isLocked}
              aria-disabled={!isCurrent}
              onClick={() => record("tie")}
            >
              It was a tie
            </button>
            <JoinButton game={game} table={table} onChange={onChange} />
            {mayLeave && (
              <button
                type="button"
                onClick={() =>
                  onChange({
                    ...table,
                    joiners: table.joiners.slice(0, -1),
                    away: away.filter((each) => each !== newest),
                  })
                }
              >
                Undo adding {namesOf([newest])}
              </button>
            )}
            <LidButton lid={table.lid} />
          </div>
        </>
      )}
      <div class="note">
        {paragraphs(answer.input_warnings.flatMap((text) => text.split("ladder.toml: ").slice(1)))}
      </div>
      {table.goalsAreMet && games.length === 0 && paragraphs(textsOf(table.statements, "verdict").slice(-1))}
      <h3>How the handicaps move</h3>
      <div class="how">{paragraphs(how)}</div>
      <details>
        <summary>The ladder</summary>
        <ol start={0} class="rungs">
          {answer.rungs.map(({ rung, handicap }) => (
            <li key={rung}>
              {handicap}{" "}
              <b>{namesOf(answer.next.flatMap((player, at) => (player.rung === rung ? at + 1 : [])))}</b>
            </li>
          ))}
        </ol>
      </details>
      <details>
        <summary>What popsim expected at the start</summary>
        {forecast}
        {table.overview?.map((each, at) => (
          <Overview key={at} table={each} />
        ))}
        <div class="note">{paragraphs(textsOf(table.statements, "note"))}</div>
      </details>
      <details hidden={isEstimate}>
        <summary>The record of games: export and import</summary>
        <ol>
          {games.map((each, at) => (
            <li key={at}>
              <b>{outcomeOf(each)}.</b> {namesOf(each.players)} played.
            </li>
          ))}
        </ol>
        <p class="note">
          The record stays in this browser. Export it to keep a copy, or for popsim's fit command.
        </p>
        <SheetButtons
          table={table}
          sheet={isCurrent ? answer.files["sheet.csv"] : undefined}
          onChange={onChange}
        />
      </details>
    </>
  );
}
