import { useState } from "preact/hooks";
import type { Declarations } from "../engine/types";
import { Field, GamePicker } from "../parts/fields";
import { People, parsePeople, spellPeople } from "../parts/people";
import { Share } from "../parts/share";
import type { Table } from "../record";
import { questionOf, type Setup } from "./ladder";
import { gameNamed } from "./screen";

interface Props {
  declared: Declarations;
  first: Setup;
  /** Of the table whose handicaps are shown. */
  shown?: Table;
  onSubmit(setup: Setup): void;
}

export function NightSetup({ declared, first, shown, onSubmit }: Props) {
  const [game, setGame] = useState(gameNamed(declared, first.game));
  const [people, setPeople] = useState(() => parsePeople(first.players).slice(0, 50));
  const [bedtime, setBedtime] = useState(first.bedtime);
  const setup = { game: game.name, players: spellPeople(people), bedtime };
  const isStale = shown && (["game", "players", "bedtime"] as const).some((key) => shown[key] !== setup[key]);
  return (
    <form
      aria-label="Your table"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(setup);
      }}
    >
      <GamePicker games={declared.games} game={game} onChange={setGame} />
      <People game={game} people={people} onChange={setPeople} />
      <Field label="Minutes until bedtime" help="If one game must be over by then. You can leave it empty.">
        {(ids) => (
          <input
            {...ids}
            type="number"
            min={1}
            value={bedtime}
            onInput={(event) => setBedtime(event.currentTarget.value)}
          />
        )}
      </Field>
      <div role="status">
        {isStale && <p class="caution">Press “Find the handicaps” to get them for this table.</p>}
        {isStale && shown.games.length > 0 && (
          <p class="note">
            That starts again from game 1, and keeps the present table under “Saved tables”. To carry on with
            other players, use “sits out” and “Someone new joins”.
          </p>
        )}
      </div>
      <div class="actions">
        <button type="submit" class="primary">
          Find the handicaps
        </button>
        <Share screen="night" question={questionOf(setup)} />
      </div>
    </form>
  );
}
