// The game and its players: so many adults, or a table that Game night has kept.

import { valuesOf, withInput, withOption, withoutInput } from "../engine/requests";
import type { Game, Request } from "../engine/types";
import { useSaved } from "../record";
import { Select } from "./fields";
import { describePlayers } from "./people";

const familyFile = "family.toml";

export function TablePicker(props: { game: Game; request: Request; onChange(request: Request): void }) {
  const { game, request, onChange } = props;
  const saved = useSaved().tables.filter((table) => table.game === game.name);
  const families = new Map(saved.map((table) => [table.family, describePlayers(table.players)]));
  const [source = game.name] = request.operands;
  const file = request.inputs?.[source];
  const value =
    typeof file === "string" ? file : (valuesOf(request, "players")[0] ?? String(game.usual_players));

  const choices: [string, string][] = [];
  for (let count = game.min_players; count <= game.max_players; ++count)
    choices.push([String(count), `${count} ${game.player_noun === "team" ? "teams of adults" : "adults"}`]);
  choices.push(...families);
  if (!choices.some(([each]) => each === value)) choices.push([value, file ? `Those in ${source}` : value]);

  function pick(choice: string) {
    const plain = withOption(withoutInput(request, source), "players", []);
    onChange(
      choice.includes("\n")
        ? withInput({ ...plain, operands: [familyFile] }, familyFile, choice)
        : withOption({ ...plain, operands: [game.name] }, "players", [choice]),
    );
  }

  const help = saved.length === 0 ? "To use your own family, set it up under Game night first." : undefined;
  return <Select label="Who plays" help={help} value={value} choices={choices} onChange={pick} />;
}
