// liveview's page: the game and the gap explorer, one shown at a time.
/* global loadData, showProblem, readAddress, writeAddress, LiveGame, GapExplorer */
/* exported liveReady */
"use strict";

/** @param {LiveData} data */
function startLive(data) {
    const game = new LiveGame(data), explorer = new GapExplorer(data), usual = data.explore ? "gaps" : "game";
    const show = () => {
        const exploring = (readAddress().view || usual) === "gaps";
        game.reveal(!exploring);
        explorer.reveal(exploring);
    };
    for (const button of document.querySelectorAll("nav button"))
        button.addEventListener("click", () => {
            const view = button.matches(".to-gaps") ? "gaps" : "game";
            writeAddress({ view: view === usual ? "" : view });
            show();
        });
    addEventListener("hashchange", () => {
        if (game.started)
            game.start({}, history.state && history.state.game);
        show();
    });
    show();
    return { game, explorer };
}

const liveReady = loadData().then(startLive).catch(showProblem);
