// CodeMirror, with the page's colours and keys.

/** @import { Problem } from "./problems.js" */
import { indentWithTab } from "@codemirror/commands";
import { cpp } from "@codemirror/lang-cpp";
import { python } from "@codemirror/lang-python";
import { foldEffect, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { EditorView, basicSetup } from "codemirror";
import { isCode } from "./course.js";

/** In a template's opening comment. */
const SHELL_COMMANDS = /\n[ */]*(\n[ */]+desc (play|run) .*)+/;

/**
 * They are of no use in a browser, but the arena knows an unchanged template by its whole text.
 * @param {EditorState} state
 */
function withCommandsFolded(state) {
  const found = SHELL_COMMANDS.exec(state.doc.toString());
  const range = found && { from: found.index, to: found.index + found[0].length };
  return range ? state.update({ effects: foldEffect.of(range) }).state : state;
}

export class SourceEditor {
  #view;
  #extensions;
  /** @type {WeakMap<object, Map<string, EditorState>>} so that each file keeps its undo history */
  #states = new WeakMap();
  /** @type {(state: EditorState) => void} */
  #keep = () => {};

  /**
   * @param {HTMLElement} parent
   * @param {(text: string) => void} onChange
   * @param {Record<string, () => unknown>} keys
   */
  constructor(parent, onChange, keys) {
    const bindings = Object.entries(keys).map(([key, act]) => ({ key, run: () => (act(), true) }));
    this.#extensions = [
      Prec.highest(keymap.of(bindings)),
      basicSetup,
      keymap.of([indentWithTab]),
      indentUnit.of("    "),
      syntaxHighlighting(classHighlighter),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Source code" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        this.#keep(state);
        if (docChanged) {
          onChange(state.doc.toString());
        }
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /**
   * @param {object} project
   * @param {string} name
   * @param {string | Uint8Array} content bytes cannot be changed
   */
  show(project, name, content) {
    const isText = typeof content === "string";
    const doc = isText ? content : `${name} is data, of ${content.length} bytes.`;
    const states = this.#states.get(project) ?? new Map();
    const earlier = states.get(name);
    const language = /\.pyi?$/i.test(name) ? python() : isCode(name) ? cpp() : [];
    const extensions = [this.#extensions, language, EditorState.readOnly.of(!isText)];
    const state =
      earlier?.doc.toString() === doc
        ? earlier
        : withCommandsFolded(EditorState.create({ doc, extensions }));
    this.#states.set(project, states.set(name, state));
    this.#keep = (changed) => states.set(name, changed);
    if (state !== this.#view.state) {
      this.#view.setState(state);
    }
  }

  /** @param {Problem[]} problems of the file on show */
  mark(problems) {
    const diagnostics = problems.map(({ line, message, severity }) => {
      const { from, to, text } = this.#line(line);
      return { from: from + text.search(/\S|$/), to, message, severity };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** @param {Pick<Problem, "line" | "column">} place */
  goTo({ line, column }) {
    const { from, to, text } = this.#line(line);
    const anchor = Math.min(from + (column ? column - 1 : text.search(/\S|$/)), to);
    const effects = EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 80 });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.#view.focus();
  }

  /** @param {number} number */
  #line(number) {
    const { doc } = this.#view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }
}
