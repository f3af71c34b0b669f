// A link holds a whole question after its #, as SCREEN/FORMAT/DATA. The data is JSON, deflated, in base64url.
// It comes from a stranger, so it is limited in size and checked for shape.

import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import * as v from "valibot";

export const screens = ["night", "rule", "review", "lab"] as const;
export type Screen = (typeof screens)[number];

const format = "1";
const longestLink = 64_000;
const largestQuestion = 1_000_000;
const mostOptions = 500;

const texts = v.pipe(v.array(v.string()), v.maxLength(200));
const Question = v.object({
  game: v.string(),
  request: v.object({
    command: v.string(),
    operands: texts,
    options: v.pipe(
      v.record(v.string(), v.union([texts, v.literal(true)])),
      v.check((options) => Object.entries(options).flat(2).length <= mostOptions),
    ),
    inputs: v.optional(
      v.pipe(v.record(v.string(), v.union([v.string(), v.array(v.number())])), v.maxEntries(50)),
    ),
  }),
});
export type Question = v.InferOutput<typeof Question>;

/** Nothing, if the question is too large for a link. */
export function hashOf(screen: Screen, question: Question): string | undefined {
  const json = strToU8(JSON.stringify(question));
  if (json.length > largestQuestion || !v.is(Question, question)) return undefined;
  const data = btoa(strFromU8(deflateSync(json), true))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
  const hash = `#${screen}/${format}/${data.replaceAll("=", "")}`;
  return hash.length <= longestLink ? hash : undefined;
}

export interface Link {
  screen: Screen;
  question?: Question;
  /** Why the question could not be read. */
  refusal?: string;
}

export function readLink(hash: string): Link {
  const [name, number, data = ""] = hash.slice(1).split("/");
  const screen = screens.find((each) => each === name) ?? "night";
  if (number === undefined) return { screen };
  const refuse = (why: string) => ({ screen, refusal: `This link ${why}` });
  const tooLarge = refuse("is too large to open. Ask for its files instead.");
  if (hash.length > longestLink) return tooLarge;
  if (Number(number) > Number(format)) return refuse("is from a later popsim. Open it in the newest page.");
  try {
    const packed = strToU8(atob(data.replaceAll("-", "+").replaceAll("_", "/")), true);
    const json = inflateSync(packed, { out: new Uint8Array(largestQuestion + 1) });
    if (json.length > largestQuestion) return tooLarge;
    return { screen, question: v.parse(Question, JSON.parse(strFromU8(json))) };
  } catch {
    return refuse("is damaged, or was cut short. Ask for the whole of it.");
  }
}
