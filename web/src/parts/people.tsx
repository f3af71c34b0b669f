// A list of people with their ages, which the engine takes as Ann,Bo+Zoe:7.

import { useRef } from "preact/hooks";
import type { Game } from "../engine/types";
import { RemoveButton } from "./fields";

export interface Person {
  name: string;
  age: string;
  /** Whether they are on one team with the person before. */
  isPartner: boolean;
}

export function parsePeople(text: string): Person[] {
  return text.split(",").flatMap((team) =>
    team.split("+").map((person, at) => {
      const [name = "", age = ""] = person.split(":");
      return { name, age, isPartner: at > 0 };
    }),
  );
}

export function spellPeople(people: Person[]): string {
  const spelled = people.map(
    ({ name, age, isPartner }) => `${isPartner ? "+" : ","}${name.trim()}${age && `:${age}`}`,
  );
  return spelled.join("").slice(1);
}

export const describePlayers = (text: string) =>
  text
    .replace(/:([^,+]*)/g, " ($1)")
    .replaceAll(",", ", ")
    .replaceAll("+", " with ");

export function PersonFields(props: {
  game: Game;
  person: Person;
  who: string;
  onChange(person: Person): void;
}) {
  const { game, person, who, onChange } = props;
  const ages = game.settings.find(({ key }) => key === "players.all.age");
  return (
    <>
      <input
        aria-label={`Name of ${who}`}
        placeholder="Name"
        required
        pattern="[^,:+]*[^,:+\s][^,:+]*"
        title="A name, with no comma, colon or plus sign"
        value={person.name}
        onInput={(event) => onChange({ ...person, name: event.currentTarget.value })}
      />
      <input
        aria-label={`Age of ${who}`}
        placeholder="adult"
        type="number"
        min={ages?.low}
        max={ages?.high}
        value={person.age}
        onInput={(event) => onChange({ ...person, age: event.currentTarget.value })}
      />
    </>
  );
}

export function People(props: { game: Game; people: Person[]; onChange(people: Person[]): void }) {
  const { game, people, onChange } = props;
  const list = useRef<HTMLFieldSetElement>(null);

  function add() {
    const isFull = people.filter(({ isPartner }) => !isPartner).length >= game.max_players;
    onChange([...people, { name: "", age: "", isPartner: isFull }]);
    requestAnimationFrame(() =>
      list.current?.querySelector<HTMLElement>(".person:last-of-type input")?.focus(),
    );
  }

  /** If the first of a team leaves, the next must not join the team above. */
  function remove(at: number) {
    const [gone, next] = people.slice(at);
    const rest = next ? [{ ...next, isPartner: next.isPartner && gone?.isPartner === true }] : [];
    onChange(people.toSpliced(at, 2, ...rest));
  }

  return (
    <fieldset ref={list}>
      <legend>Who is playing?</legend>
      <div class="person heads" aria-hidden="true">
        <small>Name</small>
        <small>Age</small>
      </div>
      {people.map((person, at) => (
        <div key={at} class="person">
          <PersonFields
            game={game}
            person={person}
            who={`player ${at + 1}`}
            onChange={(changed) => onChange(people.with(at, changed))}
          />
          <RemoveButton
            label={`Remove player ${at + 1}`}
            disabled={people.length <= game.min_players}
            onClick={() => remove(at)}
          />
          {at > 0 && (
            <label class="check partner">
              <input
                type="checkbox"
                checked={person.isPartner}
                onChange={(event) =>
                  onChange(people.with(at, { ...person, isPartner: event.currentTarget.checked }))
                }
              />
              <small>On a team with {people[at - 1]?.name || "the player above"}</small>
            </label>
          )}
        </div>
      ))}
      <button type="button" onClick={add}>
        Add a player
      </button>
    </fieldset>
  );
}
