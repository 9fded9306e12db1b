import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/assets/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/tests/**"], languageOptions: { globals: globals.node } },
];
