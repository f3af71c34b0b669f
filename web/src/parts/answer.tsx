// Lays out any command's answer. Every sentence and figure in it is the engine's.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { download, downloadZip } from "../download";
import type { Answered, AnyJob, Job } from "../engine/hooks";
import type { Answer, Request, Statement } from "../engine/types";
import { Charts } from "./charts";
import { ReplayDialog, ReplayView } from "./replay";
import { Status } from "./status";

export function Cautions({ texts }: { texts: string[] }) {
  return (
    <>
      {[...new Set(texts)].map((text) => (
        <p key={text} class="caution">
          {text}
        </p>
      ))}
    </>
  );
}

export function Overview({ table: { columns, rows } }: { table: Answer["overview"][number] }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table
    <div class="scroll" tabIndex={0}>
      <table>
        <thead>
          <tr>{columns.map((column, at) => (column ? <th key={at}>{column}</th> : <td key={at} />))}</tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={at}>
              {row.map((cell, column) => (
                <td key={column} class={cell.length > 16 ? "prose" : ""}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Downloads({ request, answer }: Answered) {
  const { files, ...rest } = answer;
  const all = { ...files, "answer.json": JSON.stringify(rest, null, 1) };
  return (
    <details>
      <summary>Download the results</summary>
      <div class="actions">
        <button type="button" onClick={() => downloadZip(`popsim-${request.command}.zip`, all)}>
          All files, as a zip
        </button>
        {Object.entries(all).map(([name, content]) => (
          <button key={name} type="button" class="quiet" onClick={() => download(name, content)}>
            {name}
          </button>
        ))}
      </div>
    </details>
  );
}

interface Following {
  onFollow(request: Request): void;
  /** What a follow-up's button says, if not the engine's words. */
  labelOf?(request: Request): string | undefined;
}

function AnswerView({
  answered,
  onFollow,
  labelOf,
  onReplay,
}: Following & { answered: Answered; onReplay(request: Request): void }) {
  const { answer, request } = answered;
  const withInputs = (next: Request) => ({ ...next, inputs: request.inputs });
  const said = (role: Statement["role"]) =>
    answer.statements
      .filter((statement) => statement.role === role)
      .map(({ text, follow_up }, at) => {
        const next = answer.follow_ups[follow_up ?? -1];
        return (
          <div key={at} class={next ? `${role} offer` : role}>
            <p>{text}</p>
            {next && (
              <button type="button" onClick={() => onFollow(withInputs(next.request))}>
                {labelOf?.(next.request) ?? `${next.text}…`}
              </button>
            )}
          </div>
        );
      });
  const notes = said("note");
  return (
    <>
      <Cautions texts={[...answer.input_warnings, ...(answer.replay ? [] : answer.warnings)]} />
      {said("caution")}
      {answer.replay ? <ReplayView answer={answer} replay={answer.replay} /> : said("verdict")}
      {answer.text && <pre>{answer.text}</pre>}
      {answer.advice_lines && (
        <ol>
          {answer.advice_lines.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ol>
      )}
      {answer.overview.map((table, at) => (
        <Overview key={at} table={table} />
      ))}
      {said("detail")}
      {answer.charts.length > 0 && <Charts charts={answer.charts} />}
      {answer.examples.length > 0 && (
        <>
          <h3>Step through a game</h3>
          <div class="actions examples">
            {answer.examples.map(({ text, request }) => (
              <button key={text} type="button" onClick={() => onReplay(withInputs(request))}>
                {text}
              </button>
            ))}
          </div>
        </>
      )}
      <div class="notes">
        {answer.input_notes.map((text) => (
          <p key={text} class="note">
            {text}
          </p>
        ))}
        {notes}
      </div>
    </>
  );
}

interface Props extends Following {
  job: Job<Answered>;
  /** What the form would ask now. */
  request: Request;
  /** What to say before anything is asked. */
  children: ComponentChildren;
}

export function AnswerPanel({ job, request, children, ...following }: Props) {
  const [replay, setReplay] = useState<Request>();
  const failedGame = job.fault?.replay;
  const isStale = job.result && JSON.stringify(job.result.request) !== JSON.stringify(request);
  return (
    <Results job={job} title="Answer">
      {job.phase === "idle" && <p class="empty">{children}</p>}
      {failedGame && (
        <button type="button" onClick={() => setReplay({ ...failedGame, inputs: request.inputs })}>
          Step through the game that failed
        </button>
      )}
      {isStale && (
        <p class="caution">The question has changed since this answer. Ask again to bring it up to date.</p>
      )}
      {job.result && <AnswerView answered={job.result} onReplay={setReplay} {...following} />}
      {job.result && !job.isEstimate && <Downloads {...job.result} />}
      {replay && <ReplayDialog request={replay} onClose={() => setReplay(undefined)} />}
    </Results>
  );
}

/** The panel that work is shown in. It takes the focus when the form beside it is sent. */
export function Results(props: { job: AnyJob; title: string; children: ComponentChildren }) {
  const { job, title, children } = props;
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    const columns = heading.current?.closest(".columns");
    const show = ({ target }: Event) => {
      if (target instanceof Element && target.closest("dialog")) return;
      heading.current?.focus({ preventScroll: true });
      requestAnimationFrame(() => heading.current?.scrollIntoView({ block: "start" }));
    };
    columns?.addEventListener("submit", show);
    return () => columns?.removeEventListener("submit", show);
  }, []);
  return (
    <section class="panel results">
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <Status job={job} />
      {children}
    </section>
  );
}
