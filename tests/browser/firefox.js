// Drives headless Firefox by WebDriver BiDi. Set FIREFOX to use a browser that is not on PATH.
"use strict";

const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const WebSocket = require("ws");
const { Browser, Page } = require("./page.js");

/**
 * WebDriver's names for the keys that are no letters.
 * @type {Record<string, string>}
 */
const KEYS = {
    Tab: "\ue004", Enter: "\ue006", Control: "\ue009", Escape: "\ue00c",
    ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015",
};

class Firefox extends Browser {
    constructor() {
        super();
        fs.writeFileSync(`${this.profile}/user.js`, 'user_pref("network.dns.disabled", true);\n');
        this.watch(spawn(process.env.FIREFOX || "firefox-esr",
            ["--headless", "--no-remote", "--profile", this.profile, "--remote-debugging-port", "0"],
            { stdio: ["ignore", "ignore", "pipe"], env: { ...process.env, HOME: this.profile } }));
        this.connected = this.connect();
    }

    async connect() {
        const listening = /listening on (ws:\S+)\n/;
        while (!listening.test(this.complaints))
            await Promise.race([once(this.child.stderr, "data"), this.ended.then(why => Promise.reject(why))]);
        this.socket = new WebSocket(`${(listening.exec(this.complaints) || [])[1]}/session`);
        await once(this.socket, "open");
        this.socket.on("message", (/** @type {unknown} */ json) => {
            const message = JSON.parse(String(json)), params = message.params || {};
            this.receive(message, (params.source || params).context);
        });
        await this.send("session.new", { capabilities: { alwaysMatch: { unhandledPromptBehavior: "ignore" } } });
        await this.send("session.subscribe", { events: ["log.entryAdded", "browsingContext.userPromptOpened"] });
    }

    /** @param {string} json */
    write(json) {
        this.socket.send(json);
    }

    /** @returns {Promise<Page>} */
    async newPage() {
        await this.connected;
        return new FirefoxPage(this, (await this.send("browsingContext.create", { type: "tab" })).context);
    }

    close() {
        return this.end("browser.close");
    }
}

class FirefoxPage extends Page {
    /** @type {(method: string, params?: object) => Promise<any>} */
    send(method, params = {}) {
        return this.browser.send(method, { context: this.id, ...params });
    }

    /** @type {(method: string, params: any) => void} */
    notice(method, params) {
        if (method === "browsingContext.userPromptOpened")
            this.send("browsingContext.handleUserPrompt", { accept: this.answerDialog(params.message) });
        else if (params.level === "error")
            this.problems.push(params.text);
    }

    /** @type {(url: string, width: number, height: number) => Promise<void>} */
    async load(url, width, height) {
        await this.send("browsingContext.setViewport", { viewport: { width, height } });
        await this.send("browsingContext.navigate", { url, wait: "complete" });
    }

    /** @param {string} expression */
    async run(expression) {
        const target = { context: this.id };
        const { result, exceptionDetails } =
            await this.browser.send("script.evaluate", { expression, target, awaitPromise: true });
        if (exceptionDetails)
            throw new Error(`${expression}: ${exceptionDetails.text}`);
        /** @type {(remote: {type: string, value: any}) => any} */
        const plain = ({ type, value }) => {
            if (type === "array")
                return (value || []).map(plain);
            if (type === "object")
                return Object.fromEntries((value || []).map((/** @type {any[]} */ [key, part]) => [key, plain(part)]));
            // As in JSON, there is no negative zero.
            return type === "number" ? Number(value) + 0 : value;
        };
        return plain(result);
    }

    /** @type {(pointerType: string, paths: Place[][], duration: number) => Promise<void>} */
    pointers(pointerType, paths, duration) {
        /** @param {Place} place */
        const move = ({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) });
        return this.send("input.performActions", { actions: paths.map(([start, end], i) => ({
            type: "pointer", id: pointerType + i, parameters: { pointerType },
            actions: [move(start), { type: "pointerDown", button: 0 }, { type: "pause", duration }, move(end),
                { type: "pointerUp", button: 0 }],
        })) });
    }

    /** @type {Page["mouse"]} */
    mouse(start, end) {
        return this.pointers("mouse", [[start, end]], 0);
    }

    /** @type {Page["fingers"]} */
    fingers(paths, milliseconds) {
        return this.pointers("touch", paths, milliseconds);
    }

    /** @type {Page["keyboard"]} */
    keyboard(key, type) {
        return this.send("input.performActions",
            { actions: [{ type: "key", id: "keys", actions: [{ type, value: KEYS[key] || key }] }] });
    }

    async capture() {
        return (await this.send("browsingContext.captureScreenshot")).data;
    }

    closeTab() {
        return this.send("browsingContext.close");
    }
}

/** @typedef {import("./page.js").Place} Place */

module.exports = { Firefox };
