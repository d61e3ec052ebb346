import { afterAll } from "@jest/globals";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";

export const HOME = join(__dirname, "../..");

const made = [];
afterAll(() => made.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A script whose name ends in .sh is made executable. */
export function put(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: name.endsWith(".sh") ? 0o777 : 0o666 });
  }
}

/** A temporary folder that holds these files. */
export function folderWith(files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "stackgrid-test-")));
  made.push(folder);
  put(folder, files);
  return folder;
}

export function textOf(folder, name) {
  return readFileSync(join(folder, name), "utf8");
}

/** Every file and folder below a folder, with each file's text. */
export function treeOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const name = relative(folder, join(entry.parentPath ?? entry.path, entry.name));
    return [name, entry.isFile() ? textOf(folder, name) : null];
  });
  return Object.fromEntries(entries);
}

/** A copy of this checkout that a test may edit. It starts with no case. */
export function checkoutCopy() {
  const folder = folderWith();
  for (const name of ["lib", "scripts", "package.json", "tsconfig.json", "jest.config.ts"]) {
    cpSync(join(HOME, name), join(folder, name), { recursive: true });
  }
  symlinkSync(join(HOME, "node_modules"), join(folder, "node_modules"));
  return folder;
}
