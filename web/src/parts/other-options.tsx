import { withOption } from "../engine/requests";
import type { Request } from "../engine/types";
import { RemoveButton } from "./fields";

interface Props {
  request: Request;
  /** Whether the form has a control for this value of an option. */
  isInForm(option: string, value: string): boolean;
  onChange(request: Request): void;
}

/** A link or a follow-up may ask more than a form has controls for. None of that may go unseen. */
export function OtherOptions({ request, isInForm, onChange }: Props) {
  const others = Object.entries(request.options).flatMap(([option, given]) => {
    const values = given === true ? [""] : given;
    return values
      .filter((value) => !isInForm(option, value))
      .map((value) => ({
        option,
        text: `${option} ${value}`,
        rest: values.filter((each) => each !== value),
      }));
  });
  return (
    <>
      {others.map(({ option, text, rest }) => (
        <div key={text} class="title-row">
          <span>
            Also: <code>{text}</code>
          </span>
          <RemoveButton
            label={`Remove ${text}`}
            onClick={() => onChange(withOption(request, option, rest))}
          />
        </div>
      ))}
    </>
  );
}
