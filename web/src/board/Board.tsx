import { effect } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ChatButton } from "../match/Chat";
import { useMatch } from "../match/context";
import { IconButton } from "../ui/Icon";
import { Camera } from "./camera";
import { follow } from "./follow";
import { Ghosts } from "./Ghosts";
import { Labels } from "./Labels";
import { Mat } from "./Mat";
import { CueEffect, Marks, Reach, Sites, Zones } from "./Overlays";
import { Markers, Pieces, Ranges } from "./Pieces";
import { PingButton, Pings } from "./Pings";
import { Pointer } from "./pointer";
import { TerrainLayer } from "./Terrain";

export function Board() {
  const { live, aim } = useMatch();
  const svg = useRef<SVGSVGElement>(null);
  const world = useRef<SVGGElement>(null);
  const [hands, setHands] = useState<{ camera: Camera; pointer: Pointer }>();
  const { size } = live.table.opening;

  useLayoutEffect(() => {
    if (!svg.current) return;
    const camera: Camera = new Camera(svg.current, size, () => pointer.isDragging);
    const pointer = new Pointer(live, aim, camera);
    camera.showAll(true);
    setHands({ camera, pointer });
    let width = svg.current.clientWidth;
    const resizing = new ResizeObserver(([entry]) => {
      if (entry && Math.abs(entry.contentRect.width - width) > 1) camera.showAll(true);
      width = entry?.contentRect.width ?? width;
    });
    resizing.observe(svg.current);
    // Set by hand, so that panning draws nothing again.
    const stopDrawing = effect(() => {
      const transform = camera.transform.value;
      world.current?.setAttribute("transform", transform.toString());
      world.current?.style.setProperty("--pixel", String(1 / transform.k));
    });
    const stopFollowing = follow(camera, live, aim, () => pointer.isDragging);
    return () => {
      resizing.disconnect();
      stopDrawing();
      stopFollowing();
    };
  }, [live, aim, size]);

  return (
    <>
      <svg
        ref={svg}
        class="board"
        role="img"
        aria-label="The table"
        onPointerDown={hands?.pointer.down}
        onPointerMove={hands?.pointer.move}
        onPointerUp={hands?.pointer.up}
        onPointerCancel={hands?.pointer.cancel}
        onPointerLeave={hands?.pointer.leave}
      >
        <g ref={world} class="world">
          <g class="ground">
            <Mat size={size} />
            <Zones />
            <Ranges />
            <TerrainLayer />
          </g>
          <Reach />
          <Sites />
          <Markers />
          <Marks />
          <Pieces />
          <Ghosts />
          {hands && <Labels camera={hands.camera} />}
          <CueEffect />
          <Pings camera={hands?.camera} />
        </g>
      </svg>
      <div class="company-buttons">
        <ChatButton />
        <PingButton />
      </div>
      {hands && <CameraButtons camera={hands.camera} />}
    </>
  );
}

function CameraButtons({ camera }: { camera: Camera }) {
  const showAll = () => {
    camera.following.value = false;
    camera.showAll();
  };
  return (
    <div class="camera-buttons">
      <IconButton icon="plus" label="Zoom in" onClick={() => camera.zoomBy(1.4)} />
      <IconButton icon="minus" label="Zoom out" onClick={() => camera.zoomBy(1 / 1.4)} />
      {camera.following.value ? (
        <IconButton icon="fit" label="Show the whole table" onClick={showAll} />
      ) : (
        <IconButton icon="eye" label="Follow the action" onClick={() => (camera.following.value = true)} />
      )}
    </div>
  );
}
