import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

const TESTS = ["**/*_test.ts", "lib/testing/**"];
const HOST = "^node:|^zx|^ajv";

/** A folder of lib/ imports only those after it. From "problems" on, they also need no host. */
const FOLDERS = [
  "cli",
  "stress",
  "judge",
  "review",
  "cases",
  "testdata",
  "loader",
  "programs",
  "system",
  "render",
  "problems",
  "format",
  "machine",
  "text",
];

function layer(files, regex) {
  const patterns = [{ regex, message: "See the layers in docs/architecture.md." }];
  return { files, ignores: TESTS, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  { ignores: ["dist"] },
  js.configs.recommended,
  {
    files: ["lib/**", "scripts/**", "jest.config.ts"].map((glob) => [glob, "**/*.{ts,mjs,cjs}"]),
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
  { files: ["lib/**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  { files: TESTS, extends: [ts.configs.recommended], rules: { "no-undef": "off" } },
  layer(["scripts/*.mjs"], "^\\.\\./lib/(?!loader/load\\.mjs)"),
  layer(["lib/{api,mod}.ts"], "/(cli|testing)/"),
  ...FOLDERS.map((folder, index) => {
    const above = `\\.\\./(${[...FOLDERS.slice(0, index), "scripts", "testing"].join("|")})/`;
    const host = index >= FOLDERS.indexOf("problems") ? `|${HOST}` : "";
    // The list of problems is handed to whatever needs it, and no problem imports another.
    const problems = folder === "cli" ? "" : "|\\.\\./problems/";
    const sibling = folder === "problems" ? "|^\\.\\./(?!\\.\\./|format/|machine/|text/)" : "";
    return layer([`lib/${folder}/**`], above + host + problems + sibling);
  }),
);
