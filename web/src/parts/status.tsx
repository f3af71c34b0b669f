import type { AnyJob } from "../engine/hooks";

/** Progress, with a way to cancel; or why there is no result. */
export function Status({ job }: { job: AnyJob }) {
  const { phase, progress, isEstimate, fault, printed } = job;
  const share =
    progress && progress.games < progress.allGames ? progress.games / progress.allGames : undefined;
  const words = {
    idle: "",
    running: isEstimate ? "Below is a first estimate, from a few games. Playing more…" : "Playing…",
    done: "Finished.",
    cancelled: isEstimate ? "Cancelled. Below is only a first estimate, from a few games." : "Cancelled.",
    failed: "",
  };
  return (
    <>
      <div data-phase={phase} class={phase === "running" || phase === "cancelled" ? "status" : "unseen"}>
        <p role="status">{words[phase]}</p>
        {phase === "running" && (
          <>
            <button type="button" onClick={job.cancel}>
              Cancel
            </button>
            <progress aria-label="Games played" value={share} />
            <small>{progress ? `${progress.games.toLocaleString("en")} games so far` : "Shuffling"}</small>
          </>
        )}
      </div>
      {fault && (
        <p class="fault" role="alert">
          {fault.message}
        </p>
      )}
      {printed.length > 0 && (
        <details>
          <summary>What your script printed first</summary>
          <pre>{printed.join("\n")}</pre>
        </details>
      )}
    </>
  );
}
