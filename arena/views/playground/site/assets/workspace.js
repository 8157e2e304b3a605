// The left half of the Code tab: the menu of strategies, their files, the editor and its problems.

/** @import { Engine } from "../../assets/engine.js" */
/** @import { Problem } from "./problems.js" */
/** @import { Project } from "./projects.js" */
import { byId, byIdAs, fill, make, setText } from "../../../web/assets/dom.js";
import { InputError } from "../../assets/engine.js";
import { tell } from "../../assets/notice.js";
import { isAllKept } from "../../assets/storage.js";
import { isCode, languageOf } from "./course.js";
import { problemsIn } from "./problems.js";
import { Projects, isStrategy, mainOf } from "./projects.js";
import { SourceEditor } from "./source_editor.js";
import { checkFileName, download, isForCodeTab, openProject, readFiles } from "./transfer.js";

const MAX_PROBLEMS = 20;

/**
 * @param {HTMLElement} button
 * @param {() => unknown} act
 */
function onClick(button, act) {
  button.addEventListener("click", (event) => {
    event.stopPropagation(); // or the page would give the keys to the board
    act();
  });
  return button;
}

/**
 * @param {string} id of a file input
 * @param {(files: File[]) => unknown} act
 */
function onChoice(id, act) {
  const chooser = byIdAs(id, HTMLInputElement);
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    return files.length > 0 && act(files);
  });
  return () => chooser.click();
}

export class Workspace {
  #engine;
  #projects;
  #editor;
  #onSwitch;
  #menu = byIdAs("project-menu", HTMLSelectElement);
  /** @type {Problem[]} */
  #problems = [];

  /**
   * @param {Engine} engine
   * @param {object} calls
   * @param {Record<string, () => unknown>} calls.keys the editor's own
   * @param {() => void} calls.onSwitch to another strategy
   * @param {() => void} calls.onEdit
   * @param {() => void} calls.onOpen of a file, maybe from another tab of the playground
   */
  constructor(engine, { keys, onSwitch, onEdit, onOpen }) {
    this.#engine = engine;
    this.#onSwitch = onSwitch;
    this.#projects = new Projects(engine, () => (this.#draw(), onEdit()));
    /** @type {Project} */
    this.project = this.#projects.chosen();
    const onChange = (/** @type {string} */ text) => {
      this.project.files[this.project.shown] = text;
      this.save();
      onEdit();
    };
    this.#editor = new SourceEditor(byId("source"), onChange, keys);
    this.#connectButtons();
    this.#connectOpening(onOpen);
    this.#draw();
  }

  /** All that the strategy may use, as it is now, and the file that plays. */
  submission() {
    const { files, shown, main: last } = this.project;
    const strategies = [shown, last].filter((name) => isStrategy(name, files[name]));
    const main = strategies[0] ?? mainOf(files);
    if (!main) {
      throw new InputError("There is nothing to run: no file ends in .py, .c or .cpp.");
    }
    this.project.main = main;
    return { files: { ...this.#projects.provided, ...files }, main };
  }

  save() {
    const wasOriginal = this.project.group !== undefined;
    this.#projects.save(this.project);
    if (wasOriginal) {
      this.#drawMenu();
    }
    this.#drawSaved();
  }

  /**
   * Lists the places that a text names, and goes to the first error.
   * @param {string} summary
   * @param {string} text which is shown whole beneath them
   */
  report(summary, text = "") {
    this.#problems = problemsIn(summary, Object.keys(this.project.files)).slice(0, MAX_PROBLEMS);
    const items = this.#problems.map((problem) => {
      const button = make("button", { type: "button", class: problem.severity }, problem.message);
      return make(
        "li",
        {},
        onClick(button, () => this.#goTo(problem)),
      );
    });
    fill(byId("problems"), items);
    setText(byId("log"), text.trim());
    byId("log-box").hidden = !text.trim();
    const [first] = this.#problems;
    byIdAs("log-box", HTMLDetailsElement).open = !first;
    this.#draw();
    if (first?.severity !== "warning") {
      byId("log-box").scrollIntoView({ block: "nearest" });
    }
    if (first?.severity === "error") {
      this.#goTo(first);
    }
  }

  /** @param {Problem} problem */
  #goTo(problem) {
    if (problem.file in this.project.files) {
      this.#showFile(problem.file);
      this.#editor.goTo(problem);
    }
  }

  /** @param {Project} project */
  #switchTo(project) {
    this.project = project;
    this.#projects.choose(project);
    this.report("");
    this.#onSwitch();
  }

  /** @param {string} name */
  #showFile(name) {
    const { project } = this;
    if (name !== project.shown) {
      project.shown = name;
      project.main = isStrategy(name, project.files[name]) ? name : project.main;
      if (!project.group) {
        this.save();
      }
      this.#draw();
    }
  }

  // ---- Files ----

  #connectButtons() {
    this.#menu.addEventListener("change", (event) => {
      event.stopPropagation();
      this.#switchTo(this.#projects.find(this.#menu.value) ?? this.project);
    });
    onClick(byId("download-code"), () => this.#download());
    onClick(byId("new-file"), () => {
      const name = this.#askName("A name for the new file, such as helpers.py or tour.h:", "");
      return name && this.#addFiles({ [name]: "" });
    });
    const add = async (/** @type {File[]} */ chosen) => {
      const files = await readFiles(this.#engine, chosen);
      Object.keys(files).forEach((name) => checkFileName(name, this.project.files));
      this.#addFiles(files);
    };
    onClick(byId("add-files"), onChoice("added-files", add));
    onClick(byId("rename-file"), () => this.#rename());
    onClick(byId("delete-file"), () => this.#delete());
  }

  /**
   * Code that is dropped anywhere, or given to the playground's own Open, comes here too.
   * @param {() => void} onOpen
   */
  #connectOpening(onOpen) {
    const open = async (/** @type {File[]} */ chosen) => {
      const project = await openProject(this.#engine, chosen);
      this.#projects.save(project);
      this.#switchTo(project);
      onOpen();
    };
    onClick(byId("open-code"), onChoice("code-files", open));
    /** @type {(event: Event, list?: ?FileList) => void} */
    const take = (event, list) => {
      const chosen = [...(list ?? [])];
      if (chosen.some(isForCodeTab)) {
        event.preventDefault();
        event.stopImmediatePropagation();
        open(chosen);
        byIdAs("file", HTMLInputElement).value = "";
      }
    };
    const chooser = byIdAs("file", HTMLInputElement);
    addEventListener("drop", (event) => take(event, event.dataTransfer?.files), true);
    addEventListener(
      "change",
      (event) => event.target === chooser && take(event, chooser.files),
      true,
    );
  }

  /**
   * @param {string} question
   * @param {string} present
   */
  #askName(question, present) {
    const name = prompt(question, present)?.trim();
    if (!name || name === present) {
      return null;
    }
    const others = Object.entries(this.project.files).filter(([each]) => each !== present);
    checkFileName(name, Object.fromEntries(others));
    return name;
  }

  /** @param {Project["files"]} files */
  #addFiles(files) {
    Object.assign(this.project.files, files);
    this.project.shown = Object.keys(files)[0] ?? this.project.shown;
    this.save();
    this.#draw();
  }

  #download() {
    const { main } = this.submission();
    const leftOut = download(this.project.files, main);
    if (leftOut.length > 0) {
      tell(
        `One strategy is handed in: ${main} is in the download, but not ${leftOut.join(" or ")}.`,
      );
    }
  }

  #rename() {
    const { project } = this;
    const old = project.shown;
    const name = this.#askName(`A new name for ${old}:`, old);
    if (!name) {
      return;
    }
    if (languageOf(old) && !isCode(name)) {
      throw new InputError(`Keep the ending of ${old}: it tells the language.`);
    }
    const content = project.files[old];
    delete project.files[old];
    if (project.main === old) {
      project.main = name;
      this.#projects.rename(project, name);
    }
    const isDataNoMore = isCode(name) && typeof content !== "string";
    this.#addFiles({ [name]: isDataNoMore ? this.#engine.decode(name, content) : content });
  }

  #delete() {
    const { project } = this;
    const { shown, main } = project;
    const { [shown]: content, ...files } = project.files;
    const [remaining] = Object.keys(files);
    project.files = files;
    if (remaining) {
      project.shown = project.main = main in files ? main : (mainOf(files) ?? remaining);
      this.#addFiles({});
    } else {
      this.#projects.remove(project);
      this.#switchTo(this.#projects.chosen());
    }
    tell(`${shown} is deleted.`, () => {
      Object.assign(project, { shown, main }).files[shown] = content;
      this.#projects.save(project);
      this.#switchTo(project);
    });
  }

  // ---- Drawing ----

  #draw() {
    const { files, shown } = this.project;
    const tabs = Object.keys(files).map((name) => {
      const attributes = { type: "button", "aria-current": String(name === shown) };
      return onClick(make("button", attributes, name), () => this.#showFile(name));
    });
    fill(byId("file-tabs"), tabs);
    this.#editor.show(this.project, shown, files[shown]);
    this.#editor.mark(this.#problems.filter(({ file }) => file === shown));
    this.#drawMenu();
    this.#drawSaved();
  }

  #drawMenu() {
    const all = [...this.#projects.own.values(), ...this.#projects.originals];
    const groups = [...new Set(all.map(({ group }) => group))].map((group) => {
      const members = all.filter((each) => each.group === group);
      const items = members.map(
        ({ name, id }) =>
          new Option(group === "Starters" || group === "Templates" ? `New ${name}` : name, id),
      );
      return make("optgroup", { label: group ?? "Your work" }, ...items);
    });
    fill(this.#menu, groups);
    this.#menu.value = this.project.id;
  }

  #drawSaved() {
    const isLost = !this.project.group && !isAllKept();
    const words = this.project.group
      ? "Type, and it becomes your own copy"
      : "Saved in this browser";
    setText(
      byId("saved"),
      isLost
        ? "Not saved: this browser's storage is full or turned off. Download your work."
        : words,
    );
    byId("saved").classList.toggle("is-lost", isLost);
  }
}
