// Game night. Only the user's own taps write to the record: the example and a link are shown without being kept.

import { useEffect, useState } from "preact/hooks";
import { useJob } from "../engine/hooks";
import { Cautions, Results } from "../parts/answer";
import { Select } from "../parts/fields";
import { describePlayers } from "../parts/people";
import { forget, isStored, readSaved, save, type Table, useSaved } from "../record";
import { evenTable, type Setup, setupOf } from "./ladder";
import { NightPlay } from "./night-play";
import { NightSetup } from "./night-setup";
import { gameNamed, type ScreenProps } from "./screen";

const example: Setup = { game: "chef", players: "Ann,Bo,Zoe:7", bedtime: "" };

export function Night({ declared, question, remember }: ScreenProps) {
  const saved = useSaved();
  const job = useJob<Table>();
  const [openId, setOpenId] = useState(question ? undefined : saved.tables[0]?.id);
  const [form, setForm] = useState({
    key: 0,
    setup: question ? setupOf(question) : (saved.tables[0] ?? example),
  });
  const [origin, setOrigin] = useState(
    question ? "This table is from a link." : "Ann, Bo and Zoe are an example.",
  );
  const kept = saved.tables.find(({ id }) => id === openId);
  const table = kept ?? job.result;

  function keep(changed: Table) {
    setOpenId(save(changed));
    setOrigin("");
    remember(); // A reload must now show the record, and not the link.
  }

  function even(setup: Setup, isUsers: boolean) {
    setOpenId(undefined);
    job.start(async (listeners, estimate) => {
      const made = await evenTable(setup, listeners, estimate);
      if (!isUsers || !made.ladder) return made;
      // The same table, with nothing played, was only a draft of this one.
      const isDraft = (old: Table) =>
        old.game === made.game && old.players === made.players && !old.games.length;
      readSaved().tables.filter(isDraft).forEach(forget);
      keep(made);
      return made;
    });
  }

  function openSaved(next?: Table) {
    job.reset();
    setOpenId(next?.id);
    if (next) setForm({ key: form.key + 1, setup: next });
  }

  function remove(old: Table) {
    if (!confirm(`Delete the table of ${describePlayers(old.players)}, and its record of games?`)) return;
    forget(old);
    openSaved(saved.tables.find(({ id }) => id !== old.id));
  }

  useEffect(() => {
    if (!table) even(form.setup, false);
  }, []);

  const labelOf = ({ game, players, games }: Table) =>
    `${games.length} played · ${describePlayers(players)} · ${gameNamed(declared, game).title}`;
  const game = table && gameNamed(declared, table.game);
  return (
    <div class="columns answer-first">
      <div class="panel">
        <NightSetup
          key={form.key}
          declared={declared}
          first={form.setup}
          shown={table}
          onSubmit={(setup) => {
            setOrigin("");
            even(setup, true);
          }}
        />
        {saved.tables.length > 0 && (
          <div class="saved">
            <Select
              label="Saved tables"
              value={kept?.id ?? ""}
              choices={[
                ...(kept ? [] : [["", "Choose one"] as const]),
                ...saved.tables.map((each) => [each.id, labelOf(each)] as const),
              ]}
              onChange={(id) => openSaved(saved.tables.find((each) => each.id === id))}
            />
            <button type="button" class="quiet" hidden={!kept} onClick={() => kept && remove(kept)}>
              Delete this table
            </button>
          </div>
        )}
      </div>
      <Results job={job} title={game ? `${game.title}, game ${table.games.length + 1}` : "Handicaps"}>
        {origin && table && !kept && (
          <p class="note">
            {origin} Tap a winner to see how it works, or{" "}
            <button
              type="button"
              class="quiet"
              onClick={() => document.querySelector<HTMLInputElement>(".person input")?.focus()}
            >
              put in your own players
            </button>
            .
          </p>
        )}
        <Cautions
          texts={[
            ...(kept && !isStored(kept)
              ? ["This browser won't keep the record. Export the sheet before you close the page."]
              : []),
            ...(saved.unreadable > 0
              ? ["A saved table is damaged, or from a later popsim. It has been left as it is."]
              : []),
          ]}
        />
        {table && game && (
          <NightPlay
            key={table.ladder}
            game={game}
            table={table}
            isEstimate={table === job.result && job.isEstimate === true}
            onChange={keep}
          />
        )}
        {!table && job.phase !== "running" && (
          <p class="empty">List who is playing, and press “Find the handicaps”.</p>
        )}
      </Results>
    </div>
  );
}
