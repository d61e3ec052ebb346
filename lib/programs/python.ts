import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { PYTHON_PRELUDE } from "./random_choices.ts";
import { programName, which } from "./command_line.ts";
import { type Build, type Language, runCompilerOnCopies, writeCopy } from "./compiler.ts";
import { runTool } from "./launch.ts";
import { NOTES, THREAD_DIED } from "./run_folder.ts";
import { firstLineOf, ownInterpreter } from "./shebang.ts";

const interpreters = new Map<string, string | undefined>();

/**
 * The interpreter behind a python3. A version manager's shim takes longer than a small program, and
 * the Microsoft Store's stub may have no Python behind it.
 */
export function resolvePython(path: string): string | undefined {
  if (!/[\\/](shims|WindowsApps)[\\/]/i.test(path)) return path;
  if (!interpreters.has(path)) {
    const { status, stdout } = runTool([path, "-c", "import sys; print(sys.executable)"], {
      env: { PYTHONIOENCODING: "utf-8" },
      timeout: 60_000,
    });
    interpreters.set(path, status === 0 ? which(stdout.trim()).at(0) : undefined);
  }
  return interpreters.get(path);
}

const CHECK = `import sys
if sys.version_info[0] < 3: sys.exit(sys.executable + " is Python 2, and stackgrid needs Python 3")
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")`;

/**
 * The launcher uses up some of the recursion limit: one level for its frame and, from Python 3.7 to
 * 3.11, one for the call of `exec`. This code raises the limit by as much, also when the program
 * sets its own.
 */
const KEEP_RECURSION_LIMIT = `def set_up():
    import sys
    extra = 2 if (3, 7) <= sys.version_info < (3, 12) else 1
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    set_limit(get_limit() + extra)
    sys.getrecursionlimit = lambda: get_limit() - extra
    sys.setrecursionlimit = lambda limit: set_limit(limit + extra if 0 < limit < 2 ** 31 - extra else limit)`;

/**
 * As usual in Python, the source's folder is first on the module path. But a judge would have only
 * that one file, so a neighbour such as decimal.py must not hide the library's module of that name.
 */
const LIBRARIES_FIRST = `def set_up():
    import sys
    own_folder = sys.path[0]
    names = [getattr(finder, "__name__", "") for finder in sys.meta_path]
    at = names.index("PathFinder")
    find_on_path = sys.meta_path[at].find_spec
    class LibrariesFirst:
        @staticmethod
        def find_spec(name, path=None, target=None):
            if path is None:
                spec = find_on_path(name, [folder for folder in sys.path if folder != own_folder])
                return spec if spec and spec.has_location else None
    sys.meta_path.insert(at, LibrariesFirst)`;

/**
 * Leaves a note when a thread dies, which the exit code does not show. `threading` is slow to import,
 * so where it is not loaded yet, this replaces the hook that it will take from `_thread`.
 */
const WATCH_THREADS = `def set_up():
    import _thread, sys
    is_early = hasattr(_thread, "_excepthook") and "threading" not in sys.modules
    owner, name = (_thread, "_excepthook") if is_early else (__import__("threading"), "excepthook")
    show = getattr(owner, name, None)
    def note(death):
        import os
        if death.exc_type is not SystemExit and "${NOTES}" in os.environ:
            open(os.path.join(os.environ["${NOTES}"], "${THREAD_DIED}"), "w").close()
        show(death)
    setattr(owner, name, note)`;

/** Leaves the launcher's own frame out of a traceback. */
const HIDE_LAUNCHER = `def set_up():
    import sys
    show = sys.excepthook
    def show_without_launcher(kind, error, trace):
        trace = trace and trace.tb_next
        show(kind, error.with_traceback(trace), trace)
    sys.excepthook = show_without_launcher`;

/**
 * Calls the function `set_up` that this code defines, with globals of its own. A hook that held on to
 * the program's globals would keep them alive at exit, until it is too late for `__del__` to print.
 */
function calledApart(definition: string): string {
  return `${definition}
type(set_up)(set_up.__code__, {"__builtins__": __builtins__, "__name__": "launcher"})()
del set_up`;
}

/**
 * Code that runs a copy of the source as if it were the file itself.
 * A worker splits off the last line, to compile the source only once.
 */
function launcher(build: Build, copy: string): string {
  return `import sys
del sys.argv[0], sys.path[:sys.path[0] == ""]
${calledApart(WATCH_THREADS)}
${calledApart(KEEP_RECURSION_LIMIT)}
${build.variant === "choices" ? calledApart(PYTHON_PRELUDE) : ""}
sys.path.insert(0, ${JSON.stringify(dirname(realpathSync(build.files[0])))})
${build.files.length === 1 ? calledApart(LIBRARIES_FIRST) : ""}
${calledApart(HIDE_LAUNCHER)}
__file__ = sys.argv[0]
del sys
exec(compile(open(${JSON.stringify(copy)}, "rb").read(), __file__, "exec", dont_inherit=True))`;
}

export function isPython3(interpreter: string): boolean {
  return /^(python|pypy)3[\d.]*$/.test(programName(interpreter));
}

export function asksForPyPy(file: string): boolean {
  return /^#.*\bpypy3/.test(firstLineOf(file));
}

export const PYTHON: Language = {
  name: "Python 3",
  extensions: [".py", ".py3"],
  tools: (file, wantsPyPy) => [
    ...ownInterpreter(file).filter(isPython3),
    ...(wantsPyPy ? ["pypy3"] : []),
    ...(IS_WINDOWS ? ["py", "python", "python3"] : ["python3"]),
  ],
  toolVariable: "PYTHON",
  resolveTool: resolvePython,
  mainFile: /^(main|__main__)\./i,
  async build(build) {
    const [file] = build.files;
    const copy = writeCopy(build, 0);
    await runCompilerOnCopies(build, ["-c", CHECK], [copy]);
    const code = launcher(build, copy);
    return { command: [...build.tool, "-B", "-X", "utf8", "-c", code, resolve(file)] };
  },
  variants: ["choices"],
};
