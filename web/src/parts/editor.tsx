import { autocompletion, type Completion, snippetCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { indentOnInput, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Fault, Game } from "../engine/types";

function hookCompletions(game: Game): Completion[] {
  return game.hooks.flatMap(({ kind, signature, help }) => {
    const [label = "", parameters] = signature.split(/(?=\()/);
    const entry = { label, detail: parameters, info: help };
    if (kind === "question" || kind === "moment") {
      const body = kind === "question" ? "return #{usual}" : "#{}";
      return snippetCompletion(`${signature}\n\t${body}\nend`, entry);
    }
    return ["verb", "function", "field", "declaration"].includes(kind) ? entry : [];
  });
}

const settingCompletions = (game: Game): Completion[] =>
  game.settings.map(({ key, help, range }) => ({ label: key, detail: range, info: help }));

function languageOf(name: string, game: Game) {
  const isLua = name.endsWith(".lua");
  if (!isLua && !name.endsWith(".toml")) return [];
  const options = isLua ? hookCompletions(game) : settingCompletions(game);
  return [
    StreamLanguage.define(isLua ? lua : toml),
    autocompletion({
      icons: false,
      selectOnOpen: false, // Or Enter would turn a typed "end" into "at_end".
      override: [
        (context) => {
          const word = context.matchBefore(/[\w.]+/);
          const isProse = context.matchBefore(/^[^"]*"[^"]*|(--|# ).*/) !== null;
          return context.explicit || (word && !isProse) ? { from: word?.from ?? context.pos, options } : null;
        },
      ],
    }),
  ];
}

/** A fault that Lua found has its place only as Lua writes it, within the message. */
function lineAtFault(name: string, fault?: Fault): number | undefined {
  if (fault?.line && fault.file?.split("/").at(-1) === name) return fault.line;
  const afterName = fault?.message.split(`${name}:`).slice(1) ?? [];
  return afterName.map((rest) => Number(/^\d+/.exec(rest)?.[0])).find(Boolean);
}

/** What was typed is kept only in the address, which a closed tab takes with it. */
const askFirst = (event: Event) => event.preventDefault();

interface Props {
  name: string;
  text: string;
  game: Game;
  fault?: Fault;
  onChange(text: string): void;
}

export function Editor({ name, text, game, fault, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef({ text, onChange });
  latest.current.onChange = onChange;

  useLayoutEffect(() => {
    latest.current.text = text;
    const editor = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        indentOnInput(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        syntaxHighlighting(classHighlighter),
        languageOf(name, game),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": name, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (!docChanged) return;
          addEventListener("beforeunload", askFirst);
          latest.current.text = state.doc.toString();
          latest.current.onChange(latest.current.text);
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [name, game]);

  // A text that was not typed here, such as that of a file which was picked again.
  useLayoutEffect(() => {
    const editor = view.current;
    if (editor && text !== latest.current.text)
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const number = lineAtFault(name, fault);
    const line = number && editor.state.doc.line(Math.min(number, editor.state.doc.lines));
    const marks =
      fault && line
        ? [{ from: line.from, to: line.to, severity: "error" as const, message: fault.message }]
        : [];
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [name, game, fault]);

  return <div class="editor" ref={parent} />;
}
