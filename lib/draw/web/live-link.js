// Requests to liveview, the line on which their outcomes show, and the page's address.
// Needs data.js.
/* global parseData, make */
/* exported ask, tell, followSave, readAddress, writeAddress */
"use strict";

/**
 * The page's own address holds the token, and the action is relative to it.
 * @param {string} action
 * @param {object} request
 * @returns {Promise<any>} rejected with liveview's message if it refuses
 */
async function ask(action, request) {
    const response = await fetch(action, { method: "POST", body: JSON.stringify(request) }).catch(() => undefined);
    // A liveview that was started again on the same port has another token.
    if (!response || response.status === 403)
        throw new Error("liveview has stopped, and its last lines say what it saved. Start it again, and open " +
            "the new address");
    const text = await response.text();
    const reply = response.ok ? parseData(text) : { error: text };
    if (reply.error)
        throw new Error(reply.error);
    return reply;
}

/**
 * @param {HTMLElement} line
 * @param {unknown} news an Error is shown as one
 * @param {{label: string, onclick: () => void}} [offer] a button to put after it
 */
function tell(line, news, offer) {
    line.replaceChildren(news instanceof Error ? news.message : String(news),
        ...offer ? [make("button", { onclick: offer.onclick }, offer.label)] : []);
    line.classList.toggle("bad", news instanceof Error);
}

/**
 * Tells how a save goes, for as long as it waits for the database.
 * @param {HTMLElement} line
 * @param {SaveNews} news
 * @returns {Promise<boolean>} whether it was saved
 */
async function followSave(line, news) {
    if (news.saving)
        tell(line, news.hindrance ? new Error(`Not saved yet, and liveview keeps trying: ${news.hindrance}`) :
            "Saving… another program is using the database, and this goes in as soon as it is free.");
    while (news.saving) {
        await new Promise(resolve => setTimeout(resolve, 250));
        news = await ask("saving", { save: news.saving }).catch(problem => ({ unsaved: problem.message }));
    }
    tell(line, news.saved || new Error(`Not saved: ${news.unsaved}`));
    return Boolean(news.saved);
}

/** What follows the # of the page's address. */
function readAddress() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/**
 * Changes some of it, with no new entry in the history. An empty value is left out.
 * @param {Record<string, string>} changes
 * @param {object} [state] for this tab alone, which a reload keeps
 */
function writeAddress(changes, state = history.state) {
    const entries = Object.entries({ ...readAddress(), ...changes }).filter(([, value]) => value !== "");
    history.replaceState(state, "", `${location.pathname}${entries.length ? "#" : ""}${new URLSearchParams(entries)}`);
}
