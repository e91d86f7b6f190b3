// liveview's page: the game and the gap explorer, one shown at a time.
/* global loadData, showProblem, LiveGame, GapExplorer */
/* exported liveReady */
"use strict";

/** @param {LiveData} data */
function startLive(data) {
    const game = new LiveGame(data), explorer = new GapExplorer(data);
    /** @param {boolean} exploring */
    const show = exploring => {
        game.reveal(!exploring);
        explorer.reveal(exploring);
    };
    for (const button of document.querySelectorAll("nav button"))
        button.addEventListener("click", () => show(button.matches(".to-gaps")));
    show(data.explore);
    return { game, explorer };
}

const liveReady = loadData().then(startLive).catch(showProblem);
