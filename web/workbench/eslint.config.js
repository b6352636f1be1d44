import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      // Names come from users' files and links, so nothing may be parsed as markup.
      "no-restricted-syntax": ["error", "[name=/innerHTML|outerHTML|insertAdjacentHTML/i]"],
    },
  },
  { files: ["**/*.{js,mjs}"], languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.serviceworker } } },
];
