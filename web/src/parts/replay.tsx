// Steps through one game. The engine says what lies where, and this only draws it.

import { useEffect, useState } from "preact/hooks";
import { type Answered, answerTo, useJob } from "../engine/hooks";
import { valuesOf, withOption } from "../engine/requests";
import type { Answer, Piece, Replay, Request, Zone } from "../engine/types";
import { Dialog } from "./dialog";
import { Figures } from "./fields";
import { Status } from "./status";

function PieceView({ piece: { shape, text, suit, count, face_down } }: { piece: Piece }) {
  const color = suit === null ? "" : `suit${suit % 6}`;
  return (
    <li class={`piece ${shape} ${face_down ? "down" : color}`}>
      {face_down ? <b>{count}</b> : <Figures text={text} />}
      {!face_down && count !== 1 && <b> ×{count}</b>}
    </li>
  );
}

function Zones({ zones, seat }: { zones: Zone[]; seat: number | null }) {
  const own = zones.filter((zone) => zone.seat === seat);
  return (
    <div class="zones">
      {own.map(({ label, pieces }) => (
        <div key={label}>
          <small>{label}</small>
          <ul aria-label={label}>
            {pieces.map((piece, at) => piece.count !== 0 && <PieceView key={at} piece={piece} />)}
          </ul>
        </div>
      ))}
    </div>
  );
}

function Lines({ replay, from, to }: { replay: Replay; from: number; to: number }) {
  const byRule = new Set(replay.rule_lines);
  return (
    <>
      {replay.lines.slice(from, to).map(
        (line, at) =>
          line.trim() && (
            <p key={from + at} class={byRule.has(from + at) ? "by-rule" : ""}>
              {line}
            </p>
          ),
      )}
    </>
  );
}

const mostLinesShown = 3000;

export function ReplayView({ answer, replay }: { answer: Answer; replay: Replay }) {
  const { frames, names, lines } = replay;
  const [step, setStep] = useState(0);
  const [isTold, setTold] = useState(false);
  const last = frames.length - 1;
  const frame = frames[step];
  const from = frames[step - 1]?.lines_told ?? 0;
  // The last step takes what is told after the last picture.
  const to = step >= last ? Math.min(lines.length, from + 40) : (frame?.lines_told ?? 0);
  const nextRuleLine = replay.rule_lines.find((line) => line >= to);
  const stepOf = (line: number) => {
    const at = frames.findIndex(({ lines_told }) => lines_told > line);
    return at < 0 ? last : at;
  };
  const verdicts = answer.statements.filter(({ role }) => role === "verdict");
  const go = (target: number) => setStep(Math.max(0, Math.min(target, last)));
  const ending = answer.status === 0 ? verdicts.at(-1)?.text : undefined;

  return (
    <div class="replay">
      <p class="note">{verdicts[0]?.text}</p>
      {answer.warnings.map((warning) => (
        <p key={warning} class="fault">
          {warning}
        </p>
      ))}
      <div class="controls">
        <div class="actions">
          <button type="button" aria-disabled={step === 0} onClick={() => go(step - 1)}>
            Back
          </button>
          <button type="button" class="primary" aria-disabled={step >= last} onClick={() => go(step + 1)}>
            Next
          </button>
          {replay.rule_lines.length > 0 && (
            <button
              type="button"
              aria-disabled={nextRuleLine === undefined}
              onClick={() => nextRuleLine !== undefined && go(stepOf(nextRuleLine))}
            >
              Skip to the rule
            </button>
          )}
          <input
            type="range"
            aria-label="Step"
            min={0}
            max={last}
            value={step}
            onInput={(event) => go(event.currentTarget.valueAsNumber)}
          />
          <small>
            {step + 1} of {frames.length}
          </small>
        </div>
        <div class="told" aria-live="polite">
          <Lines replay={replay} from={from} to={to} />
          {step >= last && to < lines.length && <p>The rest of the game is too long to draw.</p>}
          {step >= last && <b>{ending}</b>}
        </div>
      </div>
      {frame && (
        <div class="felt">
          <Zones zones={frame.zones} seat={null} />
          <div class="seats">
            {names.map((name, seat) => (
              <div key={name} class="seat">
                <h3>
                  {name} <span>score {frame.scores[seat]}</span>
                </h3>
                <Zones zones={frame.zones} seat={seat} />
              </div>
            ))}
          </div>
        </div>
      )}
      {answer.house_rules?.length !== 0 && replay.rule_lines.length === 0 && (
        <p class="note">No house rule stepped in during this game.</p>
      )}
      <details onToggle={(event) => setTold(event.currentTarget.open)}>
        <summary>
          {lines.length > mostLinesShown ? "The start of the game" : "The whole game"} in words
        </summary>
        <div class="transcript">{isTold && <Lines replay={replay} from={0} to={mostLinesShown} />}</div>
      </details>
    </div>
  );
}

export function ReplayDialog({ request: first, onClose }: { request: Request; onClose(): void }) {
  const [request, setRequest] = useState(first);
  const job = useJob<Answered>();
  useEffect(() => job.start(answerTo(request)), [request]);
  const answer = job.result?.answer;
  const next = String(Number(valuesOf(request, "game")[0] ?? 1) + 1);
  return (
    <Dialog title="One game" isWide onClose={onClose}>
      <Status job={job} />
      {answer?.replay && <ReplayView answer={answer} replay={answer.replay} />}
      <button type="button" onClick={() => setRequest(withOption(request, "game", [next]))}>
        Deal another game
      </button>
    </Dialog>
  );
}
