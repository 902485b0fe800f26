import { useMemo } from "preact/hooks";
import type { Point } from "../api/types";
import { scatter } from "./geometry";

const PIXELS = 1100;
const PATCHES = ["61 74 44", "38 48 32", "84 78 52", "70 60 44", "48 62 46"];

export function Mat({ size: [width, depth] }: { size: Point }) {
  const picture = useMemo(() => paint(width, depth), [width, depth]);
  return (
    <>
      <rect class="table-frame" x={-0.45} y={-0.45} width={width + 0.9} height={depth + 0.9} rx={0.3} />
      <image href={picture} width={width} height={depth} preserveAspectRatio="none" />
    </>
  );
}

/** Moor and bare earth, painted once: SVG noise filters are too slow to zoom. */
function paint(width: number, depth: number) {
  const canvas = document.createElement("canvas");
  const scale = PIXELS / Math.max(width, depth);
  [canvas.width, canvas.height] = [width * scale, depth * scale];
  const brush = canvas.getContext("2d", { willReadFrequently: true });
  if (!brush) return "";
  const random = scatter(width + depth);
  brush.scale(scale, scale);
  brush.fillStyle = "#3a422e";
  brush.fillRect(0, 0, width, depth);
  for (let n = 0; n < (width * depth) / 6; n++) {
    const [x, y, radius] = [random() * width, random() * depth, 0.6 + random() ** 2 * 4];
    const patch = brush.createRadialGradient(x, y, 0, x, y, radius);
    patch.addColorStop(0, `rgb(${PATCHES[n % PATCHES.length]} / 0.55)`);
    patch.addColorStop(1, `rgb(${PATCHES[n % PATCHES.length]} / 0)`);
    brush.fillStyle = patch;
    brush.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
  brush.lineWidth = 0.035;
  for (const colour of ["rgb(140 150 90 / 0.22)", "rgb(15 22 12 / 0.3)", "rgb(170 160 120 / 0.14)"]) {
    brush.strokeStyle = colour;
    brush.beginPath();
    for (let n = 0; n < width * depth * 0.7; n++) {
      const [x, y] = [random() * width, random() * depth];
      for (const lean of [-0.1, 0, 0.1]) {
        brush.moveTo(x + lean / 3, y);
        brush.lineTo(x + lean, y - 0.08 - random() * 0.14);
      }
    }
    brush.stroke();
  }
  return canvas.toDataURL("image/jpeg", 0.88);
}
