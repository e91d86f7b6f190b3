// A browser and its tabs, as the tests use them. chromium.js and firefox.js each supply the methods
// that are empty here.
"use strict";

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

/** @typedef {{x: number, y: number}} Place on the page */

/** Milliseconds for anything to happen, on however busy a machine. */
const PATIENCE = Number(process.env.SKULK_PATIENCE || 120000);

/** @param {number} milliseconds */
function pause(milliseconds) {
    return new Promise(resolve => setTimeout(resolve, milliseconds));
}

class Browser {
    constructor() {
        this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "skulk-browser-"));
        /** @type {Map<number, (reply: any) => void>} */
        this.waiting = new Map();
        /** @type {Map<string, Page>} */
        this.pages = new Map();
        this.sent = 0;
        this.complaints = "";
        /** @type {Promise<Error>} */
        this.ended = new Promise(() => {});
    }

    /** @param {any} child the browser's process */
    watch(child) {
        this.child = child;
        child.stderr.on("data", (/** @type {unknown} */ text) => this.complaints += text);
        this.ended = new Promise(resolve => {
            for (const ending of ["error", "exit"])
                child.on(ending, (/** @type {unknown} */ cause) => {
                    const error = new Error(`the browser ended (${cause}): ${this.complaints.slice(-2000)}`);
                    this.waiting.forEach(answer => answer({ error }));
                    resolve(error);
                });
        });
    }

    /** @param {string} _json */
    write(_json) {}

    /** @returns {Promise<Page>} */
    async newPage() {
        throw new Error("this is no particular browser");
    }

    /** @type {(message: any, about: string) => void} */
    receive(message, about) {
        const answer = this.waiting.get(message.id), page = this.pages.get(about);
        if (answer)
            answer(message);
        else if (page)
            page.notice(message.method, message.params);
    }

    /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
    send(method, params = {}, sessionId = undefined) {
        const id = ++this.sent;
        return new Promise((resolve, reject) => {
            const timer = setTimeout(() => reject(new Error(`${method}: no answer`)), 120000);
            this.waiting.set(id, ({ result, error, message }) => {
                clearTimeout(timer);
                this.waiting.delete(id);
                return error ? reject(new Error(`${method}: ${error.message || message}`)) : resolve(result);
            });
            this.write(JSON.stringify({ id, method, params, sessionId }));
        });
    }

    /**
     * Opens a file or a URL in a new tab, and waits for it to load.
     * @type {(address: string, width?: number, height?: number) => Promise<Page>}
     */
    async open(address, width = 1200, height = 760) {
        const page = await this.newPage();
        page.url = address.startsWith("http") ? address : `file://${path.resolve(address)}`;
        this.pages.set(page.id, page);
        await page.load(page.url, width, height);
        await page.until("location.href !== 'about:blank' && document.readyState === 'complete'");
        return page;
    }

    /** @param {string} method the one that ends it */
    async end(method) {
        const timer = setTimeout(() => this.child.kill("SIGKILL"), 10000);
        this.send(method).catch(() => {});
        await this.ended;
        clearTimeout(timer);
        fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
    }
}

class Page {
    /**
     * @param {Browser} browser
     * @param {string} id
     */
    constructor(browser, id) {
        this.browser = browser;
        this.id = id;
        this.url = "";
        this.modifiers = 0;
        /**
         * Console errors, exceptions, dialogs that were not expected, and requests for anything but the
         * page's own file or server.
         * @type {string[]}
         */
        this.problems = [];
        /**
         * For the dialogs that are expected.
         * @type {boolean[]}
         */
        this.answers = [];
    }

    /** @type {(method: string, params?: object) => Promise<any>} */
    async send(_method, _params = {}) {}

    /** @type {(method: string, params: any) => void} */
    notice(_method, _params) {}

    /** @type {(url: string, width: number, height: number) => Promise<void>} */
    async load(_url, _width, _height) {}

    /** @type {(expression: string) => Promise<any>} */
    async run(_expression) {}

    /** @type {(start: Place, end: Place) => Promise<void>} */
    async mouse(_start, _end) {}

    /**
     * Each finger goes down, waits, moves to its second place and lifts.
     * @type {(paths: Place[][], milliseconds: number) => Promise<void>}
     */
    async fingers(_paths, _milliseconds) {}

    /** @type {(key: string, type: string) => Promise<void>} */
    async keyboard(_key, _type) {}

    /** A PNG, in base64. */
    async capture() {
        return "";
    }

    async closeTab() {}

    /** @param {string} message */
    answerDialog(message) {
        if (this.answers.length === 0)
            this.problems.push(`a dialog: ${message}`);
        return this.answers.shift() || false;
    }

    /** @param {string} url */
    checkRequest(url) {
        const own = new URL(this.url), asked = new URL(url);
        const allowed = own.protocol === "file:" ? asked.pathname === own.pathname : asked.origin === own.origin;
        if (!allowed && asked.protocol !== "data:")
            this.problems.push(`a request for ${asked}`);
    }

    /**
     * Runs an expression, or a function with these arguments, in the page. It waits for a promise,
     * and gives a copy of the value.
     * @param {string | Function} code
     * @param {...unknown} values
     * @returns {Promise<any>}
     */
    evaluate(code, ...values) {
        return this.run(typeof code === "string" ? code : `(${code})(...${JSON.stringify(values)})`);
    }

    /**
     * Evaluates again and again, and gives the first value that is true.
     * @type {(code: string | Function, ...values: unknown[]) => Promise<any>}
     */
    async until(code, ...values) {
        for (const deadline = Date.now() + PATIENCE; Date.now() < deadline;) {
            const value = await this.evaluate(code, ...values);
            if (value)
                return value;
            await pause(25);
        }
        throw new Error(`never true: ${code}; the page's problems: ${this.problems}`);
    }

    async reload() {
        await this.evaluate("window.stale = true; setTimeout(() => location.reload())");
        // Asking fails while the page is between its two lives.
        while (!await this.evaluate("!window.stale && document.readyState === 'complete'").catch(() => false))
            await pause(25);
    }

    /** Waits until what has been asked for is drawn. */
    async frame() {
        await this.evaluate(() => new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    }

    /**
     * Sets an input or a select, and leaves the focus there, as a person would.
     * @type {(selector: string, value: string | number) => Promise<void>}
     */
    async set(selector, value) {
        await this.evaluate((/** @type {string} */ where, /** @type {string} */ text) => {
            const control = /** @type {HTMLInputElement} */ (document.querySelector(where));
            control.focus();
            control.value = text;
            for (const type of ["input", "change"])
                control.dispatchEvent(new Event(type, { bubbles: true }));
        }, selector, String(value));
        await this.frame();
    }

    /**
     * A place in an element, given as shares of its width and height.
     * @type {(selector: string, at?: number[]) => Promise<{x: number, y: number}>}
     */
    place(selector, at = [0.5, 0.5]) {
        return this.evaluate((/** @type {string} */ where, /** @type {number[]} */ [across, down]) => {
            const element = /** @type {Element} */ (document.querySelector(where));
            element.scrollIntoView({ block: "nearest" });
            const box = element.getBoundingClientRect();
            return { x: box.left + across * box.width, y: box.top + down * box.height };
        }, selector, at);
    }

    /**
     * With the real mouse, between two places as in `place`.
     * @type {(selector: string, from: number[], to: number[]) => Promise<void>}
     */
    async drag(selector, from, to) {
        const start = await this.place(selector, from);
        await this.mouse(start, from === to ? start : await this.place(selector, to));
        await this.frame();
    }

    /**
     * With a finger for each path of two places, held for a time before it moves.
     * @type {(selector: string, paths?: number[][][], milliseconds?: number) => Promise<void>}
     */
    async touch(selector, paths = [[[0.5, 0.5], [0.5, 0.5]]], milliseconds = 0) {
        const places = await Promise.all(paths.map(ends => Promise.all(ends.map(at => this.place(selector, at)))));
        await this.fingers(places, milliseconds);
        await this.frame();
    }

    /** @type {(selector: string, at?: number[]) => Promise<void>} */
    click(selector, at = [0.5, 0.5]) {
        return this.drag(selector, at, at);
    }

    /**
     * Presses and releases a key, named as in KeyboardEvent.key; or does just one of the two.
     * @type {(key: string, types?: string[]) => Promise<void>}
     */
    async key(key, types = ["keyDown", "keyUp"]) {
        for (const type of types)
            await this.keyboard(key, type);
        await this.frame();
    }

    /** @param {string} key to press with Control */
    async shortcut(key) {
        await this.keyboard("Control", "keyDown");
        await this.key(key);
        await this.keyboard("Control", "keyUp");
    }

    /**
     * Clicks a field, types over what it holds, and presses Enter.
     * @type {(selector: string, text: string) => Promise<void>}
     */
    async enter(selector, text) {
        await this.click(selector, [0.3, 0.5]);
        await this.shortcut("a");
        for (const key of [...text, "Enter"])
            await this.key(key);
    }

    /** @param {string} file a PNG to write */
    async screenshot(file) {
        await this.frame();
        fs.writeFileSync(file, await this.capture(), "base64");
    }

    /** Closes the tab, and gives its problems. */
    async close() {
        await this.closeTab().finally(() => this.browser.pages.delete(this.id));
        return this.problems;
    }
}

module.exports = { Browser, Page, pause };
