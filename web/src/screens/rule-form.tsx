// The parts of the form under "Try a rule".

import { useState } from "preact/hooks";
import { download } from "../download";
import {
  assigned,
  assignment,
  freeName,
  valuesOf,
  withAssigned,
  withInput,
  withOption,
} from "../engine/requests";
import type { Fault, Game, Request, RuleInForce } from "../engine/types";
import { Editor } from "../parts/editor";
import { Check, capitalized, Field, RemoveButton, Select, SettingField } from "../parts/fields";
import { FileButton } from "../parts/file-button";
import { isScript, nameOfRule } from "./comparison";

export interface FormProps {
  game: Game;
  request: Request;
  edit(change: (request: Request) => Request): void;
  /** The chosen rules, as the engine last read them. */
  inForce: RuleInForce[];
  fault?: Fault;
}

/** Turning a rule off takes its options with it. */
export function withRule(request: Request, rule: string, isOn: boolean): Request {
  const others = valuesOf(request, "rule").filter((each) => each !== rule);
  const changes = valuesOf(request, "set").filter((each) => !each.startsWith(`house.${nameOfRule(rule)}.`));
  return withOption(withOption(request, "set", changes), "rule", isOn ? [...others, rule] : others);
}

function RuleOptions({ rule, request, edit }: Pick<FormProps, "request" | "edit"> & { rule: RuleInForce }) {
  return (
    <div class="options">
      {rule.options.map((option) => {
        const key = `house.${rule.name}.${option.key.split(".").at(-1)}`;
        return (
          <SettingField
            key={key}
            setting={option}
            value={assigned(request, "set", key)}
            onChange={(value) => edit((old) => withAssigned(old, "set", key, value))}
          />
        );
      })}
    </div>
  );
}

export function ShippedRules({ game, request, edit, inForce }: FormProps) {
  const [search, setSearch] = useState("");
  const chosen = valuesOf(request, "rule");
  // The rules that the form opened with come first, and the order then holds still under the user's finger.
  const [rules] = useState(() =>
    game.rules.toSorted((a, b) => +chosen.includes(b.name) - +chosen.includes(a.name)),
  );
  const found = rules.filter(
    ({ name, says }) =>
      chosen.includes(name) || `${name} ${says}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const others = chosen.filter((rule) => !isScript(rule) && !rules.some(({ name }) => name === rule));
  return (
    <fieldset>
      <legend>
        House rules <small>{chosen.length} chosen</small>
      </legend>
      <Field label={`Search ${rules.length} rules`}>
        {(ids) => (
          <input
            {...ids}
            type="search"
            value={search}
            onInput={(event) => setSearch(event.currentTarget.value)}
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        )}
      </Field>
      <ul class="rules">
        {[...others.map((name) => ({ name, says: name, options: [] })), ...found].map((rule) => {
          const isOn = chosen.includes(rule.name);
          return (
            <li key={rule.name} class={isOn ? "chosen" : ""}>
              <Check checked={isOn} onChange={(on) => edit((old) => withRule(old, rule.name, on))}>
                <b>{capitalized(rule.name.replaceAll("_", " "))}.</b>{" "}
                {(isOn && inForce.find(({ name }) => name === rule.name)?.says) || rule.says}
              </Check>
              {isOn && <RuleOptions rule={rule} request={request} edit={edit} />}
            </li>
          );
        })}
        {found.length === 0 && <li>No rule has those words.</li>}
      </ul>
    </fieldset>
  );
}

const blankRule = 'says = "What the rule is, in one sentence."\n\nfunction at_start(game)\nend\n';

/** A script stays in the form whether or not it is being tried. */
const scriptsIn = (request: Request) => Object.keys(request.inputs ?? {}).filter(isScript);

export function OwnRules({ game, request, edit, inForce, fault }: FormProps) {
  const scripts = scriptsIn(request);
  const add = (name: string, text: string | number[]) =>
    edit((old) => withRule(withInput(old, name, text), name, true));

  function startFrom(shipped: string) {
    const source = game.rules.find(({ name }) => name === shipped)?.source ?? blankRule;
    edit((old) => withRule(old, shipped, false));
    add(freeName(request, "my_rule", ".lua"), source);
  }

  return (
    <details open={scripts.length > 0}>
      <summary>Write your own rule</summary>
      {scripts.map((name) => {
        const text = request.inputs?.[name];
        const isOn = valuesOf(request, "rule").includes(name);
        const rule = isOn ? inForce.find((each) => each.name === nameOfRule(name)) : undefined;
        return (
          typeof text === "string" && (
            <div key={name} class="script">
              <div class="title-row">
                <Check checked={isOn} onChange={(on) => edit((old) => withRule(old, name, on))}>
                  Try <b>{name}</b>
                </Check>
                <button type="button" class="quiet" onClick={() => download(name, text)}>
                  Download
                </button>
              </div>
              <Editor
                name={name}
                text={text}
                game={game}
                fault={fault}
                onChange={(typed) => edit((old) => withInput(old, name, typed))}
              />
              {rule && <p class="note">{rule.says}</p>}
              {rule && <RuleOptions rule={rule} request={request} edit={edit} />}
            </div>
          )
        );
      })}
      <Select
        label="Start from a copy of"
        help="A rule is a few lines of Lua. Type “game.” or press Ctrl+Space to see what it can read and do. To keep your rule, download it or share a link."
        value=""
        choices={[
          ["", "Choose a rule"],
          ["-", "a blank rule"],
          ...game.rules.map(({ name }) => [name, name.replaceAll("_", " ")] as const),
        ]}
        onChange={startFrom}
      />
      <FileButton label="Open a .lua file" accept=".lua" onFile={add} />
      <details>
        <summary>All that a rule can define, do and read</summary>
        <dl class="hooks">
          {game.hooks.map(({ kind, signature, help }) => (
            <div key={kind + signature}>
              <dt>
                <code>{signature}</code> <small>{kind}</small>
              </dt>
              <dd>{help}</dd>
            </div>
          ))}
        </dl>
      </details>
    </details>
  );
}

export function ChangedSettings({ game, request, edit }: FormProps) {
  const varied = valuesOf(request, "vary").map(assignment);
  const offered = game.settings.filter(
    ({ key, kind, source }) =>
      key.startsWith("rules.") && source !== "L" && kind !== "structure" && kind !== "text",
  );
  const vary = (key: string, values?: string) => edit((old) => withAssigned(old, "vary", key, values));

  function add(key: string) {
    const setting = offered.find((each) => each.key === key);
    if (!setting) return;
    const { default: usual, high } = setting;
    const nearby = Number(usual) + 1 <= high ? Number(usual) + 1 : setting.low;
    const choices = setting.kind === "boolean" ? ["true", "false"] : [...setting.choices, String(nearby)];
    vary(key, `${usual},${choices.find((choice) => choice !== usual)}`);
  }

  return (
    <details open={varied.length > 0}>
      <summary>Change a setting of the game</summary>
      {varied.map(([key, values]) => {
        const setting = offered.find((each) => each.key === key);
        const [usual, tried, ...more] = values.split(",");
        return (
          <div key={key} class="title-row">
            {setting && tried !== undefined && more.length === 0 ? (
              <SettingField
                setting={{ ...setting, label: `${setting.label}, in place of ${usual}` }}
                value={tried}
                onChange={(value) => vary(key, `${usual},${value}`)}
              />
            ) : (
              <code>{`${key}=${values}`}</code>
            )}
            <RemoveButton label={`Leave ${setting?.label ?? key} as it is`} onClick={() => vary(key)} />
          </div>
        );
      })}
      <Select
        label="Setting to change"
        value=""
        choices={[
          ["", "Choose a setting"],
          ...offered
            .filter(({ key }) => assigned(request, "vary", key) === undefined)
            .map(({ key, label }) => [key, label] as const),
        ]}
        onChange={add}
      />
    </details>
  );
}
