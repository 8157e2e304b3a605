// Calling a worker's functions from the page, one call at a time.

/** The call took longer than it was given, and its worker has been ended. */
export class Overdue extends Error {}

/**
 * @typedef {object} CallOptions
 * @property {AbortSignal} [signal] ends the worker, unless the call is over
 * @property {number} [limitMs]
 * @property {(news: any) => void} [onNews] for what the worker passes to `tell` meanwhile
 */

export class Remote {
  isAlive = true;
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {(reason: unknown) => void} */
  #reject = () => {};

  /** @param {string} address */
  constructor(address) {
    this.#worker = new Worker(address, { type: "module" });
    this.#worker.onerror = ({ message }) =>
      this.end(new Error(message || "a part of this site could not be fetched; reload the page"));
  }

  /** @param {unknown} [reason] with which a call fails */
  end(reason) {
    this.isAlive = false;
    this.#worker.terminate();
    this.#worker.onmessage = null;
    this.#reject(reason);
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   * @param {CallOptions} options
   * @returns {Promise<any>}
   */
  call(name, values, options = {}) {
    const call = this.#last.then(() => this.#callNow(name, values, options));
    this.#last = call.catch(() => {});
    return call;
  }

  /**
   * @param {string} name
   * @param {unknown[]} values
   * @param {CallOptions} options
   */
  #callNow(name, values, { signal, limitMs, onNews }) {
    signal?.throwIfAborted();
    if (!this.isAlive) {
      throw new Error("a worker ended unexpectedly; run again");
    }
    const abort = () => this.end(signal?.reason);
    const timer = limitMs ? setTimeout(() => this.end(new Overdue()), limitMs) : undefined;
    signal?.addEventListener("abort", abort);
    return new Promise((resolve, reject) => {
      this.#reject = reject;
      this.#worker.onmessage = ({ data }) => {
        if ("news" in data) {
          onNews?.(data.news);
        } else if ("failure" in data) {
          this.end(new Error(data.failure));
        } else {
          resolve(data.result);
        }
      };
      this.#worker.postMessage({ name, values });
    }).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    });
  }
}

// ---- The worker's side ----

/** @param {Record<string, (...values: any[]) => any>} functions */
export function serve(functions) {
  addEventListener("message", async ({ data: { name, values } }) => {
    try {
      const result = await functions[name](...values);
      postMessage({ result }, { transfer: result?.sheet ? [result.sheet.buffer] : [] });
    } catch (error) {
      postMessage({ failure: error instanceof Error ? error.message : String(error) });
    }
  });
}

/** @param {unknown} news */
export function tell(news) {
  postMessage({ news });
}

/**
 * The toolchains fetch their own files. From now on they get these, and nothing else.
 * @param {Record<string, Blob>} files
 */
export function fetchOnly(files) {
  globalThis.fetch = async (address) => {
    const name = String(address).replace(/.*\//, "");
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(files[name], {
      status: name in files ? 200 : 404,
      headers: { "content-type": type },
    });
  };
}
