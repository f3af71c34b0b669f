// `compare` tries the rules that `rule` adds only while nothing is varied, and else keeps them in force throughout.
// The form always lists rules under `rule`, so a question that varies a setting must vary their switches too.

import { assigned, assignment, valuesOf, withAssigned, withOption } from "../engine/requests";
import type { Request } from "../engine/types";

export const isScript = (rule: string) => rule.endsWith(".lua");
export const nameOfRule = (rule: string) => rule.replace(/\.lua$/, "");

const offAndOn = "false,true";

/** What the engine is asked. */
export function comparisonOf(form: Request): Request {
  if (valuesOf(form, "vary").length === 0) return form;
  let request = withOption(form, "rule", []);
  for (const rule of valuesOf(form, "rule")) {
    request = withAssigned(request, "vary", `house.${nameOfRule(rule)}.on`, offAndOn);
    if (isScript(rule)) request = withAssigned(request, "set", `house.${nameOfRule(rule)}.script`, rule);
  }
  return request;
}

/** The reverse, for a comparison that the engine proposed. */
export function formOf(comparison: Request): Request {
  let form = { ...comparison, command: "compare" };
  for (const [key, values] of valuesOf(comparison, "vary").map(assignment)) {
    const name = /^house\.(.*)\.on$/.exec(key)?.[1];
    if (!name || values !== offAndOn) continue;
    const rule = assigned(form, "set", `house.${name}.script`) ?? name;
    form = withAssigned(withAssigned(form, "vary", key), "set", `house.${name}.script`);
    form = withOption(form, "rule", [...valuesOf(form, "rule"), rule]);
  }
  return form;
}

/** Another command, for the table with every change made. */
export function withAllChanges(form: Request, command: "replay" | "settings"): Request {
  const changes = valuesOf(form, "vary")
    .map(assignment)
    .map(([key, values]) => `${key}=${values.split(",").at(-1)}`);
  let request = withOption({ ...form, command, options: {} }, "set", [...valuesOf(form, "set"), ...changes]);
  for (const option of ["players", "rule", "seed"])
    request = withOption(request, option, valuesOf(form, option));
  return request;
}
