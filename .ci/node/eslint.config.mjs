// For the viewer's page, the npm package and its example. Run it from the root of the checkout.
import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { files: ["bindings/js/build.js", "bindings/testdata/*.js", "examples/web/start.js", "internal/walk/testdata/*.js"], languageOptions: { globals: globals.node } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...markup.map((property) => ({ property, message: "Users' names must stay text." }))],
    },
  },
];
