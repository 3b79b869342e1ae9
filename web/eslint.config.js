// Run it from the repository's root, which also has the replay page's scripts.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.strict,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { eqeqeq: "error", "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }] },
  },
  // The script of each test, which follows it in the page, uses what it declares.
  { files: ["**/tests/pictures/driver.js"], rules: { "@typescript-eslint/no-unused-vars": "off" } },
];
