// Paths are from the project's top folder, where `make lint-web` runs.
import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    rules: {
      curly: "error",
      eqeqeq: "error",
      "max-len": ["error", 100],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["arena/views/**/assets/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...MARKUP_SINKS.map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
  {
    files: ["arena/views/**/tools/*.js"],
    languageOptions: { globals: globals.node },
  },
  {
    // The tests also hold functions that run in the page.
    files: ["tests/*/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
