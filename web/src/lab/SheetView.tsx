import type { ComponentChildren } from "preact";
import { ChartView } from "../forms/Charts";
import { Icon } from "../ui/Icon";
import type { Heading, Line, Sheet } from "./api";
import { shown } from "./words";

// A table with more columns than this takes the page's whole width.
const MOST_IN_HALF = 3;
const MOST_AS_ROWS = 5; // bars of a histogram
const MOST_BARS = 10; // that fit on a phone

interface PanelProps {
  title: string;
  isWide: boolean;
  onDownload: () => void;
  children: ComponentChildren;
}

export function Panel({ title, isWide, onDownload, children }: PanelProps) {
  return (
    <section class={`box lab-sheet ${isWide ? "wide" : ""}`} aria-label={title}>
      <div class="row">
        <h2 class="grow">{title}</h2>
        <button type="button" class="quiet" aria-label={`Download ${title} as CSV`} onClick={onDownload}>
          <Icon name="download" />
          CSV
        </button>
      </div>
      {children}
    </section>
  );
}

export function Scrolling({ children }: { children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="lab-scroller" tabIndex={0}>
      {children}
    </div>
  );
}

export function SheetView({ sheet, onDownload }: { sheet: Sheet; onDownload: () => void }) {
  const { title, columns, rows, plot = "", par } = sheet;
  const name = columns[0] as Heading;
  const isHistogram = name.style === "whole" && plot && par == null && rows.length > MOST_AS_ROWS;
  const bars = isHistogram ? binned(rows, name.key, plot) : [];
  return (
    <Panel title={title} isWide={columns.length > MOST_IN_HALF} onDownload={onDownload}>
      <Scrolling>{isHistogram ? <ChartView chart={{ title, bars }} /> : <Rows sheet={sheet} />}</Scrolling>
      <Note sheet={sheet} />
    </Panel>
  );
}

/** Neighbouring rows share a bar, if there would be too many. */
function binned(rows: Line[], name: string, share: string) {
  const size = Math.ceil(rows.length / MOST_BARS);
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, n) => {
    const bin = rows.slice(n * size, (n + 1) * size);
    return {
      label: [...new Set([bin[0]?.[name], bin.at(-1)?.[name]])].join("–"),
      chance: bin.reduce((sum, row) => sum + Number(row[share]), 0),
    };
  });
}

/** A table, with its main figure drawn in each row. */
function Rows({ sheet }: { sheet: Sheet }) {
  const { columns, rows, plot, heat, group = "" } = sheet;
  const [name, ...figures] = columns.filter(({ key }) => key !== group) as [Heading, ...Heading[]];
  const scale = scaleOf(sheet);
  const kind = (column: Heading) => ((column.style ?? "text") === "text" ? "text" : "");
  const line = (row: Line, n: number) => (
    <tr key={n}>
      <th scope="row">{shown(row[name.key], name.style)}</th>
      {figures.map((column) => (
        <td key={column.key} class={kind(column)} style={heat ? shade(row[column.key], sheet) : {}}>
          {column.key === plot ? (
            <div class="lab-plotted">
              <Plot row={row} column={column} par={sheet.par} scale={scale} />
              <Figure row={row} column={column} />
            </div>
          ) : (
            <Figure row={row} column={column} />
          )}
        </td>
      ))}
    </tr>
  );
  return (
    <table class={`lab-table ${heat ? "heat" : ""}`}>
      <thead>
        <tr>
          {[name, ...figures].map((column) => (
            <th scope="col" key={column.key} class={column.key === plot ? "plotted" : kind(column)}>
              {column.label}
            </th>
          ))}
        </tr>
      </thead>
      {[...new Set(rows.map((row) => row[group]))].map((heading) => (
        <tbody key={heading}>
          {heading && (
            <tr>
              <th scope="rowgroup" colSpan={figures.length + 1} class="gold">
                {heading}
              </th>
            </tr>
          )}
          {rows.filter((row) => row[group] === heading).map(line)}
        </tbody>
      ))}
    </table>
  );
}

function Note({ sheet: { columns, plot, par, note } }: { sheet: Sheet }) {
  const plotted = columns.find(({ key }) => key === plot);
  const line = plotted && par != null ? `The dashed line is at ${shown(par, plotted.style)}.` : "";
  const text = [note, line.replace(/\+?(\d+)\.0%/, "$1%")].join(" ").trim();
  return text ? <small>{text}</small> : null;
}

function Figure({ row, column: { key, style, interval } }: { row: Line; column: Heading }) {
  return (
    <span class="lab-figure">
      {shown(row[key], style)}
      {interval && row[key] !== null && (
        <small>
          {" "}
          {shown(row[`${key}_low`], style)} to {shown(row[`${key}_high`], style)}
        </small>
      )}
    </span>
  );
}

type Scale = (value: number) => string;

function scaleOf({ rows, plot, par, columns }: Sheet): Scale {
  const keys = [`${plot}`, `${plot}_low`, `${plot}_high`];
  const values = rows
    .flatMap((row) => keys.map((key) => row[key]))
    .filter((each) => typeof each === "number");
  const isShare = columns.find(({ key }) => key === plot)?.style === "share";
  // Shares start from nothing, and the rest spread evenly about their line.
  const reach = Math.max(...values.map((value) => Math.abs(value - (par ?? 0)))) || 1;
  const [low, high] =
    isShare || par == null
      ? [Math.min(0, ...values), Math.max(...values, par === 0.5 ? 1 : 1.1 * (par ?? 0)) || 1]
      : [par - reach, par + reach];
  return (value) => `${(100 * (value - low)) / (high - low)}%`;
}

function Plot(props: { row: Line; column: Heading; par?: number | null; scale: Scale }) {
  const { row, column, par, scale } = props;
  const value = row[column.key];
  if (typeof value !== "number") return <span class="lab-plot" />;
  const ends = column.interval ? [row[`${column.key}_low`], row[`${column.key}_high`]] : [par ?? 0, value];
  const [from, to] = (ends as number[]).toSorted((a, b) => a - b) as [number, number];
  const side = par == null ? "" : from >= par && to > par ? "above" : to <= par && from < par ? "below" : "";
  return (
    <span
      class={`lab-plot ${column.interval ? side : "plain"}`}
      style={{ "--from": scale(from), "--to": scale(to), "--at": scale(value), "--par": scale(par ?? 0) }}
    >
      <i class="span" />
      {par != null && <i class="par" />}
      {column.interval && <i class="dot" />}
    </span>
  );
}

function shade(value: Line[string] | undefined, { par }: Sheet) {
  if (typeof value !== "number" || !par) return {};
  const share = Math.min(Math.abs(value - par) / par, 1);
  return {
    background: `color-mix(in srgb, var(--${value > par ? "above" : "below"}) ${share * 100}%, var(--raised))`,
  };
}
