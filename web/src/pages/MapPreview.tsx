import type { Scene } from "../api/types";
import { Mat } from "../board/Mat";
import { ZoneArt } from "../board/Overlays";
import { MarkerArt } from "../board/Pieces";
import { FeatureArt } from "../board/Terrain";
import { indexed, ofType } from "../match/scene";

// Roughly how many pixels deep the map is drawn.
const PIXELS = 220;

/** The table as it stands before the first die or decision. */
export function MapPreview({ scene }: { scene: Scene | null }) {
  if (!scene)
    return (
      <div class="map">
        <div class="board" />
      </div>
    );
  const [[width, depth], items] = [scene.size, indexed(scene.items)];
  return (
    <figure class="map">
      <svg
        class="board"
        role="img"
        aria-label="The map"
        viewBox={`-1 -1 ${width + 2} ${depth + 2}`}
        style={{ "--pixel": depth / PIXELS }}
      >
        <Mat size={scene.size} />
        {ofType(items, "zone").map((zone) => (
          <ZoneArt key={zone.id} zone={zone} />
        ))}
        {ofType(items, "feature").map((feature) => (
          <FeatureArt key={feature.id} feature={{ ...feature, gauge: null }} />
        ))}
        {ofType(items, "marker").map((marker) => (
          <MarkerArt key={marker.id} marker={marker} />
        ))}
      </svg>
      <figcaption>
        <small>
          {width}″ × {depth}″
        </small>
      </figcaption>
    </figure>
  );
}
