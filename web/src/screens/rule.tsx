import { useEffect, useState } from "preact/hooks";
import { type Answered, answerTo, useJob, useLookup } from "../engine/hooks";
import { assigned, valuesOf, withAssigned } from "../engine/requests";
import type { Game, Request } from "../engine/types";
import type { Question } from "../link";
import { AnswerPanel } from "../parts/answer";
import { GamePicker, SettingField } from "../parts/fields";
import { OtherOptions } from "../parts/other-options";
import { ReplayDialog } from "../parts/replay";
import { Share } from "../parts/share";
import { TablePicker } from "../parts/table-picker";
import { comparisonOf, formOf, isScript, nameOfRule, withAllChanges } from "./comparison";
import { ChangedSettings, OwnRules, ShippedRules } from "./rule-form";
import { type ScreenProps, useQuestion } from "./screen";

const example: Question = {
  game: "chef",
  request: { command: "compare", operands: ["chef"], options: { rule: ["pop_limit"] } },
};
const firstGames = 1000;
const strategyKey = "players.all.strategy";

export function Rule(props: ScreenProps) {
  const { question, setQuestion, game, request, edit } = useQuestion(props, () => {
    const first = props.question ?? example;
    return { ...first, request: formOf(first.request) };
  });
  const job = useJob<Answered>();
  const [replay, setReplay] = useState<Request>();
  const check = useLookup(withAllChanges(request, "settings"), 300);
  const rules = valuesOf(request, "rule");
  const hasChange = rules.length + valuesOf(request, "vary").length > 0;
  const strategy = game.settings.find(({ key }) => key === strategyKey);
  const playedBy = assigned(request, "set", strategyKey) ?? strategy?.default;
  const strategyHelp = game.strategies.find(({ name }) => name === playedBy)?.help;

  const compare = (form: Request) => job.start(answerTo(comparisonOf(form), firstGames));
  useEffect(() => {
    if (hasChange) compare(request);
  }, []);

  /** The user's own scripts stay, though they are no longer tried. */
  function pickGame({ name }: Game) {
    const inputs = Object.fromEntries(
      Object.entries(request.inputs ?? {}).filter(([file]) => isScript(file)),
    );
    setQuestion({ game: name, request: { command: "compare", operands: [name], options: {}, inputs } });
    job.reset();
  }

  function follow(next: Request) {
    if (next.command !== "compare") return props.open("lab", { game: game.name, request: next });
    edit(() => formOf(next));
    compare(formOf(next));
  }

  function isInForm(option: string, value: string) {
    if (option !== "set") return ["rule", "vary", "players"].includes(option);
    const owner = check.answer?.house_rules?.find(({ options }) =>
      options.some(({ key }) => value.startsWith(`${key}=`)),
    );
    const isPending = !check.answer && rules.some((rule) => value.startsWith(`house.${nameOfRule(rule)}.`));
    return value.startsWith(`${strategyKey}=`) || owner !== undefined || isPending;
  }

  const form = {
    game,
    request,
    edit,
    inForce: check.answer?.house_rules ?? [],
    fault: check.fault ?? job.fault,
  };
  return (
    <div class={props.question ? "columns even answer-first" : "columns even"}>
      <form
        class="panel"
        aria-label="The rule to try"
        onSubmit={(event) => {
          event.preventDefault();
          compare(request);
        }}
      >
        <GamePicker games={props.declared.games} game={game} onChange={pickGame} />
        <div class="options">
          <TablePicker game={game} request={request} onChange={(next) => edit(() => next)} />
          {strategy && (
            <SettingField
              setting={{ ...strategy, kind: "choice", label: "How they play", help: strategyHelp ?? "" }}
              value={playedBy}
              onChange={(value) =>
                edit((old) =>
                  withAssigned(old, "set", strategyKey, value === strategy.default ? undefined : value),
                )
              }
            />
          )}
        </div>
        <ShippedRules key={game.name} {...form} />
        <ChangedSettings {...form} />
        <OwnRules {...form} />
        <OtherOptions request={request} isInForm={isInForm} onChange={(next) => edit(() => next)} />
        <div class="actions pinned">
          <div role="status">{check.fault && <p class="fault">{check.fault.message}</p>}</div>
          <button type="submit" class="primary" disabled={!hasChange}>
            See what changes
          </button>
          <button type="button" onClick={() => setReplay(withAllChanges(request, "replay"))}>
            Step through a game
          </button>
          <Share screen="rule" question={question} />
        </div>
      </form>
      <AnswerPanel job={job} request={comparisonOf(request)} onFollow={follow}>
        Tick a house rule or change a setting, and then press “See what changes”.
      </AnswerPanel>
      {replay && <ReplayDialog request={replay} onClose={() => setReplay(undefined)} />}
    </div>
  );
}
