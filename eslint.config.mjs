import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const TESTS = ["**/*_test.ts", "lib/testing/**"];
const HOST = "^node:|^zx|^ajv";

/** Imports run one way: scripts → cli → cases, judge, render → problems → machine, text. */
function layer(files, regex) {
  const patterns = [{ regex, message: "See the layers in docs/architecture.md." }];
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["lib/**", "scripts/**", "jest.config.ts"].map((glob) => [glob, "**/*.{ts,mjs}"]),
    ignores: TESTS,
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-undef": "off", // The type checker does this better.
      "@typescript-eslint/no-invalid-void-type": ["error", { allowAsThisParameter: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
    },
  },
  {
    files: ["lib/**/*.ts"],
    ignores: TESTS,
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  { files: TESTS, extends: [ts.configs.recommended], rules: { "no-undef": "off" } },
  layer(["scripts/*.mjs"], "^\\.\\./lib/(?!cli/)"),
  layer(["lib/{cases,judge,render}/*.ts", "lib/mod.ts"], "/(cli|scripts|testing)/"),
  layer(["lib/problems/*.ts"], `${HOST}|^\\.\\./(?!machine/|text/)`),
  layer(["lib/problems/*/*.ts"], `${HOST}|^\\.\\./(?!\\.\\./(machine|text)/)`),
  layer(["lib/machine/*.ts"], `${HOST}|^\\.\\./(?!text/)`),
  layer(["lib/text/*.ts"], `${HOST}|^\\.\\./`),
);
