// A worker that plays a compiled strategy. Each match has a new instance, and so fresh globals.

/** @import { Order } from "./guest.js" */
import { Ending, Guest } from "./guest.js";
import { serve } from "./remote.js";

const [SUCCESS, EBADF] = [0, 8];

/** A trap this near to address 0, which is the stack's end, is taken for an overflow. */
const STACK_MARGIN = 8192;

/**
 * A match can print and read the time. It has no files.
 * @param {Guest} guest
 */
function systemCalls(guest) {
  const memory = () => new DataView(guest.memory());
  /** @type {Record<string, (...values: any[]) => number>} */
  const calls = {
    fd_write(descriptor, pieces, count, written) {
      let total = 0;
      for (let at = pieces; at < pieces + 8 * count; at += 8) {
        const size = memory().getUint32(at + 4, true);
        guest.print(guest.bytesAt(memory().getUint32(at, true), size));
        total += size;
      }
      memory().setUint32(written, total, true);
      return descriptor === 1 || descriptor === 2 ? SUCCESS : EBADF;
    },
    clock_time_get(clock, precision, time) {
      const microseconds = clock === 0 ? Date.now() * 1000 : Math.round(guest.elapsedUs);
      memory().setBigUint64(time, BigInt(microseconds) * 1000n, true);
      return SUCCESS;
    },
    environ_sizes_get(count, size) {
      [count, size].forEach((address) => memory().setUint32(address, 0, true));
      return SUCCESS;
    },
    random_get(address, size) {
      crypto.getRandomValues(/** @type {Uint8Array<ArrayBuffer>} */ (guest.bytesAt(address, size)));
      return SUCCESS;
    },
    proc_exit(code) {
      throw new Ending("exit", code);
    },
  };
  return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => EBADF) });
}

Object.assign(Error, { stackTraceLimit: 50 });

serve({
  start() {},

  /**
   * @param {WebAssembly.Module} module
   * @param {Order} order
   */
  play(module, order) {
    const guest = new Guest();
    const imports = { env: guest.imports, wasi_snapshot_preview1: systemCalls(guest) };
    guest.exports = new WebAssembly.Instance(module, imports).exports;
    const report = guest.play(order);
    const isBadAccess = report.cause === "pointer" || report.cause === "null";
    if (isBadAccess && guest.exports.__stack_pointer.value < STACK_MARGIN) {
      report.cause = "stack";
    } else if (report.cause !== "exit" && guest.exports.guest_lacked_memory()) {
      report.cause = "memory";
    }
    return report;
  },
});
