// A worker that plays a Python strategy in Pyodide. Where the arena forks an interpreter that has
// started, this puts back a copy of its memory. So each match has fresh globals and modules.

/** @import { Order } from "./guest.js" */
import { loadPyodide } from "pyodide";
// @ts-expect-error: it has no types
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import { Guest } from "./guest.js";
import { fetchOnly, serve } from "./remote.js";

const PAGE_BYTES = 1 << 16;
const [EACCES, O_ACCMODE, O_CREAT] = [2, 0o3, 0o100];

/** Memory never shrinks, so a worker that has grown by this much gives way to a new one. */
const SPENT_BYTES = 128 << 20;

/** The interpreter asks for signals so often that reading the clock each time would slow it. */
const POLLS_PER_LOOK = 16;

const guest = new Guest();
/** @type {any} Emscripten's */
let runtime;
/** @type {{stackPointer: number, parts: {address: number, bytes: Uint8Array}[], size: number}} */
let fresh;
let limits = { cpuUs: Infinity, memoryBytes: Infinity };

/** @param {any} python */
function confine(python) {
  const { FS } = python;
  const refuse = () => {
    throw new FS.ErrnoError(EACCES);
  };
  const open = FS.open;
  FS.open = (
    /** @type {string} */ path,
    /** @type {number} */ flags,
    /** @type {number} */ mode,
  ) => (flags & (O_ACCMODE | O_CREAT) ? refuse() : open(path, flags, mode));
  FS.mknod = FS.symlink = FS.rename = FS.unlink = FS.rmdir = refuse;

  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > limits.memoryBytes) {
      throw new RangeError("over the match's limit");
    }
    return grow.call(this, pages);
  };

  // Pyodide reads this for a signal from another thread, which would need a SharedArrayBuffer.
  let polls = 0;
  python.setInterruptBuffer({
    get 0() {
      if (++polls % POLLS_PER_LOOK === 0 && guest.elapsedUs > limits.cpuUs) {
        limits.cpuUs = Infinity;
        guest.exports.guest_interrupt();
      }
      return 0;
    },
    set 0(none) {},
  });
}

/** The stack is large, and holds nothing between matches. */
function copyMemory() {
  const size = runtime._sbrk(0);
  const stackPointer = runtime.stackSave();
  const parts = [
    [0, runtime._emscripten_stack_get_end()],
    [stackPointer, size],
  ].map(([address, end]) => ({ address, bytes: runtime.HEAPU8.slice(address, end) }));
  return { stackPointer, parts, size };
}

serve({
  /** @param {Record<string, Blob>} files */
  async start(files) {
    fetchOnly(files);
    const python = await loadPyodide({
      indexURL: new URL(".", location.href).href,
      lockFileContents: /** @type {any} */ ({ info, packages: {} }),
      createPyodideModule,
      _loadSnapshot: files.snapshot.arrayBuffer(),
    });
    for (const name of ["host.zip", "guest.so"]) {
      python.FS.writeFile(`/lib/${name}`, new Uint8Array(await files[name].arrayBuffer()));
    }
    runtime = Reflect.get(python, "_module");
    const symbols = { ...guest.imports };
    await runtime.loadDynamicLibrary("/lib/guest.so", { loadAsync: true }, symbols);
    guest.exports = symbols;
    guest.memory = () => runtime.HEAPU8.buffer;
    const write = (/** @type {Uint8Array} */ bytes) => (guest.print(bytes), bytes.length);
    python.setStdout({ write });
    python.setStderr({ write });
    python.setStdin({ stdin: () => null });
    guest.exports.guest_start();
    confine(python);
    fresh = copyMemory();
  },

  /**
   * @param {Uint8Array} sources as <desc-private/interpreter.h> describes them
   * @param {Order} order
   */
  play(sources, order) {
    limits = { cpuUs: order.cpuUs, memoryBytes: fresh.size + order.size + order.memoryBytes };
    const report = guest.play(order, sources);
    fresh.parts.forEach(({ address, bytes }) => runtime.HEAPU8.set(bytes, address));
    runtime.stackRestore(fresh.stackPointer);
    const hasGrown = runtime.HEAPU8.length > fresh.size + SPENT_BYTES;
    return { ...report, isSpent: hasGrown || !["exit", "timeout"].includes(report.cause) };
  },
});
