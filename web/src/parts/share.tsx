import { useState } from "preact/hooks";
import { hashOf, type Question, type Screen } from "../link";
import { Dialog } from "./dialog";
import { Field } from "./fields";

export function Share({ screen, question }: { screen: Screen; question: Question }) {
  const [isOpen, setOpen] = useState(false);
  const [isCopied, setCopied] = useState(false);
  const hash = isOpen && hashOf(screen, question);
  const link = hash && location.href.split("#")[0] + hash;

  function share() {
    setCopied(false);
    setOpen(true);
  }

  return (
    <>
      <button type="button" class="quiet" onClick={share}>
        Share a link
      </button>
      {isOpen && (
        <Dialog title="Share a link" onClose={() => setOpen(false)}>
          {link ? (
            <>
              <Field
                label="Link"
                help="It holds this question, with any names and scripts, but no record of games."
              >
                {(ids) => (
                  <input {...ids} readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
                )}
              </Field>
              {location.protocol === "file:" && (
                <p class="note">
                  This page is a file on your device. To open the link elsewhere, put the part from # onward
                  after the address of any copy of the page.
                </p>
              )}
              <div class="actions">
                <button
                  type="button"
                  class="primary"
                  hidden={!navigator.clipboard}
                  onClick={() => navigator.clipboard.writeText(link).then(() => setCopied(true))}
                >
                  Copy
                </button>
                <span role="status">{isCopied && "Copied."}</span>
              </div>
            </>
          ) : (
            <p>These files are too large for a link. Download them, and send them instead.</p>
          )}
        </Dialog>
      )}
    </>
  );
}
