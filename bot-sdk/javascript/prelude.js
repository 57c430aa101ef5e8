// Runs before every script: it adds the globals that scripts expect, and returns what bot.c calls.

/**
 * @typedef {object} Host
 * @property {(text: string) => void} log
 * @property {() => number} fuelLeft
 * @property {() => number} clock
 * @property {(key: string, asBytes: boolean) => string | Uint8Array | undefined} get
 * @property {(key: string, value: string | Uint8Array) => void} set
 * @property {(key: string) => boolean} remove
 * @property {(key: string) => string | undefined} keyAfter
 * @property {(source: string) => unknown} compile Throws a `SyntaxError`.
 * @property {(compiled: unknown) => unknown} run Returns the value of the last statement.
 */

/** @param {Host} host */
(host) => {
  "use strict";
  // A sloppy script may assign to any global.
  const { Error, JSON, Object, Proxy, Reflect, String, Uint8Array } = globalThis;
  let source = "";

  /** @param {unknown} value */
  function show(value) {
    if (typeof value !== "object" || value instanceof Error) return String(value);
    /** @type {(key: string, item: unknown) => unknown} */
    const plain = (_, item) =>
      item instanceof Uint8Array || item instanceof Set || item instanceof Map ? [...item] : item;
    try {
      return JSON.stringify(value, plain);
    } catch {
      return Object.prototype.toString.call(value);
    }
  }

  /** @param {unknown[]} values */
  function log(...values) {
    host.log(`${values.map(show).join(" ")}\n`);
  }

  const storage = {
    /** @param {string} key */
    get: (key) => host.get(key, false),
    /** @param {string} key */
    getBytes: (key) => host.get(key, true),
    /** @type {(key: string, value: unknown) => void} */
    set: (key, value) => host.set(key, value instanceof Uint8Array ? value : String(value)),
    remove: host.remove,
    keys() {
      const keys = [];
      for (let key = host.keyAfter(""); key !== undefined; key = host.keyAfter(key)) keys.push(key);
      return keys;
    },
  };

  /** A browser's, but it lasts for one match. Items are its own properties, and are always strings. */
  function newLocalStorage() {
    /** @type {Map<string, string>} */
    const items = new Map();
    const methods = {
      /** @param {unknown} key */
      getItem: (key) => items.get(String(key)) ?? null,
      /** @type {(key: unknown, value: unknown) => void} */
      setItem: (key, value) => void items.set(String(key), String(value)),
      /** @param {unknown} key */
      removeItem: (key) => void items.delete(String(key)),
      /** @param {number} index */
      key: (index) => [...items.keys()][index] ?? null,
      clear: () => items.clear(),
      get length() {
        return items.size;
      },
    };
    return new Proxy(methods, {
      get: (_, key) => (key in methods ? Reflect.get(methods, key) : items.get(String(key))),
      set: (_, key, value) => (methods.setItem(key, value), true),
      has: (_, key) => key in methods || items.has(String(key)),
      deleteProperty: (_, key) => (methods.removeItem(key), true),
      ownKeys: () => [...items.keys()],
      getOwnPropertyDescriptor(_, key) {
        const value = items.get(String(key));
        return value === undefined ? value : { value, writable: true, enumerable: true, configurable: true };
      },
    });
  }

  Object.assign(globalThis, {
    arena: { log, storage, fuelLeft: host.fuelLeft, clock: host.clock },
    console: { log, debug: log, error: log, info: log, warn: log },
    localStorage: newLocalStorage(),
    window: globalThis,
  });

  /**
   * A top-level function, which need not be a property of the global object.
   * @param {string} name
   * @returns {Function | undefined}
   */
  function declared(name) {
    return /** @type {Function | undefined} */ (
      host.run(host.compile(`typeof ${name} == "function" ? ${name} : void 0`))
    );
  }

  /**
   * Runs the script. One that is a single function, other than `turn(view)`, is an entry in the Paint contest's form.
   * @param {string} text
   * @param {boolean} isPaint
   */
  function load(text, isPaint) {
    source = text;
    const opening = isPaint
      ? /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:async\s+)?function\b\s*(\(?)/.exec(source)
      : null;
    // The comma makes the function an expression, and unlike parentheses lets a semicolon follow it.
    const asExpression = () => host.run(host.compile(`0,${source}`));
    if (opening?.[1]) return { entry: asExpression() };
    const last = host.run(host.compile(source));
    const turn = declared("turn");
    if (turn && !(isPaint && turn.length > 1)) return { turn, finish: declared("finish") };
    const entry = isPaint && (opening ? asExpression() : last);
    if (typeof entry === "function" && entry.length !== 1) return { entry };
    throw "the script has no function `turn`\n  help: define `function turn(view)`, and return the action";
  }

  /** @param {unknown} thrown */
  function traceback(thrown) {
    // QuickJS throws this when it has no room even for an error.
    if (thrown === null) return "out of memory (or `throw null`): keep less, or raise `limits.memory`";
    if (!(thrown instanceof Error)) return show(thrown);
    const frames = String(thrown.stack).match(/^.*\bscript:\d+.*$/gm) ?? [];
    const lines = source.split("\n");
    const quoted = frames.map((frame, index) => {
      const line = lines[Number(/script:(\d+)/.exec(frame)?.[1]) - 1] ?? "";
      return frame === frames[index - 1] ? "" : `\n  ${frame.trim()}\n    ${line.trim().slice(0, 120)}`;
    });
    return String(thrown).slice(0, 1000) + quoted.join("");
  }

  /** @param {unknown} value */
  function describe(value) {
    return (typeof value === "string" ? JSON.stringify(value) : String(show(value))).slice(0, 80);
  }

  return { load, traceback, describe };
};
