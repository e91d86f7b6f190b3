// Requests to liveview, and the line on which their outcomes show. Needs data.js.
/* global parseData */
/* exported ask, tell */
"use strict";

/**
 * The page's own address holds the token, and the action is relative to it.
 * @param {string} action
 * @param {object} request
 * @returns {Promise<any>} rejected with liveview's message if it refuses
 */
async function ask(action, request) {
    const response = await fetch(action, { method: "POST", body: JSON.stringify(request) }).catch(() => {
        throw new Error("liveview has stopped; start it again, and open the new address");
    });
    const text = await response.text();
    const reply = response.ok ? parseData(text) : { error: text };
    if (reply.error)
        throw new Error(reply.error);
    return reply;
}

/**
 * @param {HTMLElement} line
 * @param {unknown} news an Error is shown as one
 */
function tell(line, news) {
    line.textContent = news instanceof Error ? news.message : String(news);
    line.classList.toggle("bad", news instanceof Error);
}
