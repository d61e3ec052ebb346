import { realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { IS_WINDOWS } from "../system/platform.ts";
import { PYTHON_PRELUDE } from "./random_choices.ts";
import { programName, which } from "./command_line.ts";
import { type Language, runCompilerOnCopies, writeCopy } from "./compiler.ts";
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

const CHECK =
  "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/**
 * Leaves a note when a thread dies, which the exit code does not show. `threading` is slow to import,
 * so where it is not loaded yet, this replaces the hook that it will take from `_thread`.
 */
const WATCH_THREADS = `def watch_threads():
    import _thread, sys
    is_early = hasattr(_thread, "_excepthook") and "threading" not in sys.modules
    owner, name = (_thread, "_excepthook") if is_early else (__import__("threading"), "excepthook")
    show = getattr(owner, name, None)
    def note(death):
        import os
        if death.exc_type is not SystemExit and "${NOTES}" in os.environ:
            open(os.path.join(os.environ["${NOTES}"], "${THREAD_DIED}"), "w").close()
        show(death)
    setattr(owner, name, note)
watch_threads()
del watch_threads`;

/**
 * Runs a file with its folder at this place on the module path. Python would put it first, where a
 * neighbour such as decimal.py hides the standard module. Tracebacks leave this code out.
 * A worker splits off the last line, to compile the source only once.
 */
function launcher(copy: string, folder: string, place: string, prelude: string): string {
  return `import sys
del sys.argv[0], sys.path[:sys.path[0] == ""]
${WATCH_THREADS}
${prelude}
sys.path.insert(${place}, ${JSON.stringify(folder)})
sys.excepthook = lambda kind, error, trace, show=sys.excepthook: show(
    kind, error.with_traceback(trace and trace.tb_next), trace and trace.tb_next)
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
  resolveTool: resolvePython,
  mainFile: /^(main|__main__)\./i,
  async build(build) {
    const [file] = build.files;
    const copy = writeCopy(build, 0);
    await runCompilerOnCopies(build, ["-c", CHECK], [copy]);
    const code = launcher(
      copy,
      dirname(realpathSync(file)),
      build.files.length > 1 ? "0" : "len(sys.path)",
      build.variant === "choices" ? PYTHON_PRELUDE : "",
    );
    return { command: [...build.tool, "-B", "-X", "utf8", "-c", code, resolve(file)] };
  },
  variants: ["choices"],
};
