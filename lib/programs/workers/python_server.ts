// A fork server for Python. Each child runs the same launcher as an ordinary run does.
import { isFolder } from "../../system/files.ts";
import type { CommandLine } from "../command_line.ts";
import type { Server } from "./worker.ts";

/** Standard modules that do nothing on import which a fork would spoil. */
const PRELOADABLE =
  `array bisect cmath collections copy dataclasses datetime decimal enum fractions functools
  heapq io itertools json math operator queue random re statistics string threading time typing`.split(
    /\s+/,
  );

const SOURCE = String.raw`def serve(launcher, preloadable):
    import _signal, atexit, gc, io, os, sys, time
    del globals()["serve"]
    # The launcher's last line is exec(PROGRAM), where PROGRAM compiles the source.
    set_up, program = launcher.rsplit("\nexec", 1)
    set_up, program = compile(set_up, "<string>", "exec"), eval(program, {"__file__": sys.argv[1]})

    def names_in(code):
        inner = [names_in(each) for each in code.co_consts if type(each) is type(code)]
        return set(code.co_names).union(*inner)

    for name in (names_in(set_up) | names_in(program)) & set(preloadable):
        __import__(name)

    def receive(length):
        data = b""
        while len(data) < length:
            data += os.read(3, length - len(data)) or os._exit(0)
        return data

    # A standard stream is flushed instead. A generator or a file that is only read can be dropped.
    def needs_finalizer(thing):
        if isinstance(thing, (io.BytesIO, io.StringIO, type(name for name in ()))):
            return False
        if isinstance(thing, io.IOBase):
            for stream in sys.stdin, sys.stdout, sys.stderr:
                buffer = getattr(stream, "buffer", None)
                if thing in (stream, buffer, getattr(buffer, "raw", None)):
                    return False
            return not thing.closed and getattr(thing, "mode", "") not in ("r", "rb")
        return True

    # Python's own shutdown takes several times as long as a fork, so it is left for when it matters.
    def end_quickly(code):
        if type(code) is not int:
            return
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        things = gc.get_objects()
        kinds = {kind for kind in set(map(type, things)) if hasattr(kind, "__del__")}
        if not kinds or not any(needs_finalizer(thing) for thing in things if type(thing) in kinds):
            for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
                if not getattr(stream, "closed", False):
                    stream.flush()
            os._exit(code & 255)

    def run(words):
        os.close(3)
        _signal.signal(_signal.SIGHUP, _signal.SIG_DFL)
        gap = words.index("")
        for setting in words[:gap]:
            name, _, os.environ[name] = setting.partition("=")
        sys.argv[2:] = words[gap + 1:-1]
        try:
            exec(set_up, globals())
            exec(program, globals())
            code = 0
        except SystemExit as exit:
            code = 0 if exit.code is None else exit.code
        except BaseException as error:
            code = 1
            sys.excepthook(type(error), error, error.__traceback__)
        if hasattr(gc, "freeze"):  # PyPy has not.
            try:
                end_quickly(code)
            except Exception:
                pass  # Python's own shutdown meets the same error, and reports it.
            gc.unfreeze()
        sys.exit(code)

    # What is frozen is not visited by a child's collector, so its pages need not be copied.
    getattr(gc, "freeze", gc.collect)()
    os.write(3, b"ready\n")
    while True:
        words = os.fsdecode(receive(int.from_bytes(receive(4), "big"))).split("\0")
        for file in 0, 1, 2:
            os.lseek(file, 0, 0)
        started = time.perf_counter_ns()
        child = os.fork()  # In the child, the random module seeds itself anew.
        if child == 0:
            run(words)
        _, status, usage = os.wait4(child, 0)
        os.kill(0, _signal.SIGHUP)  # This ends any process that the run left behind.
        code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -os.WTERMSIG(status)
        os.write(3, b"%d %d %d\n" % (code, (time.perf_counter_ns() - started) // 1000, usage.ru_maxrss))
`;

export function pythonServer({ file, args, source = "" }: CommandLine): Server {
  const at = args.indexOf("-c") + 1;
  // In a program of several files, one of them may have the name of a standard module.
  const preloadable = isFolder(source) ? [] : PRELOADABLE;
  const code = `${SOURCE}serve(${JSON.stringify(args[at])}, ${JSON.stringify(preloadable)})`;
  return {
    words: [file, ...args.slice(0, at), code, args[at + 1]],
    argumentsStart: at + 2,
    lifeSeconds: 1,
  };
}
