import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

/** @type {import("eslint").Linter.Config[]} */
const configuration = [
  { ignores: ["build/", "clients/web/dist/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      "array-callback-return": "error",
      "consistent-return": "error",
      eqeqeq: "error",
      "no-implicit-coercion": "error",
      "no-shadow": "error",
      "no-throw-literal": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  ...typescript.configs.strict.map((rules) => ({ ...rules, files: ["**/*.ts"] })),
  // Parts of these run in the page.
  { files: ["tests/browser/**"], languageOptions: { globals: globals.browser } },
];

export default configuration;
