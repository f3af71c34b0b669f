import { useState } from "preact/hooks";
import { unpack } from "../packed";
import { Dialog } from "./dialog";

export function About() {
  const [notices, setNotices] = useState<string>();
  return (
    <footer>
      <p>
        The dice, the decks and what players can do at each age are assumptions. Everything is worked out in
        this browser, and nothing is sent anywhere. The games' names belong to their publishers.{" "}
        <button type="button" class="quiet" onClick={() => unpack("notices").text().then(setNotices)}>
          Licenses
        </button>
      </p>
      {notices && (
        <Dialog title="Licenses" isWide onClose={() => setNotices(undefined)}>
          <pre>{notices}</pre>
        </Dialog>
      )}
    </footer>
  );
}
