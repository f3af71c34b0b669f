// "Everything else": any command, with a form made from its declared options.

import { useEffect, useId } from "preact/hooks";
import { ask } from "../engine/client";
import { type Answered, answerTo, useJob } from "../engine/hooks";
import { freeName, trimmed, withInput, withOption } from "../engine/requests";
import type { Command, Content, Game, Request } from "../engine/types";
import type { Question } from "../link";
import { AnswerPanel } from "../parts/answer";
import { OptionField, Select } from "../parts/fields";
import { OtherOptions } from "../parts/other-options";
import { Share } from "../parts/share";
import { LabFiles } from "./lab-files";
import { type ScreenProps, useQuestion } from "./screen";

const example: Question = {
  game: "chef",
  request: {
    command: "compare",
    operands: ["scoring.toml"],
    options: {},
    inputs: {
      "scoring.toml": `game = "chef"
players = 3
games = "200k"

[[variants]]
name = "as in the box"

[[variants]]
name = "advanced"
rules.scoring = "advanced"
`,
    },
  },
};

export function Lab(props: ScreenProps) {
  const { commands, games } = props.declared;
  const { question, setQuestion, game, request, edit } = useQuestion(props, () => props.question ?? example);
  const job = useJob<Answered>();
  const fileList = useId();
  const command = commands.find(({ name }) => name === request.command);
  const files = Object.keys(request.inputs ?? {});
  const experiments = [...files.filter((name) => name.endsWith(".toml")), ...games.map(({ name }) => name)];
  const source = request.operands.length === 1 ? (request.operands[0] ?? "") : "";

  const run = (form: Request) => job.start(answerTo(trimmed(form)));
  useEffect(() => run(request), []);

  function pickCommand(next?: Command) {
    if (!next) return;
    const kept = Object.entries(request.options).filter(([name]) =>
      next.options.some((each) => each.name === name),
    );
    const usual = next.operands.startsWith("FILE")
      ? files.findLast((name) => !name.endsWith(".toml"))
      : game.name;
    const operand = next.takes_experiment ? (experiments.includes(source) ? source : experiments[0]) : usual;
    edit((old) => ({
      ...old,
      command: next.name,
      operands: [operand ?? ""],
      options: Object.fromEntries(kept),
    }));
  }

  function addFile(name: string, content: Content) {
    const isExperiment = command?.takes_experiment && name.endsWith(".toml");
    edit((old) => withInput({ ...old, operands: isExperiment ? [name] : old.operands }, name, content));
  }

  async function startExperiment(of?: Game) {
    if (!of) return;
    const { text = "" } = await ask({ command: "init", operands: [of.name, "-"], options: {} });
    setQuestion((old) => ({ ...old, game: of.name }));
    addFile(freeName(request, of.name, ".toml"), text);
  }

  return (
    <div class="columns even">
      <form
        class="panel"
        aria-label="The command to run"
        onSubmit={(event) => {
          event.preventDefault();
          run(request);
        }}
      >
        <LabFiles key={source} game={game} request={request} fault={job.fault} edit={edit} onAdd={addFile} />
        <Select
          label="Start a new experiment, with every setting listed"
          value=""
          choices={[["", "Choose a game"], ...games.map(({ name, title }) => [name, title] as const)]}
          onChange={(name) => startExperiment(games.find((each) => each.name === name))}
        />
        <div class="options">
          <Select
            label="Command"
            help={command?.summary}
            value={request.command}
            choices={commands.map(({ name }) => [name, name])}
            onChange={(name) => pickCommand(commands.find((each) => each.name === name))}
          />
          {command?.takes_experiment && experiments.includes(source) ? (
            <Select
              label="Experiment or game"
              value={source}
              choices={experiments.map((name) => [name, name])}
              onChange={(name) => edit((old) => ({ ...old, operands: [name] }))}
            />
          ) : (
            <OptionField
              option={{
                name: "Operands",
                kind: "repeated",
                value: "",
                help: command?.operands.toLowerCase().replaceAll("_", " ") ?? "",
              }}
              values={request.operands}
              onChange={(operands) => operands !== true && edit((old) => ({ ...old, operands }))}
            />
          )}
        </div>
        <details open={Object.keys(request.options).length > 0 || undefined}>
          <summary>Options of {request.command}</summary>
          {command?.options.map((option) => (
            <OptionField
              key={option.name}
              option={option}
              values={request.options[option.name]}
              isAtFault={job.fault?.option === option.name}
              suggestions={option.value === "FILE" ? fileList : undefined}
              onChange={(values) => edit((old) => withOption(old, option.name, values))}
            />
          ))}
          <datalist id={fileList}>
            {files.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </details>
        <OtherOptions
          request={request}
          isInForm={(option) => command?.options.some(({ name }) => name === option) ?? false}
          onChange={(next) => edit(() => next)}
        />
        <div class="actions">
          <button type="submit" class="primary">
            Run the command
          </button>
          <Share screen="lab" question={question} />
        </div>
      </form>
      <AnswerPanel
        job={job}
        request={trimmed(request)}
        onFollow={(next) => {
          edit(() => next);
          run(next);
        }}
      >
        Pick a command, and run it.
      </AnswerPanel>
    </div>
  );
}
