import { useEffect, useState } from "preact/hooks";
import type { Declarations, Game, Request } from "../engine/types";
import type { Question, Screen } from "../link";

export interface ScreenProps {
  declared: Declarations;
  /** From a link, or from another screen. */
  question?: Question;
  open(screen: Screen, question: Question): void;
  /** Puts a question in the address bar, or takes it out. */
  remember(question?: Question): void;
}

export const gameNamed = ({ games }: Declarations, name: string): Game =>
  games.find((game) => game.name === name) ?? games[0];

/** The question that a screen's form edits, which the address bar follows. */
export function useQuestion({ declared, remember }: ScreenProps, first: () => Question) {
  const [question, setQuestion] = useState(first);
  useEffect(() => {
    const timer = setTimeout(() => remember(question), 400); // Browsers limit how often an address may change.
    return () => clearTimeout(timer);
  }, [question]);
  return {
    question,
    setQuestion,
    game: gameNamed(declared, question.game),
    request: question.request,
    edit: (change: (request: Request) => Request) =>
      setQuestion((old) => ({ ...old, request: change(old.request) })),
  };
}
