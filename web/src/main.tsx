import { render } from "preact";
import { App } from "./app";
import { started } from "./engine/client";
import "./styles/base.css";
import "./styles/answer.css";
import "./styles/replay.css";
import "./styles/screens.css";

const root = document.getElementById("app") as HTMLElement;
render(<p class="starting">Starting popsim…</p>, root);
started.then(
  ({ declared }) => render(<App declared={declared} />, root),
  (error) =>
    render(
      <p class="starting" role="alert">
        This browser can't run popsim, which needs WebAssembly with SIMD and exceptions. Try a current Chrome,
        Edge, Firefox or Safari. ({String(error)})
      </p>,
      root,
    ),
);
