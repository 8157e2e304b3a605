// Fetching a toolchain's files from this site, once, and keeping them in the browser's cache.

import { InputError } from "../../assets/engine.js";
import { course, siteAddress } from "./course.js";

/** @typedef {keyof typeof course.toolchains} ToolchainName */
/** @typedef {(done: number, total: number) => void} OnProgress in bytes */

/** There is none on a site without HTTPS, where only the browser's own caching helps. */
const cache = Promise.resolve(globalThis.caches?.open(`desc ${siteAddress}`)).catch(
  () => undefined,
);

/** @type {Map<string, Blob>} by address */
const held = new Map();

/** @param {string} address */
async function fromCache(address) {
  try {
    return held.get(address) ?? (await (await (await cache)?.match(address))?.blob());
  } catch {
    return undefined;
  }
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 * @param {(size: number) => void} onBytes
 */
async function download(address, signal, onBytes) {
  const { ok, body, status } = await fetch(address, { signal });
  if (!ok || !body) {
    throw new Error(`the host answered ${status}`);
  }
  const counter = new TransformStream({
    transform(chunk, controller) {
      onBytes(chunk.length);
      controller.enqueue(chunk);
    },
  });
  const unpacked = body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const blob = new Blob([await new Response(unpacked).arrayBuffer()]);
  await (await cache)?.put(address, new Response(blob)).catch(() => {}); // it may be full
  return blob;
}

async function forgetEarlierSites() {
  const files = Object.values(course.toolchains).flat();
  const wanted = files.map(({ address }) => new URL(address, siteAddress).href);
  const kept = await cache;
  for (const { url } of (await kept?.keys()) ?? []) {
    if (!wanted.includes(url)) {
      await kept?.delete(url);
    }
  }
}

/** @param {ToolchainName} name */
export async function isCached(name) {
  const found = await Promise.all(course.toolchains[name].map(({ address }) => fromCache(address)));
  return found.every(Boolean);
}

/**
 * @param {ToolchainName} name
 * @param {OnProgress} onProgress
 */
async function load(name, onProgress) {
  const files = course.toolchains[name];
  const found = await Promise.all(files.map(({ address }) => fromCache(address)));
  const total = files.reduce((sum, { size }, i) => sum + (found[i] ? 0 : size), 0);
  const failure = new AbortController();
  let done = 0;
  if (total > 0) {
    onProgress(0, total);
    await forgetEarlierSites().catch(() => {});
  }
  try {
    const loaded = files.map(async ({ name: file, address }, i) => {
      const count = (/** @type {number} */ size) => onProgress((done += size), total);
      const blob = found[i] ?? (await download(address, failure.signal, count));
      held.set(address, blob);
      return [file, blob];
    });
    return Object.fromEntries(await Promise.all(loaded));
  } catch (error) {
    failure.abort();
    throw new InputError(
      `The toolchain could not be fetched (${Object(error).message}). ` +
        "Check the connection, or reload the page, and run again. Your work is kept.",
    );
  }
}

/** @type {Map<ToolchainName, Promise<Record<string, Blob>>>} */
const loading = new Map();
/** @type {Map<ToolchainName, OnProgress | undefined>} */
const watchers = new Map();

/**
 * A download goes on when its run is stopped, and the next run joins it.
 * @param {ToolchainName} name
 * @param {OnProgress} [onProgress]
 * @returns {Promise<Record<string, Blob>>} by name
 */
export function loadToolchain(name, onProgress) {
  watchers.set(name, onProgress ?? watchers.get(name));
  const files =
    loading.get(name) ??
    load(name, (done, total) => watchers.get(name)?.(done, total)).finally(() =>
      loading.delete(name),
    );
  loading.set(name, files);
  return files;
}
