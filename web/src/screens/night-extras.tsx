// What a table needs now and then: its lid, a newcomer, and its sheet.

import { useRef, useState } from "preact/hooks";
import { download } from "../download";
import { ask, faultOf } from "../engine/client";
import type { Content, Game } from "../engine/types";
import { Dialog } from "../parts/dialog";
import { FileButton } from "../parts/file-button";
import { PersonFields, spellPeople } from "../parts/people";
import { newId, type Table } from "../record";
import { ladderRequest, withSheet } from "./ladder";

export function LidButton({ lid }: { lid: string }) {
  const [isOpen, setOpen] = useState(false);
  const frame = useRef<HTMLIFrameElement>(null);
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        Print the lid
      </button>
      {isOpen && (
        <Dialog title="For the box lid" isWide onClose={() => setOpen(false)}>
          <div class="actions">
            <button type="button" class="primary" onClick={() => frame.current?.contentWindow?.print()}>
              Print
            </button>
            <button type="button" onClick={() => download("lid.html", lid)}>
              Download
            </button>
          </div>
          <iframe
            ref={frame}
            title="The page for the lid"
            sandbox="allow-same-origin allow-modals"
            srcdoc={lid}
          />
        </Dialog>
      )}
    </>
  );
}

interface Props {
  table: Table;
  onChange(table: Table): void;
}

export function JoinButton({ game, table, onChange }: Props & { game: Game }) {
  const nobody = { name: "", age: "", isPartner: false };
  const [person, setPerson] = useState<typeof nobody>();
  const [refusal, setRefusal] = useState("");

  function close() {
    setPerson(undefined);
    setRefusal("");
  }

  async function join(event: Event) {
    event.preventDefault();
    const joined = { ...table, joiners: [...table.joiners, spellPeople([person ?? nobody])] };
    try {
      await ask(ladderRequest(joined));
    } catch (error) {
      return setRefusal(faultOf(error).message);
    }
    onChange(joined);
    close();
  }

  return (
    <>
      <button type="button" onClick={() => setPerson(nobody)}>
        Someone new joins
      </button>
      {person && (
        <Dialog title="Who joins?" onClose={close}>
          <form onSubmit={join}>
            <div class="person">
              <PersonFields game={game} person={person} who="the new player" onChange={setPerson} />
            </div>
            <div role="alert">{refusal && <p class="fault">{refusal}</p>}</div>
            <button type="submit" class="primary">
              Join the table
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}

export function SheetButtons({ table, sheet, onChange }: Props & { sheet?: Content }) {
  const [outcome, setOutcome] = useState({ text: "", isFault: false });

  /** Games that are here already stay, as a table of their own. */
  async function take(name: string, content: Content) {
    try {
      const [read, remarks] = await withSheet(table, name, content);
      const hasGames = table.games.length > 0;
      onChange({ ...read, id: hasGames ? newId() : table.id });
      const kept = hasGames ? " The earlier record is kept under “Saved tables”." : "";
      setOutcome({ text: remarks.join(" ") + kept, isFault: false });
    } catch (error) {
      setOutcome({ text: faultOf(error).message, isFault: true });
    }
  }

  return (
    <>
      <div class="actions">
        <button
          type="button"
          disabled={!sheet || table.games.length === 0}
          onClick={() => sheet && download("sheet.csv", sheet)}
        >
          Export the sheet
        </button>
        <FileButton label="Import a sheet" onFile={take} />
      </div>
      <p role="status" class={outcome.isFault ? "fault" : "note"}>
        {outcome.text}
      </p>
    </>
  );
}
