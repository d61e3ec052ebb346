// Runs a user's TypeScript or JavaScript file, which Node 20 cannot do by itself.
import { createRequire, SourceMap, type SourceMapPayload } from "node:module";
import { dirname, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import { build, type BuildFailure } from "esbuild";
import { isObject } from "../format/check_definition.ts";
import { ProblemError } from "../machine/errors.ts";
import { uniqueName } from "../system/temp_file.ts";
import { excerptAt, located } from "../text/input_error.ts";
import { escaped, excerpt } from "../text/visible.ts";

export interface UserModule {
  /** Runs the file and returns its default export. */
  run: () => unknown;
  /** The innermost `file:line:column` of a stack that is in the user's own files. */
  placeIn: (stack: string) => string | undefined;
}

function syntaxError({ errors: [{ text, location }] }: BuildFailure, file: string): ProblemError {
  if (!location) return new ProblemError(escaped(`${file}: ${text}`));
  const { line, column, lineText } = location;
  const place = {
    file: location.file,
    line,
    column: column + 1,
    before: lineText.slice(0, column),
    after: lineText.slice(column),
  };
  const what = text.startsWith("Top-level await")
    ? "a problem file cannot use await at its top level"
    : text;
  return new ProblemError(`${located(place, escaped(what))}\n${excerptAt(place)}`);
}

/** Compiles a file with all that it imports. Its "stackgrid" is `api`, however it was installed. */
export async function compileUserModule(path: string, api: object): Promise<UserModule> {
  const { outputFiles } = await build({
    entryPoints: [path],
    absWorkingDir: process.cwd(),
    outfile: "problem.cjs",
    write: false,
    bundle: true,
    external: ["stackgrid"],
    platform: "node",
    format: "cjs",
    target: "node20",
    sourcemap: "external",
    banner: { js: '"use strict";' },
    define: {
      "import.meta.url": JSON.stringify(pathToFileURL(path).href),
      "import.meta.filename": JSON.stringify(path),
      "import.meta.dirname": JSON.stringify(dirname(path)),
    },
    // The user's tsconfig.json may be for other code, or extend one that is not installed.
    tsconfigRaw: {},
    logLevel: "silent",
  }).catch((error: unknown) => {
    const file = relative(".", path);
    if (isObject(error) && "errors" in error)
      throw syntaxError(error as unknown as BuildFailure, file);
    throw new ProblemError(
      `cannot load ${escaped(file)}, since esbuild does not run here: ${excerpt(String(error).trim(), 2, 200)[0]}`,
    );
  });
  const [map, code] = [".map", ".cjs"].map(
    (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "",
  );
  const filename = `problem-${uniqueName()}`;

  return {
    run() {
      const module = { exports: {} as { default?: unknown } };
      const own = createRequire(path);
      const require = (id: string): unknown => (id === "stackgrid" ? api : own(id));
      Reflect.apply(
        compileFunction(code, ["module", "exports", "require"], { filename }),
        undefined,
        [module, module.exports, require],
      );
      return module.exports.default ?? ("input" in module.exports ? module.exports : undefined);
    },
    placeIn(stack) {
      const sourceMap = new SourceMap(JSON.parse(map) as SourceMapPayload);
      for (const [, line, column] of stack.matchAll(new RegExp(`${filename}:(\\d+):(\\d+)`, "g"))) {
        const entry = sourceMap.findEntry(Number(line) - 1, Number(column) - 1);
        if (!("originalSource" in entry) || entry.originalSource.includes("node_modules/"))
          continue;
        return `${decodeURIComponent(entry.originalSource.replace(/%(?![\dA-F]{2})/gi, "%25"))}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
      }
      return undefined;
    },
  };
}
