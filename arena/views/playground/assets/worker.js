// A worker, which does one job for jobs.js on an engine of its own.

import { Engine } from "./engine.js";

addEventListener("message", async ({ data: { module, method, values } }) => {
  try {
    const engine = await Engine.start(module);
    engine.onProgress = (part) => postMessage({ part });
    postMessage({ result: Reflect.get(engine, method).apply(engine, values) });
  } catch (error) {
    postMessage({ failure: error instanceof Error ? error.message : String(error) });
  }
});
