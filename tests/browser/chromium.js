// Drives headless Chromium over its debugging pipe, with nothing but Node. Set CHROMIUM to use a
// browser that is not on PATH.
"use strict";

const { spawn } = require("node:child_process");
const { Browser, Page, pause } = require("./page.js");

const FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-extensions", "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

/**
 * Without its number, a key reaches the scripts but does nothing to a control.
 * @type {Record<string, number>}
 */
const KEY_NUMBERS = {
    Tab: 9, Enter: 13, Control: 17, Escape: 27, ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40,
};

class Chromium extends Browser {
    constructor() {
        super();
        // Chromium will not start as root with its sandbox on.
        const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
        this.watch(spawn(process.env.CHROMIUM || "chromium", [...FLAGS, ...asRoot, `--user-data-dir=${this.profile}`],
            { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] }));
        let unread = "";
        this.child.stdio[3].on("error", (/** @type {unknown} */ error) => this.complaints += error);
        this.child.stdio[4].setEncoding("utf8").on("data", (/** @type {string} */ text) => {
            const messages = (unread + text).split("\0");
            unread = messages.pop() || "";
            messages.map(json => JSON.parse(json)).forEach(message => this.receive(message, message.sessionId));
        });
    }

    /** @param {string} json */
    write(json) {
        this.child.stdio[3].write(json + "\0");
    }

    /** @returns {Promise<Page>} */
    async newPage() {
        const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
        const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
        const page = new ChromiumPage(this, sessionId);
        await Promise.all(["Page", "Runtime", "Log", "Network"].map(domain => page.send(`${domain}.enable`)));
        return page;
    }

    close() {
        return this.end("Browser.close");
    }
}

class ChromiumPage extends Page {
    /** @type {(method: string, params?: object) => Promise<any>} */
    send(method, params = {}) {
        return this.browser.send(method, params, this.id);
    }

    /** @type {(method: string, params: any) => void} */
    notice(method, params) {
        if (method === "Runtime.exceptionThrown")
            this.problems.push(JSON.stringify(params.exceptionDetails));
        else if (method === "Runtime.consoleAPICalled" && params.type === "error")
            this.problems.push(JSON.stringify(params.args));
        else if (method === "Log.entryAdded" && params.entry.level === "error")
            this.problems.push(params.entry.text);
        else if (method === "Page.javascriptDialogOpening")
            this.send("Page.handleJavaScriptDialog", { accept: this.answerDialog(params.message) });
        else if (method === "Network.requestWillBeSent")
            this.checkRequest(params.request.url);
    }

    /** @type {(url: string, width: number, height: number) => Promise<void>} */
    async load(url, width, height) {
        await this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
        await this.send("Page.navigate", { url });
    }

    /** @param {string} expression */
    async run(expression) {
        const { result, exceptionDetails } =
            await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
        if (exceptionDetails)
            throw new Error(`${expression}: ${result.description}`);
        return result.value;
    }

    /** @type {Page["mouse"]} */
    async mouse(start, end) {
        const held = { button: "left", buttons: 1, clickCount: 1 };
        await this.send("Input.dispatchMouseEvent", { type: "mousePressed", ...held, ...start });
        if (start !== end)
            await this.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...held, ...end });
        await this.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...held, buttons: 0, ...end });
    }

    /** @type {Page["fingers"]} */
    async fingers(paths, milliseconds) {
        /** @type {(type: string, index: number) => Promise<void>} */
        const touch = (type, index) => this.send("Input.dispatchTouchEvent",
            { type, touchPoints: paths.map((path, id) => ({ id, ...path[index] })) });
        await touch("touchStart", 0);
        await pause(milliseconds);
        await touch("touchMove", 1);
        await this.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }

    /** @type {Page["keyboard"]} */
    async keyboard(key, type) {
        const letter = key.toUpperCase();
        const code = key === " " ? "Space" : key.length > 1 ? key : /\d/.test(key) ? `Digit${key}` : `Key${letter}`;
        if (key === "Control")
            this.modifiers = type === "keyDown" ? 2 : 0;
        const text = this.modifiers ? "" : key === "Enter" ? "\r" : key.length === 1 ? key : "";
        await this.send("Input.dispatchKeyEvent", {
            type, key, code, text: type === "keyDown" ? text : "", modifiers: this.modifiers,
            windowsVirtualKeyCode: KEY_NUMBERS[key] || (/[\w ]/.test(key) ? letter.charCodeAt(0) : 0),
        });
    }

    async capture() {
        return (await this.send("Page.captureScreenshot")).data;
    }

    closeTab() {
        return this.send("Page.close");
    }
}

module.exports = { Chromium };
