// Bundles a problem's input format with the strict reader, into one file that needs only Node.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type AnyNode, type ObjectExpression, parse } from "acorn";
import { ancestor } from "acorn-walk";
import { build, type BuildOptions, type Plugin } from "esbuild";
import type { Problem } from "../machine/problem.ts";

/** Where the code of a problem and of the strict reader is. */
export interface ProblemSource {
  /** stackgrid's own folder. An installed package has the sources that are bundled here, too. */
  home: string;
  /** The problem file. A shipped problem has none. */
  file?: string;
}

/** "output" makes a validator of the problem file's `compare` function. */
export type ValidatorKind = "input" | "output";

/** The keys of a definition that only answer, draw or describe the problem. */
const REFERENCE_KEYS = ["title", "solution", "start", "step", "answer", "scene", "shapes"];

const COMMON = {
  write: false,
  bundle: true,
  platform: "node",
  target: "node20",
  // Unless it minifies, esbuild writes the path of each source file into the bundle.
  minify: true,
  tsconfigRaw: {},
  logLevel: "silent",
} satisfies BuildOptions;

function keyOf(property: ObjectExpression["properties"][number]): string | undefined {
  const isPlain = property.type === "Property" && !property.computed;
  return isPlain && property.key.type === "Identifier" ? property.key.name : undefined;
}

function isFunction({ type }: AnyNode): boolean {
  return type.includes("Function");
}

/** The object literals that make up a definition. A dataset with a field named `input` is not one. */
function definitionsIn(code: string): ObjectExpression[] {
  const definitions = new Set<ObjectExpression>();
  const topLevel = new Map<string, ObjectExpression>();
  // esbuild has renamed defineProblem, and has put each import above the code that uses it.
  const definers = new Set<string>();
  ancestor(parse(code, { ecmaVersion: "latest", sourceType: "module" }), {
    ImportSpecifier({ imported, local }) {
      if (imported.type === "Identifier" && imported.name === "defineProblem")
        definers.add(local.name);
    },
    ObjectExpression(object, _, ancestors) {
      const parent = ancestors[ancestors.length - 2];
      const isTopLevel = !ancestors.some(isFunction);
      if (isTopLevel && parent.type === "VariableDeclarator" && parent.id.type === "Identifier")
        topLevel.set(parent.id.name, object);
      const isArgument =
        parent.type === "CallExpression" &&
        parent.callee.type === "Identifier" &&
        definers.has(parent.callee.name);
      const input = object.properties.find((property) => keyOf(property) === "input");
      if (isArgument || (input?.type === "Property" && (isTopLevel || isFunction(input.value))))
        definitions.add(object);
    },
  });
  // A definition may take some of its keys from elsewhere, as in { input, ...rules }.
  for (const { properties } of definitions)
    for (const property of properties) {
      if (property.type !== "SpreadElement" || property.argument.type !== "Identifier") continue;
      const spread = topLevel.get(property.argument.name);
      if (spread) definitions.add(spread);
    }
  return [...definitions];
}

/** Sets these keys of each definition to undefined, so that esbuild drops the code that only they use. */
function withoutKeys(code: string, keys: string[]): string {
  const dropped = definitionsIn(code)
    .flatMap(({ properties }) => properties)
    .filter((property) => keys.includes(keyOf(property) ?? ""))
    .sort((a, b) => a.start - b.start);
  let [result, position] = ["", 0];
  for (const property of dropped) {
    if (property.start < position) continue;
    result += `${code.slice(position, property.start)}${keyOf(property) ?? ""}: void 0`;
    position = property.end;
  }
  return result + code.slice(position);
}

/** Supplies the modules "problem" and "stackgrid", and lets esbuild drop each unused file of lib/. */
function modulesPlugin(lib: string, problemCode: string): Plugin {
  return {
    name: "modules",
    setup(plugin) {
      plugin.onResolve({ filter: /^problem$/ }, ({ path }) => ({ path, namespace: "problem" }));
      plugin.onLoad({ filter: /./, namespace: "problem" }, () => ({ contents: problemCode }));
      plugin.onResolve({ filter: /^stackgrid$/ }, () => ({ path: join(lib, "mod.ts") }));
      plugin.onResolve({ filter: /^\.\.?\/.*\.ts$/ }, ({ path, resolveDir }) => ({
        path: join(resolveDir, path),
        sideEffects: false,
      }));
    },
  };
}

/** A problem file and all that it imports, except stackgrid, as one ES module. */
async function compileDefinition(file: string, dropped: string[]): Promise<string> {
  const { outputFiles } = await build({
    ...COMMON,
    entryPoints: [file],
    format: "esm",
    external: ["stackgrid"],
  });
  return withoutKeys(outputFiles[0].text, dropped);
}

/**
 * The code of a validator, as CommonJS. It leaves out the problem's reference, unless it `keepsAll`,
 * which is for a format that calls the definition's own `answer` or `step`.
 */
export async function bundleValidator(
  { name, framing }: Problem,
  { home, file }: ProblemSource,
  kind: ValidatorKind,
  keepsAll: boolean,
): Promise<string> {
  const lib = join(home, "lib");
  const tuned = `./problems/${name}/input.ts`;
  let entry = `import { readingOf, validateInput, validateOutput } from "./testdata/validator_main.ts";\n`;
  let problemCode = "";
  if (file === undefined && existsSync(join(lib, tuned))) {
    entry += `import { read, write } from "${tuned}";
      validateInput({ framing: ${JSON.stringify(framing)}, read, write });`;
  } else {
    const unused = kind === "input" ? [...REFERENCE_KEYS, "compare"] : REFERENCE_KEYS;
    const path = file ?? join(lib, "problems", name, "mod.ts");
    problemCode = await compileDefinition(path, keepsAll ? [] : unused);
    // A problem file may export each key by name, in place of a default export.
    const definition = `problem.default ?? { input: problem.input, datasets: problem.datasets, ${kind === "output" ? "compare: problem.compare" : ""} }`;
    entry += `import * as problem from "problem";
      ${kind === "input" ? `validateInput(readingOf(${definition}))` : `validateOutput(${definition})`};`;
  }

  const licence = readFileSync(join(home, "LICENSE"), "utf8");
  const { outputFiles } = await build({
    ...COMMON,
    stdin: { contents: entry, resolveDir: lib },
    plugins: [modulesPlugin(lib, problemCode)],
    format: "cjs",
    lineLimit: 200,
    define: {
      "import.meta.url": "importMetaUrl",
      "import.meta.filename": "__filename",
      "import.meta.dirname": "__dirname",
    },
    banner: {
      js: `// The ${kind} validator of ${name}, which \`stackgrid export\` bundled from the problem's definition.
"use strict";
const importMetaUrl = require("node:url").pathToFileURL(__filename).href;`,
    },
    footer: { js: `/* This file includes a part of stackgrid.\n\n${licence}*/` },
  });
  return outputFiles[0].text;
}
