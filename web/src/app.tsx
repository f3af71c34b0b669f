import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Declarations } from "./engine/types";
import { hashOf, type Link, type Question, readLink, type Screen, screens } from "./link";
import logo from "./logo.svg?inline";
import { About } from "./parts/about";
import { Lab } from "./screens/lab";
import { Night } from "./screens/night";
import { Review } from "./screens/review";
import { Rule } from "./screens/rule";
import type { ScreenProps } from "./screens/screen";

const pages: Record<Screen, { title: string; lead: string; Body: ComponentType<ScreenProps> }> = {
  night: {
    title: "Game night",
    lead: "Handicaps that give everyone a fair chance, and that correct themselves after each game.",
    Body: Night,
  },
  rule: {
    title: "Try a rule",
    lead: "See what a house rule does to a game, by playing the same deals with it and without.",
    Body: Rule,
  },
  review: {
    title: "Review a game",
    lead: "Find what is wrong with a game, and the house rules that fix it best.",
    Body: Review,
  },
  lab: {
    title: "Everything else",
    lead: "Run any popsim command on your own experiment, film list, score sheet or player.",
    Body: Lab,
  },
};

/** A screen starts afresh with each question that it is opened on. */
type Visits = Partial<Record<Screen, { count: number; question?: Question }>>;

export function App({ declared }: { declared: Declarations }) {
  const [shown, setShown] = useState<Link>();
  const [visits, setVisits] = useState<Visits>({});
  // What each screen's form holds now, so that going back to it, or reloading, loses nothing.
  const [hashes] = useState<Partial<Record<Screen, string>>>({});

  function show(link: Link) {
    const { screen, question } = link;
    setShown(link);
    setVisits((old) =>
      old[screen] && !question
        ? old
        : { ...old, [screen]: { count: (old[screen]?.count ?? 0) + 1, question } },
    );
    document.title = `${pages[screen].title} · popsim`;
  }

  function follow() {
    const link = readLink(location.hash);
    const held = hashes[link.screen];
    if (link.question && !declared.games.some(({ name }) => name === link.question?.game))
      return show({ screen: link.screen, refusal: "This link is for a game that this page doesn't have." });
    show(location.hash === held ? { screen: link.screen } : link);
    if (held && !link.question && !link.refusal) history.replaceState(null, "", held);
  }

  useEffect(() => {
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);

  function open(screen: Screen, question: Question) {
    history.pushState(null, "", `#${screen}`);
    show({ screen, question });
    scrollTo(0, 0);
    document.querySelector("main")?.focus();
  }

  function remember(screen: Screen, question?: Question) {
    const hash = (question && hashOf(screen, question)) ?? `#${screen}`;
    hashes[screen] = hash;
    if (location.hash.slice(1).split("/")[0] === screen) history.replaceState(null, "", hash);
  }

  return (
    <>
      <header class="masthead">
        <p class="brand">
          <img src={logo} alt="" />
          popsim
        </p>
        <nav aria-label="Screens">
          {screens.map((screen) => (
            <a key={screen} href={`#${screen}`} aria-current={screen === shown?.screen ? "page" : undefined}>
              {pages[screen].title}
            </a>
          ))}
        </nav>
      </header>
      <main tabIndex={-1}>
        {shown?.refusal && (
          <p class="fault" role="alert">
            {shown.refusal}
          </p>
        )}
        {screens.map((screen) => {
          const { title, lead, Body } = pages[screen];
          const visit = visits[screen];
          return (
            visit && (
              <div key={`${screen}${visit.count}`} hidden={screen !== shown?.screen}>
                <h1>{title}</h1>
                <p class="lead">{lead}</p>
                <Body
                  declared={declared}
                  question={visit.question}
                  open={open}
                  remember={(question) => remember(screen, question)}
                />
              </div>
            )
          );
        })}
      </main>
      <About />
    </>
  );
}
