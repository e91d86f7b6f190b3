// What a replay shows of what agents know and have done, as layers like those of lib/draw/minds.c.
/* exported MIND_LOOKS, overlayLook, coneLook, lineLayer, markLayer */
"use strict";

/**
 * By state, since a crowd asks for them thousands of times a frame.
 * @type {Map<string | undefined, Look>}
 */
const CONE_LOOKS = new Map();

/** @type {Record<string, Look>} */
const MIND_LOOKS = {
    open: { name: "doors", label: "open door", kind: "lines", stroke: THEME.door, width: 1, dash: 2 },
    door: { name: "doors", label: "door", kind: "lines", stroke: THEME.door, width: 3.5 },
    locked: { name: "doors", label: "locked door", kind: "lines", stroke: THEME.lock, width: 5 },
    heard: { name: "minds", label: "heard", kind: "lines", stroke: THEME.noise, width: 2, dash: 3 },
    names: { name: "minds", label: "names and states", kind: "marks", size: 11 },
};

/**
 * @param {OverlayData} overlay
 * @returns {Look}
 */
function overlayLook({ name: label, on, side }) {
    if (on === "guard")
        return { name: "minds", label, kind: "marks", marker: "gauge", size: 12, stroke: THEME.ink, width: 3 };
    if (on === "cell")
        return { name: "belief", label, kind: "cells", size: side, scale: { ramp: "haze", low: 0, high: 1 } };
    const scale = /** @type {const} */ ({ ramp: "belief", low: 0, high: 1 });
    return { name: "belief", label, kind: on === "point" ? "marks" : "lines", size: 3, width: 3.6, scale };
}

/**
 * A guard's cone has the colour of its state, and a camera's has its own.
 * @param {{state?: string, camera?: boolean}} guard
 * @returns {Look}
 */
function coneLook(guard) {
    const state = guard.camera ? "camera" : guard.state;
    const known = CONE_LOOKS.get(state);
    if (known)
        return known;
    const colour = new Map(THEME.states).get(state || "") || THEME.guardSight;
    /** @type {Look} */
    const look = {
        name: "cones", label: state ? `sight, ${state}` : "guard's sight", kind: "patches",
        fill: colour + "4d", stroke: colour + "d9", width: 0.7,
    };
    CONE_LOOKS.set(state, look);
    return look;
}

/** @type {(look: Look, marks: {x: number, y: number, value?: number, text?: string}[]) => Layer} */
function markLayer(look, marks) {
    return {
        ...look, x: marks.map(mark => mark.x), y: marks.map(mark => mark.y),
        values: marks.map(mark => mark.value || 0), texts: marks.map(mark => mark.text || ""),
    };
}

/**
 * Each line is x1, y1, x2, y2.
 * @type {(look: Look, lines: number[][]) => Layer}
 */
function lineLayer(look, lines) {
    return {
        ...look, x: lines.flatMap(line => [line[0], line[2]]), y: lines.flatMap(line => [line[1], line[3]]),
        counts: lines.map(() => 2),
    };
}
