// Finding and making elements. Strings only ever become text here, never markup.

/** @typedef {Node | string} Content */

/**
 * @template {Element} T
 * @param {?Element} found
 * @param {string} name
 * @param {new () => T} kind
 * @returns {T}
 */
function checked(found, name, kind) {
  if (!(found instanceof kind)) {
    throw new Error(`the page has no ${kind.name} called ${name}`);
  }
  return found;
}

/** @param {string} id */
export function byId(id) {
  return byIdAs(id, HTMLElement);
}

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function byIdAs(id, kind) {
  return checked(document.getElementById(id), id, kind);
}

/**
 * What lies within `root` and has the class `name`.
 * @param {Element} root
 * @param {string} name
 */
export function partOf(root, name) {
  return partOfAs(root, name, HTMLElement);
}

/**
 * @template {Element} T
 * @param {Element} root
 * @param {string} name
 * @param {new () => T} kind
 * @returns {T}
 */
export function partOfAs(root, name, kind) {
  return checked(root.querySelector(`.${name}`), name, kind);
}

/**
 * A copy of the one element in a template.
 * @param {string} id
 */
export function fromTemplate(id) {
  const copy = document.importNode(byIdAs(id, HTMLTemplateElement).content, true);
  return checked(copy.firstElementChild, id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} kind
 * @param {Record<string, string>} attributes
 * @param {Content[]} children
 */
export function make(kind, attributes = {}, ...children) {
  const element = document.createElement(kind);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

/**
 * Unlike replaceChildren, this takes more children than a call can have arguments.
 * @param {Element} parent
 * @param {Content[]} children
 */
export function fill(parent, children) {
  const all = document.createDocumentFragment();
  children.forEach((child) => all.append(child));
  parent.replaceChildren(all);
}

/**
 * Fills an element, and hides it if that leaves it empty.
 * @param {string} id
 * @param {Content[]} children
 */
export function showIfAny(id, children) {
  fill(byId(id), children);
  byId(id).hidden = children.length === 0;
}

/**
 * Text that is the same is left alone, so that it can be selected while a match plays.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * A name in full, whose direction of writing does not disturb the text round it. Where it must
 * wrap, it does so after punctuation if it can.
 * @param {string} name
 */
export function nameLabel(name) {
  const label = make("bdi", { class: "name" });
  const pieces = name.match(/[^_:/,@]*[_:/,@]*/g) ?? [];
  fill(
    label,
    pieces.filter(Boolean).flatMap((piece, i) => (i > 0 ? [make("wbr"), piece] : piece)),
  );
  return label;
}

/**
 * @param {string} text
 * @param {"good" | "bad" | ""} tone
 */
export function tag(text, tone = "") {
  return make("span", { class: `tag ${tone}` }, text);
}
