import { useEffect } from "preact/hooks";
import { type Answered, answerTo, useJob } from "../engine/hooks";
import { trimmed, valuesOf, withInput, withOption } from "../engine/requests";
import type { Request } from "../engine/types";
import type { Question } from "../link";
import { AnswerPanel } from "../parts/answer";
import { GamePicker, OptionField } from "../parts/fields";
import { FileButton } from "../parts/file-button";
import { OtherOptions } from "../parts/other-options";
import { Share } from "../parts/share";
import { TablePicker } from "../parts/table-picker";
import { type ScreenProps, useQuestion } from "./screen";

const firstGames = 10_000;

const reviewOf = (game: string): Question => ({
  game,
  request: { command: "review", operands: [game], options: {} },
});

export function Review(props: ScreenProps) {
  const { question, setQuestion, game, request, edit } = useQuestion(props, () =>
    props.question?.request.command === "review" ? props.question : reviewOf(props.declared.games[0].name),
  );
  const job = useJob<Answered>();
  const review = () => job.start(answerTo(trimmed(request), firstGames));
  // A review is long, so it starts unasked only from a link.
  useEffect(() => {
    if (props.question) review();
  }, []);

  const tryToo = (name: string, text: string | number[]) =>
    edit((old) =>
      withOption(withInput(old, name, text), "try", [...new Set([...valuesOf(old, "try"), name])]),
    );
  const goal = props.declared.commands
    .find(({ name }) => name === "review")
    ?.options.find(({ name }) => name === "goal");
  const isFix = (next: Request) => next.command === "compare";

  return (
    <div class="columns">
      <form
        class="panel"
        aria-label="The game to review"
        onSubmit={(event) => {
          event.preventDefault();
          review();
        }}
      >
        <GamePicker
          games={props.declared.games}
          game={game}
          onChange={({ name }) => {
            setQuestion(reviewOf(name));
            job.reset();
          }}
        />
        <TablePicker game={game} request={request} onChange={(next) => edit(() => next)} />
        {goal && (
          <OptionField
            option={{
              ...goal,
              name: "Your own limits",
              value: "minutes<=20",
              help: goal.help.replaceAll("'", ""),
            }}
            values={request.options.goal}
            isAtFault={job.fault?.option === "goal"}
            onChange={(values) => edit((old) => withOption(old, "goal", values))}
          />
        )}
        <FileButton label="Try your own .lua rule too" accept=".lua" multiple onFile={tryToo} />
        <OtherOptions
          request={request}
          isInForm={(option) => option === "players" || option === "goal"}
          onChange={(next) => edit(() => next)}
        />
        <div class="actions">
          <button type="submit" class="primary">
            Review the game
          </button>
          <Share screen="review" question={question} />
        </div>
      </form>
      <AnswerPanel
        job={job}
        request={trimmed(request)}
        labelOf={(next) => (isFix(next) ? "Open under “Try a rule”" : undefined)}
        onFollow={(next) => props.open(isFix(next) ? "rule" : "lab", { game: game.name, request: next })}
      >
        A review checks a game's length, ties, fairness and room for skill. It then searches the house rules
        for fixes, which can take a few minutes. You can use the other screens meanwhile.
      </AnswerPanel>
    </div>
  );
}
