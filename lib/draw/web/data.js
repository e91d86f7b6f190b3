// A page's data, and small helpers for its elements. Text only ever enters a page as text nodes.
/* exported parseData, loadData, byId, make, counted, showProblem, countUpTo */
"use strict";

/**
 * Parses JSON in which {per, deltas} stands for a column of numbers: see lib/draw/pack.h.
 * @param {string} json
 * @returns {any}
 */
function parseData(json) {
    /** @type {(value: any) => any} */
    const expand = value => {
        if (value === null || typeof value !== "object")
            return value;
        if (Array.isArray(value.deltas)) {
            let sum = 0;
            return Float64Array.from(value.deltas, delta => (sum += delta) / value.per);
        }
        if (Array.isArray(value))
            return typeof value[0] === "object" ? value.map(expand) : value;
        for (const key of Object.keys(value))
            value[key] = expand(value[key]);
        return value;
    };
    return expand(JSON.parse(json));
}

/**
 * The data that sk_page_write packed into this page.
 * @returns {Promise<any>}
 */
async function loadData() {
    const packed = atob(byId("data", HTMLScriptElement).text);
    const bytes = new Uint8Array(packed.length);
    for (let i = 0; i < packed.length; i++)
        bytes[i] = packed.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    return parseData(await new Response(stream).text());
}

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof type))
        throw new Error(`the page has no #${id}`);
    return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Partial<HTMLElementTagNameMap[K]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
function make(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
}

/** @type {(count: number, noun: string) => string} */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {unknown} problem */
function showProblem(problem) {
    document.body.prepend(make("p", { className: "problem" }, `This page cannot run: ${problem}`));
    console.error(problem);
}

/**
 * How many of `count` rising values are at most `limit`.
 * @param {number} count
 * @param {(index: number) => number} valueAt
 * @param {number} limit
 * @returns {number}
 */
function countUpTo(count, valueAt, limit) {
    let low = 0, high = count;
    while (low < high) {
        const middle = (low + high) >>> 1;
        if (valueAt(middle) <= limit)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
