/** @jest-config-loader esbuild-register */
import type { Config } from "jest";

// Tests run as CommonJS, so a plain `npx jest -u` needs no experimental Node flag. The raw
// serializer and p-map ship only as ES modules; ts-jest converts them along with the sources.
const tsconfig = { module: "commonjs", target: "es2023", allowJs: true, isolatedModules: true };

export default {
  roots: ["<rootDir>/lib", "<rootDir>/__snapshots__"],
  testMatch: ["**/*_test.ts"],
  // These need Chromium, compilers or the package registry, and have npm scripts of their own.
  testPathIgnorePatterns: ["(browser|languages|install)_test"],
  transform: { "\\.ts$|(serializer-raw|p-map).*\\.js$": ["ts-jest", { tsconfig }] },
  transformIgnorePatterns: ["/node_modules/(?!jest-snapshot-serializer-raw/|p-map/)"],
  snapshotResolver: "<rootDir>/lib/testing/snapshot_resolver.ts",
  // Looking up a global across Jest's sandbox is slow, and the simulators use these in every step.
  sandboxInjectedGlobals: [
    "Array",
    "BigInt",
    "Map",
    "Math",
    "Number",
    "Object",
    "Set",
    "String",
    "Uint8Array",
  ],
  // Jest's default keeps a core free, which on two cores is one worker.
  maxWorkers: "100%",
  testTimeout: 120_000,
} satisfies Config;
