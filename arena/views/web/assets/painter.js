// How each thing on the grid looks. Shapes are given for a cell of 15 units, and the colours come
// from page.css.

import { HEAD_A, HEADINGS } from "./timeline.js";

export const CELL_SIZE = 15;
const MIDDLE = CELL_SIZE / 2;

export class Painter {
  #canvas;
  #pen;
  #scale = 1;
  /** @type {Map<string, string>} */
  #colours = new Map();

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  /**
   * Starts a picture with one canvas pixel to each of the screen's. Sizes are in CSS pixels.
   * @param {number} width
   * @param {number} height
   * @param {number} cellSize
   */
  begin(width, height, cellSize) {
    const canvas = this.#canvas;
    const [across, down] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      canvas.width = across;
      canvas.height = down;
    }
    canvas.style.width = `${width}px`;
    canvas.style.height = `${height}px`;
    this.#scale = (cellSize * devicePixelRatio) / CELL_SIZE;
    this.#colours.clear();
    this.#pen.resetTransform();
    this.#use("ground").fillRect(0, 0, across, down);
  }

  /**
   * Moves to the cell whose corner is there, in CSS pixels.
   * @param {number} left
   * @param {number} top
   */
  at(left, top) {
    const [x, y] = [left, top].map((length) => Math.round(length * devicePixelRatio));
    this.#pen.setTransform(this.#scale, 0, 0, this.#scale, x, y);
    return this;
  }

  /**
   * Moves to a cell of another size, by its middle.
   * @param {number} x
   * @param {number} y
   * @param {number} side
   */
  centredAt(x, y, side) {
    this.#scale = (side * devicePixelRatio) / CELL_SIZE;
    return this.at(x - side / 2, y - side / 2);
  }

  /**
   * Fills the picture with a plain square for each cell.
   * @param {Uint8Array} kinds row by row: positions in `colours`
   * @param {number} cols
   * @param {string[]} colours
   */
  bitmap(kinds, cols, colours) {
    const source = document.createElement("canvas");
    const pen = /** @type {CanvasRenderingContext2D} */ (source.getContext("2d"));
    // A canvas gives a colour back as #rrggbb.
    const palette = colours.map(
      (colour) => String(this.#use(colour).fillStyle).match(/\w\w/g) ?? [],
    );
    const bytes = palette.flatMap((levels) => [...levels.map((hex) => parseInt(hex, 16)), 255]);
    const pixelOf = new Uint32Array(new Uint8Array(bytes).buffer);
    const image = new ImageData(cols, kinds.length / cols);
    const pixels = new Uint32Array(image.data.buffer);
    for (let cell = 0; cell < kinds.length; cell++) {
      pixels[cell] = pixelOf[kinds[cell]];
    }
    [source.width, source.height] = [image.width, image.height];
    pen.putImageData(image, 0, 0);
    this.#pen.imageSmoothingEnabled = this.#canvas.width < cols;
    this.#pen.imageSmoothingQuality = "high";
    this.#pen.drawImage(source, 0, 0, this.#canvas.width, this.#canvas.height);
  }

  /** @param {string} colour */
  ground(colour) {
    this.#square(colour, CELL_SIZE);
  }

  wall() {
    // Close up, a hairline parts each square from the next.
    this.#square("wall", this.#scale < devicePixelRatio ? CELL_SIZE : CELL_SIZE - 1 / this.#scale);
  }

  spam() {
    const pen = this.#use("spam");
    pen.roundRect(1, 2.5, 13, 10, 3.5);
    pen.fill();
  }

  body() {
    this.#disc("body", MIDDLE, MIDDLE, 6);
  }

  /**
   * The half of a link that lies in this cell.
   * @param {number} direction
   */
  link(direction, colour = "body", width = 4) {
    const [down, across] = HEADINGS[direction];
    this.#line(colour, width, [[MIDDLE, MIDDLE, MIDDLE + across * MIDDLE, MIDDLE + down * MIDDLE]]);
  }

  /**
   * Head A has white eyes, and head B black.
   * @param {number} head
   * @param {number} direction in which it looks
   */
  head(head, direction) {
    const [down, across] = HEADINGS[direction];
    this.#disc("head", MIDDLE, MIDDLE, MIDDLE);
    for (const side of [-3, 3]) {
      this.#disc(
        head === HEAD_A ? "#fff" : "#000",
        MIDDLE + 3 * across + side * down,
        MIDDLE + 3 * down + side * across,
        1.8,
      );
    }
  }

  /**
   * A mark is drawn first, so that it never hides what the cell holds.
   * @param {"target" | "path" | "seen" | "avoid"} name
   */
  mark(name) {
    if (name === "path") {
      this.#disc(name, MIDDLE, MIDDLE, 2.25);
    } else if (name === "avoid") {
      this.#cross(name, 1.75, 1.5);
    } else {
      this.ground(name);
    }
  }

  /**
   * @param {string} colour
   * @param {number} radius
   */
  dot(colour, radius) {
    this.#disc(colour, MIDDLE, MIDDLE, radius);
  }

  /** @param {string} colour */
  ring(colour) {
    const pen = this.#use(colour);
    pen.lineWidth = 1.75;
    pen.arc(MIDDLE, MIDDLE, MIDDLE - pen.lineWidth / 2, 0, 2 * Math.PI);
    pen.stroke();
  }

  refusal() {
    this.#cross("ground", 5, 2);
    this.#cross("ink", 2.5, 2.5);
  }

  /** @param {string} colour a property of page.css, or #rgb */
  #use(colour) {
    if (!this.#colours.has(colour)) {
      this.#colours.set(
        colour,
        getComputedStyle(document.body).getPropertyValue(`--${colour}`) || colour,
      );
    }
    this.#pen.fillStyle = this.#pen.strokeStyle = String(this.#colours.get(colour));
    this.#pen.beginPath();
    return this.#pen;
  }

  /**
   * Its edges lie between the screen's pixels, at any density.
   * @param {string} colour
   * @param {number} side
   */
  #square(colour, side) {
    const sharp = Math.round(side * this.#scale) / this.#scale;
    this.#use(colour).fillRect(0, 0, sharp, sharp);
  }

  /**
   * @param {string} colour
   * @param {number} x
   * @param {number} y
   * @param {number} radius
   */
  #disc(colour, x, y, radius) {
    const pen = this.#use(colour);
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fill();
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number} inset
   */
  #cross(colour, width, inset) {
    const far = CELL_SIZE - inset;
    this.#line(colour, width, [
      [inset, inset, far, far],
      [inset, far, far, inset],
    ]);
  }

  /**
   * @param {string} colour
   * @param {number} width
   * @param {number[][]} segments each from an x and y to another
   */
  #line(colour, width, segments) {
    const pen = this.#use(colour);
    pen.lineWidth = width;
    for (const [x, y, toX, toY] of segments) {
      pen.moveTo(x, y);
      pen.lineTo(toX, toY);
    }
    pen.stroke();
  }
}
