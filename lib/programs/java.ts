// Java ties a file's name to its class, and contestants' files are named as they please.
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { decode } from "../text/encoding.ts";
import { escaped } from "../text/visible.ts";
import { CannotRun } from "./command_line.ts";

const COMMENTS_AND_STRINGS =
  /\/\*[^]*?\*\/|\/\/.*|"""[^]*?"""|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])*'/g;

/** The name that javac wants the file to have: that of its public class, if it has one. */
function javaName(source: string): string {
  let code = readFileSync(source, "utf8").replace(COMMENTS_AND_STRINGS, " ");
  for (let before = ""; before !== code;) [before, code] = [code, code.replace(/\{[^{}]*\}/g, ";")];
  const name = /\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/u.exec(
    code,
  )?.[1];
  return `${name ?? "Main"}.java`;
}

export function javaCopy(source: string, folder: string): string {
  const copy = join(folder, javaName(source));
  // javac refuses a byte-order mark, and a comment in another encoding.
  writeFileSync(copy, decode(readFileSync(source)));
  return copy;
}

/** The runtime of the same release as the compiler. */
export function javaBeside(javac: string): string {
  const java = join(dirname(realpathSync(javac)), `java${extname(javac)}`);
  return existsSync(java) ? java : "java";
}

/** The compiled class that has a main method, the public one if several have. */
export function mainClass(source: string, folder: string): string {
  const hasMain = (file: string): boolean => {
    const bytes = readFileSync(join(folder, file));
    return bytes.includes("\x01\x00\x04main") && bytes.includes("([Ljava/lang/String;)V");
  };
  const classesIn = (below: string): string[] =>
    readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory()
        ? classesIn(join(below, entry.name))
        : entry.name.endsWith(".class")
          ? [join(below, entry.name)]
          : [],
    );
  const mains = classesIn("").filter(hasMain).sort();
  const wanted = javaName(source).replace(/java$/, "class");
  const main = mains.find((file) => basename(file) === wanted) ?? mains.at(0);
  if (!main) throw new CannotRun(`${escaped(source)} has no class with a main(String[]) method`);
  return main.slice(0, -".class".length).replaceAll(sep, ".");
}
