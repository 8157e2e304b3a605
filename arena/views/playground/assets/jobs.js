// Slow work, off the page's thread. Each job has a new worker, as each match in the arena has a new
// process: a strategy's globals start fresh, its memory is given back, and it can be stopped.

/** @import { Engine } from "./engine.js" */
import { engineModule, workerAddress } from "./embedded.js";

/** @typedef {{signal: AbortSignal, onProgress?: Engine["onProgress"]}} Watchers */

/**
 * Calls a method of the engine. Once `signal` is aborted, the promise is never settled.
 * @template {"play" | "plan" | "bound" | "analyse"} Method
 * @param {Watchers} watchers
 * @param {Method} method
 * @param {Parameters<Engine[Method]>} values
 * @returns {Promise<ReturnType<Engine[Method]>>}
 */
export async function inWorker({ signal, onProgress }, method, ...values) {
  const module = await engineModule;
  return new Promise((resolve, reject) => {
    if (signal.aborted) {
      return;
    }
    const worker = new Worker(workerAddress);
    const stop = () => {
      worker.onmessage = worker.onerror = null;
      worker.terminate();
    };
    signal.addEventListener("abort", stop);
    worker.onmessage = ({ data }) => {
      if ("part" in data) {
        return onProgress?.(data.part);
      }
      stop();
      return "result" in data ? resolve(data.result) : reject(new Error(data.failure));
    };
    worker.onerror = ({ message }) => {
      stop();
      reject(new Error(message || "the browser did not start a worker"));
    };
    worker.postMessage({ module, method, values });
  });
}
