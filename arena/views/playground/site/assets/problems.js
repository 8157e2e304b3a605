// Finding the places that a compiler, Python or the referee names.

/**
 * @typedef {object} Problem
 * @property {string} file
 * @property {number} line
 * @property {number} [column]
 * @property {"error" | "warning"} severity
 * @property {string} message the whole line that names it
 */

/**
 * The errors come first.
 * @param {string} text
 * @param {string[]} files
 * @returns {Problem[]}
 */
export function problemsIn(text, files) {
  const names = files.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const pattern = new RegExp(
    `^(?:[\\w ]+: |.*SIGABRT\\): [./]*)?(${names}):(\\d+):(?:(\\d+):)? (\\w*)`,
  );
  /** @type {Problem[]} */
  const problems = text.split("\n").flatMap((message) => {
    const [, file, line, column, word] = pattern.exec(message) ?? [];
    const severity = word === "warning" ? "warning" : "error";
    const place = { file, line: Number(line), column: Number(column) || undefined };
    return file && word !== "note" ? [{ ...place, severity, message }] : [];
  });
  return problems.sort((one, other) => one.severity.localeCompare(other.severity));
}
