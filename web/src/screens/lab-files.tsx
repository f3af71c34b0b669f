// The files that a request carries, one of them open in the editor.

import { useState } from "preact/hooks";
import { download } from "../download";
import { withInput, withoutInput } from "../engine/requests";
import type { Content, Fault, Game, Request } from "../engine/types";
import { Editor } from "../parts/editor";
import { FileButton } from "../parts/file-button";

const longestEdited = 300_000;

interface Props {
  game: Game;
  request: Request;
  fault?: Fault;
  edit(change: (request: Request) => Request): void;
  onAdd(name: string, content: Content): void;
}

export function LabFiles({ game, request, fault, edit, onAdd }: Props) {
  const [picked, setPicked] = useState("");
  const inputs = request.inputs ?? {};
  const names = Object.keys(inputs);
  const name = [picked, request.operands[0] ?? "", ...names].find((each) => names.includes(each)) ?? "";
  const content = inputs[name];

  function remove() {
    if (confirm(`Remove ${name} from this page, with any changes made here?`))
      edit((old) => withoutInput(old, name));
  }

  return (
    <fieldset>
      <legend>Files</legend>
      <div class="actions">
        {names.map((each) => (
          <button
            key={each}
            type="button"
            class="tab"
            aria-pressed={each === name}
            onClick={() => setPicked(each)}
          >
            {each}
          </button>
        ))}
        <FileButton
          label="Add files"
          multiple
          onFile={(added, bytes) => {
            onAdd(added, bytes);
            setPicked(added);
          }}
        />
      </div>
      {content === undefined ? (
        <small>
          An experiment (.toml), a film list or a score sheet (.csv), or a rule or a player (.lua, .json).
        </small>
      ) : (
        <>
          {typeof content === "string" && content.length <= longestEdited ? (
            <Editor
              key={name}
              name={name}
              text={content}
              game={game}
              fault={fault}
              onChange={(text) => edit((old) => withInput(old, name, text))}
            />
          ) : (
            <p class="empty">{name} is ready to use. It is too long to edit here, or is not text.</p>
          )}
          <div class="actions">
            <button type="button" class="quiet" onClick={() => download(name, content)}>
              Download {name}
            </button>
            <button type="button" class="quiet" onClick={remove}>
              Remove {name}
            </button>
          </div>
        </>
      )}
    </fieldset>
  );
}
