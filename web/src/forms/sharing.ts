/** A form's draft as part of a link, and its results as a spreadsheet. */

import type { Draft, Form } from "../api/types";

const LONGEST_LINK = 8000;

const through = (bytes: BlobPart, stream: CompressionStream | DecompressionStream) =>
  new Response(new Blob([bytes]).stream().pipeThrough(stream));

export async function packed(draft: Draft) {
  const squeezed = await through(JSON.stringify(draft), new CompressionStream("deflate-raw")).arrayBuffer();
  return btoa(String.fromCharCode(...new Uint8Array(squeezed)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

export async function unpacked(text: string): Promise<Draft> {
  try {
    const plain = atob(text.slice(0, LONGEST_LINK).replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(plain, (character) => character.charCodeAt(0));
    return await through(bytes, new DecompressionStream("deflate-raw")).json();
  } catch {
    throw new Error("The link is damaged, or was cut short.");
  }
}

/** A spreadsheet would run a name that starts like a formula. */
const cell = (value: string | number) =>
  typeof value === "number" ? value : `"${value.replace(/^[=+\-@\t\r]/, "'$&").replaceAll('"', '""')}"`;

export function csvOf({ charts = [], grids = [] }: Form) {
  const tables = [
    ...charts.map(({ title, bars }) => [
      [title, "Chance"],
      ...bars.map(({ label, chance }) => [label, chance]),
    ]),
    ...grids.map(({ title, columns, rows }) => [
      [title, ...columns],
      ...rows.map(([name, cells]) => [name, ...cells.map(({ value }) => value)]),
    ]),
  ];
  const text = tables.map((rows) => rows.map((row) => row.map(cell).join(",")).join("\r\n")).join("\r\n\r\n");
  // The mark tells Excel that it is UTF-8.
  return new Blob([`\ufeff${text}\r\n`], { type: "text/csv" });
}

export function download(content: Blob, name: string) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}
