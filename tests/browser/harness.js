// Drives headless Chromium over its debugging pipe, with nothing but Node. Set CHROMIUM to use a
// browser that is not on PATH.
"use strict";

const { spawn } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--disable-extensions", "--remote-debugging-pipe",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
];

/** Milliseconds for anything to happen, on however busy a machine. */
const PATIENCE = 120000;

class Browser {
    constructor() {
        this.profile = fs.mkdtempSync(path.join(os.tmpdir(), "skulk-chromium-"));
        // Chromium will not start as root with its sandbox on.
        const asRoot = process.getuid() === 0 ? ["--no-sandbox"] : [];
        this.child = spawn(process.env.CHROMIUM || "chromium", [...FLAGS, ...asRoot, `--user-data-dir=${this.profile}`],
            { stdio: ["ignore", "ignore", "pipe", "pipe", "pipe"] });
        /** @type {Map<number, (reply: any) => void>} */
        this.waiting = new Map();
        /** @type {Map<string, Page>} */
        this.pages = new Map();
        this.sent = 0;

        let unread = "", complaints = "";
        this.child.stderr.on("data", (/** @type {unknown} */ text) => complaints += text);
        this.child.stdio[3].on("error", (/** @type {unknown} */ error) => complaints += error);
        this.child.stdio[4].setEncoding("utf8").on("data", (/** @type {string} */ text) => {
            const messages = (unread + text).split("\0");
            unread = messages.pop() || "";
            messages.forEach(message => this.receive(JSON.parse(message)));
        });
        /** @type {Promise<void>} */
        this.ended = new Promise(resolve => {
            for (const ending of ["error", "exit"])
                this.child.on(ending, (/** @type {unknown} */ cause) => {
                    const error = { message: `Chromium ended (${cause}): ${complaints.slice(-2000)}` };
                    this.waiting.forEach(answer => answer({ error }));
                    resolve();
                });
        });
    }

    /** @param {any} message */
    receive(message) {
        const answer = this.waiting.get(message.id), page = this.pages.get(message.sessionId);
        if (answer)
            answer(message);
        else if (page)
            page.notice(message.method, message.params);
    }

    /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
    send(method, params = {}, sessionId = undefined) {
        const id = ++this.sent;
        return new Promise((resolve, reject) => {
            const timer = setTimeout(() => reject(new Error(`${method}: no answer`)), PATIENCE);
            this.waiting.set(id, ({ result, error }) => {
                clearTimeout(timer);
                this.waiting.delete(id);
                return error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result);
            });
            this.child.stdio[3].write(JSON.stringify({ id, method, params, sessionId }) + "\0");
        });
    }

    /**
     * Opens a file or an http URL in a new tab, and waits for it to load.
     * @type {(address: string, width?: number, height?: number) => Promise<Page>}
     */
    async open(address, width = 1200, height = 760) {
        const url = address.startsWith("http") ? address : `file://${path.resolve(address)}`;
        const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
        const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
        const page = new Page(this, sessionId, url);
        this.pages.set(sessionId, page);
        await Promise.all(["Page", "Runtime", "Log", "Network"].map(domain => page.send(`${domain}.enable`)));
        await page.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor: 1, mobile: false });
        await page.send("Page.navigate", { url });
        await page.until("location.href !== 'about:blank' && document.readyState === 'complete'");
        return page;
    }

    async close() {
        const timer = setTimeout(() => this.child.kill("SIGKILL"), 10000);
        this.child.stdio[3].end(JSON.stringify({ id: 0, method: "Browser.close" }) + "\0");
        await this.ended;
        clearTimeout(timer);
        fs.rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
    }
}

class Page {
    /**
     * @param {Browser} browser
     * @param {string} session
     * @param {string} url
     */
    constructor(browser, session, url) {
        this.browser = browser;
        this.session = session;
        this.url = url;
        /** Console errors, exceptions, dialogs, and requests for anything but the page's own file or
         * server.
          
         * @type {string[]} */
        this.problems = [];
    }

    /** @type {(method: string, params: any) => void} */
    notice(method, params) {
        if (method === "Runtime.exceptionThrown") {
            this.problems.push(JSON.stringify(params.exceptionDetails));
        } else if (method === "Runtime.consoleAPICalled" && params.type === "error") {
            this.problems.push(JSON.stringify(params.args));
        } else if (method === "Log.entryAdded" && params.entry.level === "error") {
            this.problems.push(params.entry.text);
        } else if (method === "Page.javascriptDialogOpening") {
            this.problems.push(`a dialog: ${params.message}`);
            this.send("Page.handleJavaScriptDialog", { accept: false });
        } else if (method === "Network.requestWillBeSent") {
            const own = new URL(this.url), asked = new URL(params.request.url);
            const allowed = own.protocol === "file:" ? asked.pathname === own.pathname : asked.origin === own.origin;
            if (!allowed && asked.protocol !== "data:")
                this.problems.push(`a request for ${asked}`);
        }
    }

    /** @type {(method: string, params?: object) => Promise<any>} */
    send(method, params = {}) {
        return this.browser.send(method, params, this.session);
    }

    /**
     * Runs an expression, or a function with these arguments, in the page. It waits for a promise,
     * and gives a copy of the value.
     * @param {string | Function} code
     * @param {...unknown} values
     * @returns {Promise<any>}
     */
    async evaluate(code, ...values) {
        const expression = typeof code === "string" ? code : `(${code})(...${JSON.stringify(values)})`;
        const { result, exceptionDetails } =
            await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
        if (exceptionDetails)
            throw new Error(`${expression}: ${result.description}`);
        return result.value;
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
            await new Promise(resolve => setTimeout(resolve, 25));
        }
        throw new Error(`never true: ${code}; the page's problems: ${this.problems}`);
    }

    /** Waits until what has been asked for is drawn. */
    async frame() {
        await this.evaluate(() => new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    }

    /**
     * Sets an input or a select as a person would.
     * @type {(selector: string, value: string | number) => Promise<void>}
     */
    async set(selector, value) {
        await this.evaluate((/** @type {string} */ where, /** @type {string} */ text) => {
            const control = /** @type {HTMLInputElement} */ (document.querySelector(where));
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
        const start = await this.place(selector, from), end = await this.place(selector, to);
        const held = { button: "left", buttons: 1, clickCount: 1 };
        await this.send("Input.dispatchMouseEvent", { type: "mousePressed", ...held, ...start });
        if (from !== to)
            await this.send("Input.dispatchMouseEvent", { type: "mouseMoved", ...held, ...end });
        await this.send("Input.dispatchMouseEvent", { type: "mouseReleased", ...held, buttons: 0, ...end });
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
        const code = key === " " ? "Space" : key.length === 1 ? `Key${key.toUpperCase()}` : key;
        for (const type of types)
            await this.send("Input.dispatchKeyEvent", { type, key, code });
        await this.frame();
    }

    /** @param {string} file a PNG to write */
    async screenshot(file) {
        await this.frame();
        fs.writeFileSync(file, (await this.send("Page.captureScreenshot")).data, "base64");
    }

    /** Closes the tab, and gives its problems. */
    async close() {
        await this.send("Page.close").finally(() => this.browser.pages.delete(this.session));
        return this.problems;
    }
}

module.exports = { Browser, Page };
