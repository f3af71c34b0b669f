// Form controls, most of them made from the engine's declarations.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Game, Option, Setting } from "../engine/types";

export const capitalized = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A text whose numbers stand out. */
export const Figures = ({ text }: { text: string }) =>
  text.split(/(\d+(?:\.\d+)?%?)/).map((part, at) => (at % 2 ? <b key={at}>{part}</b> : part));

type Typed = { currentTarget: { value: string } };

interface FieldProps {
  label: string;
  help?: string;
  children(ids: { id: string; "aria-describedby"?: string }): ComponentChildren;
}

export function Field({ label, help, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-describedby": help && `${id}-help` })}
      {help && <small id={`${id}-help`}>{help}</small>}
    </div>
  );
}

interface SelectProps {
  label: string;
  help?: string;
  value: string;
  choices: (readonly [value: string, text: string])[];
  onChange(value: string): void;
}

export function Select({ label, help, value, choices, onChange }: SelectProps) {
  return (
    <Field label={label} help={help}>
      {(ids) => (
        <select {...ids} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          {choices.map(([each, text]) => (
            <option key={each} value={each}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Check(props: {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}) {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

export function RemoveButton(props: { label: string; disabled?: boolean; onClick(): void }) {
  const { label, ...rest } = props;
  return (
    <button type="button" class="icon" aria-label={label} {...rest}>
      ×
    </button>
  );
}

export function GamePicker(props: { games: Game[]; game: Game; onChange(game: Game): void }) {
  const { games, game, onChange } = props;
  const group = useId();
  return (
    <fieldset>
      <legend>Game</legend>
      <div class="games">
        {games.map((each) => (
          <label key={each.name}>
            <input type="radio" name={group} checked={each === game} onChange={() => onChange(each)} />
            <span>{each.title}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function SettingField(props: { setting: Setting; value?: string; onChange(value: string): void }) {
  const { setting, value = setting.default, onChange } = props;
  const label = capitalized(setting.label);
  const help = capitalized(setting.help);
  if (setting.kind === "boolean" || setting.kind === "choice") {
    const choices: SelectProps["choices"] =
      setting.kind === "choice"
        ? setting.choices.map((choice) => [choice, choice.replaceAll("_", " ")])
        : [
            ["true", "yes"],
            ["false", "no"],
          ];
    return <Select label={label} help={help} value={value} choices={choices} onChange={onChange} />;
  }
  const control = { value, onInput: (event: Typed) => onChange(event.currentTarget.value) };
  if (setting.kind === "text" || setting.kind === "structure") {
    return (
      <Field label={label} help={help}>
        {(ids) => <input {...ids} {...control} />}
      </Field>
    );
  }
  const limits = { min: setting.low, max: setting.high, step: setting.kind === "integer" ? 1 : "any" };
  return (
    <Field label={label} help={`${help} (${setting.range})`}>
      {(ids) => <input {...ids} {...control} {...limits} type="number" required />}
    </Field>
  );
}

interface OptionProps {
  option: Option;
  values?: string[] | true;
  isAtFault?: boolean;
  /** The id of a datalist. */
  suggestions?: string;
  onChange(values: string[] | true): void;
}

export function OptionField({ option, values, isAtFault, suggestions, onChange }: OptionProps) {
  if (option.kind === "toggle" || (option.kind === "optional" && values === true)) {
    return (
      <Check checked={values !== undefined} onChange={(isOn) => onChange(isOn || [])}>
        <b>{option.name}</b> <small>{option.help}</small>
      </Check>
    );
  }
  const text = Array.isArray(values) ? values.join("\n") : "";
  const control = {
    value: text,
    placeholder: option.value,
    spellcheck: false,
    autocapitalize: "off",
    "aria-invalid": isAtFault,
    onInput({ currentTarget: { value } }: Typed) {
      onChange(value ? value.split("\n") : []);
    },
  } as const;
  return option.kind === "repeated" ? (
    <Field label={option.name} help={`${option.help}. One to a line.`}>
      {(ids) => <textarea {...ids} {...control} rows={text.split("\n").length} />}
    </Field>
  ) : (
    <Field label={option.name} help={option.help}>
      {(ids) => <input {...ids} {...control} list={suggestions} />}
    </Field>
  );
}
