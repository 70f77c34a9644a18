import { type Signal, useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { GRID_KEYS, type Grid, hexPath, marketPath, SURFACE_SETTINGS } from "#core/browser.ts";
import { mount } from "../mount.ts";
import { Button, Input, Select } from "../widgets/controls.tsx";
import { useInSight } from "../widgets/said.tsx";
import { useGestures } from "./gestures.ts";
import { cellAt, cellBeside, cornerOf, type XY } from "./places.ts";
import { changedMeasures, type SurfaceDraft, setMeasures } from "./surface.ts";

/** The piece that is being tried. */
interface TriedPiece {
  readonly piece: number;
  readonly side: number;
  readonly cell: XY;
  /** A key can move it out of sight, and a tap cannot. */
  readonly isByKey?: boolean;
}

interface SurfaceProps {
  readonly surface: SurfaceDraft;
}

interface TryingProps extends SurfaceProps {
  readonly tried: Signal<TriedPiece | undefined>;
}

/** Stands above the picture, and draws over it in place of the server's grid. */
export function GridTools({ surface }: SurfaceProps): VNode {
  const { role, grid, given, suggested, pieces, size } = surface;
  const [mode, tried] = [useSignal("look"), useSignal<TriedPiece>()];
  useEffect(() => mount(`${role}-grid`, () => <Overlay surface={surface} tried={tried} />), []);
  const modes = {
    look: "Look",
    move: "Move the grid",
    ...(pieces.length > 0 && { try: role === "board" ? "Try a tile" : "Try a token" }),
  };
  const choose = (value: string): void => {
    mode.value = value;
    if (value === "look") tried.value = undefined;
    if (value === "try")
      tried.value ??= { piece: 0, side: 0, cell: cellAt(surface, [size.width / 2, size.height / 2]) };
  };
  const advice = changedMeasures(given, suggested).map((measure) => measure.join(" "));
  const isChanged = changedMeasures(given, grid.value).length > 0;
  return (
    <>
      <div class="zoom" role="radiogroup" aria-label={`${SURFACE_SETTINGS[role]} tools`}>
        {Object.entries(modes).map(([value, label]) => (
          <label key={value}>
            <input
              type="radio"
              name={`tool-${role}`}
              value={value}
              checked={mode.value === value}
              onChange={() => choose(value)}
            />
            {label}
          </label>
        ))}
      </div>
      {mode.value === "move" && <Moving surface={surface} />}
      {mode.value === "try" && <Trying surface={surface} tried={tried} />}
      {/* It does not come and go with a change, or the picture would jump from under a drag. */}
      {(advice.length > 0 || mode.value === "move") && (
        <p class="actions">
          {advice.length > 0 && (
            <Button look="button" act={() => setMeasures(surface, suggested)}>
              Take the suggestion: {advice.join(", ")}
            </Button>
          )}
          <Button
            act={() => {
              grid.value = given;
            }}
          >
            Reset the grid
          </Button>
          <a href="#mending" style={{ visibility: isChanged ? "visible" : "hidden" }}>
            Download or publish
          </a>
        </p>
      )}
    </>
  );
}

function Overlay({ surface, tried: { value: tried } }: TryingProps): VNode {
  const { role, grid, isFlatTopped, size, pieces } = surface;
  const piece = tried && pieces[tried.piece];
  const side = tried && piece?.sides[tried.side];
  const [x, y] = side ? cornerOf(surface, tried.cell, side) : [];
  const own = useInSight<SVGRectElement>(tried?.isByKey === true && tried);
  return (
    <>
      <path d={role === "board" ? hexPath(grid.value, isFlatTopped, size) : marketPath(grid.value, size)} />
      {side && (
        <svg x={x} y={y} width={side.area.width} height={side.area.height} aria-hidden="true">
          <rect ref={own} width={side.area.width} height={side.area.height} fill="none" />
          <use href={`#sheet-${piece?.sheet}`} x={-side.area.x} y={-side.area.y} />
        </svg>
      )}
    </>
  );
}

function Moving({ surface }: SurfaceProps): VNode {
  useGestures(surface.role, {
    arrow([across, down], isShifted) {
      const key = `${across ? "x" : "y"}${isShifted ? "Step" : "Start"}` as const;
      setMeasures(surface, { [key]: surface.grid.value[key] + across + down });
    },
    drag() {
      const { xStart, yStart } = surface.grid.value;
      return ([x, y]) => setMeasures(surface, { xStart: xStart + x, yStart: yStart + y });
    },
  });
  return (
    <>
      <p class="soft">Drag the grid. On the picture, arrow keys nudge its start, and with Shift its steps.</p>
      <div class="fields">
        {GRID_KEYS.map((key) => (
          <MeasureField key={key} surface={surface} name={key} />
        ))}
      </div>
    </>
  );
}

function MeasureField({ surface, name }: SurfaceProps & { readonly name: keyof Grid }): VNode {
  const [value, label] = [surface.grid.value[name], `${SURFACE_SETTINGS[surface.role]} ${name}`];
  // What is half typed, such as a lone minus, stays in the field until the measure changes by other means.
  const typed = useSignal<{ text: string; value: number } | undefined>(undefined);
  const enter = (text: string): void => {
    if (text !== "") setMeasures(surface, { [name]: Number(text) });
    typed.value = { text, value: surface.grid.peek()[name] };
  };
  const nudge = (by: number): void => setMeasures(surface, { [name]: value + by });
  return (
    <div class="measure">
      <Button label={`Lower ${label}`} act={() => nudge(-1)}>
        −
      </Button>
      <Input
        id={`${surface.role}-${name}`}
        label={name}
        aria-label={label}
        type="number"
        value={typed.value?.value === value ? typed.value.text : value}
        enter={enter}
        onBlur={() => {
          typed.value = undefined;
        }}
      />
      <Button label={`Raise ${label}`} act={() => nudge(1)}>
        +
      </Button>
    </div>
  );
}

function Trying({ surface, tried }: TryingProps): VNode {
  const { role, pieces } = surface;
  const { piece = 0, side = 0, cell = [0, 0] as XY } = tried.value ?? {};
  const change = (to: Partial<TriedPiece>): void => {
    tried.value = { piece, side, cell, ...to };
  };
  useGestures(role, {
    tap: (at) => change({ cell: cellAt(surface, at) }),
    arrow: (direction) =>
      change({ cell: cellBeside(surface, tried.peek()?.cell ?? cell, direction), isByKey: true }),
  });
  const sides = pieces[piece]?.sides ?? [];
  return (
    <>
      <div class="fields">
        <Select
          id={`${role}-piece`}
          label={role === "board" ? "Tile" : "Token"}
          value={piece}
          choices={pieces.map(({ label }, index) => [index, label] as const)}
          choose={(index) => change({ piece: Number(index), side: 0 })}
        />
        <Button act={() => change({ side: (side + 1) % Math.max(1, sides.length) })}>
          {role === "board" ? "Turn it" : "Flip it"}
        </Button>
      </div>
      <p class="soft">
        Tap {role === "board" ? "a hex" : "a price"}, or use the arrow keys on the picture.{" "}
        <span role="status">
          Column {cell[0]}, row {cell[1]}, {sides[side]?.label}.
        </span>
      </p>
    </>
  );
}
