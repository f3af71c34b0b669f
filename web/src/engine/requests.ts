// Reading and changing a request's options, which are what the forms edit.

import type { Request } from "./types";

export function valuesOf(request: Request, option: string): string[] {
  const values = request.options[option];
  return Array.isArray(values) ? values : [];
}

/** No values take the option away. */
export function withOption(request: Request, option: string, values: string[] | true): Request {
  const options = { ...request.options, [option]: values };
  if (values !== true && values.length === 0) delete options[option];
  return { ...request, options };
}

/** A form keeps the blank lines that are being typed. */
export function trimmed(form: Request): Request {
  const lines = (values: string[]) => values.map((value) => value.trim()).filter(Boolean);
  let request = { ...form, operands: lines(form.operands) };
  for (const [option, values] of Object.entries(form.options))
    request = withOption(request, option, values === true || lines(values));
  return request;
}

/** Splits KEY=VALUE. */
export function assignment(text: string): [key: string, value: string] {
  const [key = "", ...rest] = text.split("=");
  return [key, rest.join("=")];
}

/** What the option `set` or `vary` gives a key. */
export function assigned(request: Request, option: "set" | "vary", key: string): string | undefined {
  return valuesOf(request, option)
    .map(assignment)
    .findLast(([each]) => each === key)?.[1];
}

export function withAssigned(request: Request, option: "set" | "vary", key: string, value?: string): Request {
  const values = valuesOf(request, option);
  const at = values.findIndex((each) => assignment(each)[0] === key);
  const entry = value === undefined ? [] : [`${key}=${value}`];
  return withOption(request, option, at < 0 ? [...values, ...entry] : values.toSpliced(at, 1, ...entry));
}

export const withInput = (request: Request, name: string, content: string | number[]): Request => ({
  ...request,
  inputs: { ...request.inputs, [name]: content },
});

/** A name that no input has yet. */
export function freeName({ inputs = {} }: Request, stem: string, ending: string): string {
  let name = stem + ending;
  for (let number = 2; name in inputs; ++number) name = `${stem}_${number}${ending}`;
  return name;
}

export function withoutInput(request: Request, name: string): Request {
  const { [name]: _, ...inputs } = request.inputs ?? {};
  return { ...request, inputs };
}
