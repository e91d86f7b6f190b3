// The shapes of what the C side hands to the pages. Coordinates are the map's, times are seconds,
// headings are degrees from +x toward +y, and colours are CSS.

type Numbers = ArrayLike<number>;

/** lib/draw/pack.c writes this into every page, from lib/draw/theme.h. */
declare const THEME: {
    ink: string; faint: string; rule: string; wall: string; wallEdge: string;
    guard: string; hider: string; guardSight: string; hiderSight: string;
    alert: string; message: string; door: string; lock: string; noise: string;
    /** Names and colours. */
    states: [string, string][];
    /** Each runs from light to dark. */
    ramps: { cool: string[]; warm: string[]; belief: string[]; tiles: string[]; haze: string[] };
};

declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
    constructor(format: "deflate");
}

type Marker = "dot" | "square" | "diamond" | "triangle" | "star" | "cross" | "agent" | "speech" | "name" | "gauge";

/** As sk_look in lib/draw/scene.h. */
interface Look {
    /** What it is switched by; several layers may share one. */
    name: string;
    label?: string;
    kind: "area" | "outside" | "patches" | "lines" | "marks" | "cells";
    fill?: string;
    stroke?: string;
    /** Of the stroke, in pixels. */
    width?: number;
    dash?: number;
    /** With a ramp, the items' values from low to high colour them. */
    scale?: { ramp: keyof typeof THEME.ramps; low: number; high: number };
    marker?: Marker;
    /** A marker's radius in pixels, or a cell's side in map units. */
    size?: number;
    cased?: boolean;
}

interface Layer extends Look {
    x: Numbers;
    y: Numbers;
    /** The points in each ring or line. Marks and cells have one point each, and no counts. */
    counts?: Numbers;
    values?: Numbers;
    texts?: string[];
}

interface Rings { x: Numbers; y: Numbers; counts?: Numbers; kind?: Look["kind"] }

/** What follows a pointer from its press. */
interface Stroke { move(event: PointerEvent): void; end(): void; cancel(): void }

/** How a save went, as lib/live/saves.c writes it: a sentence, a number to ask about, or the cause. */
interface SaveNews { saved?: string; saving?: number; hindrance?: string; unsaved?: string }

/** Left, least y, right, greatest y. */
type Box = [number, number, number, number];

interface Scene {
    title: string;
    subtitle: string;
    view: Box;
    yDown: boolean;
    layers: Layer[];
}

type Team = "guard" | "hider";

interface Agent {
    team: Team;
    id: number;
    x: number;
    y: number;
    heading: number;
    seen: boolean;
    sight: Eyesight;
    name?: string;
    camera?: boolean;
    state?: string;
}

/** `rays` is 0 for exact sight, or the number in a fan. */
interface Eyesight { range: number; fov: number; rays: number }

/** Straight lines, each from point 2i to point 2i + 1. */
interface Lines { x: Numbers; y: Numbers }

/** As sk_volume in lib/draw/volume.h. */
interface Volume {
    /** The side of a column's tile. */
    cell: number;
    t1: number;
    t2: number;
    ground: Box;
    columns: { x: Numbers; y: Numbers; t1: Numbers; t2: Numbers };
    routes: { style: string; colour: string; x: Numbers; y: Numbers; t: Numbers }[];
}

interface Remark {
    t: number;
    kind: "sighted" | "lost" | "eliminated" | "heard" | "reached" | "state" | "bark" | "message";
    team: Team;
    agent: number;
    /** A hider, or a message's receiver; -1 for none, or for the whole team. */
    target: number;
    x?: number;
    y?: number;
    text: string;
}

/** As sk_traced_overlay in lib/draw/playback.h. */
interface OverlayData extends Lines {
    name: string;
    on: "segment" | "point" | "cell" | "guard" | "door";
    count: number;
    side: number;
    /** At each time, that many items change, each by a number of hundredths. */
    times: Numbers; counts: Numbers; items: Numbers; changes: Numbers;
}

interface Zone { visibility: number; box: Box; x: Numbers; y: Numbers }

/** As sk_playback in lib/draw/playback.h. */
interface PlaybackData {
    times: Numbers;
    tracks: { team: Team; id: number; count: number; name?: string; camera?: boolean; sight?: Eyesight }[];
    /** Every track's, one after another. */
    poses: { frame: Numbers; x: Numbers; y: Numbers; heading: Numbers; seen: Numbers };
    sight: { guard: Eyesight; hider: Eyesight };
    remarks: Remark[];
    remarkSeconds: number;
    close: number;
    zones: Zone[];
    doors: { line: number[]; locked: boolean }[];
    overlays: OverlayData[];
}
