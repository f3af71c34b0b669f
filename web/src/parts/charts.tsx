import Chart from "chart.js/auto";
import { useEffect, useRef, useState } from "preact/hooks";
import { drawCharts } from "../../../analysis/output/charts.js";
import type { Answer } from "../engine/types";
import { Select } from "./fields";

// The report's chart code takes the library as a global.
Object.assign(globalThis, { Chart });

const chartsAtFirst = 2;

export function Charts({ charts }: { charts: Answer["charts"] }) {
  const variants = [...new Set(charts.map(({ variant }) => variant).filter(Boolean))];
  const [picked, setPicked] = useState("");
  const variant = variants.includes(picked) ? picked : variants[0];
  const [showsAll, setShowsAll] = useState(false);
  const offered = charts.filter((chart) => !chart.variant || chart.variant === variant);
  const parent = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const wanted = showsAll ? offered : offered.slice(0, chartsAtFirst);
    let erase = drawCharts(parent.current, wanted, charts);
    // A canvas keeps the colors that it was drawn in.
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => {
      erase();
      erase = drawCharts(parent.current, wanted, charts);
    };
    return () => {
      scheme.onchange = null;
      erase();
    };
  }, [charts, variant, showsAll]);

  return (
    <>
      {variant && (
        <Select
          label="Charts of"
          value={variant}
          choices={variants.map((each) => [each, each])}
          onChange={setPicked}
        />
      )}
      <div class="charts" ref={parent} />
      {offered.length > chartsAtFirst && (
        <button type="button" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer charts" : `Show all ${offered.length} charts`}
        </button>
      )}
    </>
  );
}
