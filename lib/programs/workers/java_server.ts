// A JVM cannot fork. This server gives each run a class loader of its own, and so new static fields.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildOnce, stampOf } from "../cache.ts";
import type { CommandLine } from "../command_line.ts";
import { runCompiler } from "../compiler.ts";
import { LAUNCHER_CLASS } from "../java_launcher.ts";
import type { Server } from "./worker.ts";

const CLASS = "StackgridServer";

const SOURCE = String.raw`import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;

public class ${CLASS} {
  /** The work of these methods would outlast a run, or be left undone. */
  static final String UNSUPPORTED = "addShutdownHook|deleteOnExit|setSecurityManager|inheritIO";
  static final Map<String, byte[]> classes = new HashMap<>();
  static final Map<String, String> environment = new HashMap<>();
  static final FileDescriptor[] STANDARD = {FileDescriptor.in, FileDescriptor.out, FileDescriptor.err};
  static volatile int exitCode;
  /** It is negative until the run calls System.exit. */
  static volatile long bytesAtExit;

  public static String getenv(String name) { return environment.get(name); }
  public static Map<String, String> getenv() { return environment; }

  /** Nothing that the run prints after this counts. The error only makes its thread end. */
  public static synchronized void exit(int code) throws Exception {
    if (bytesAtExit < 0) {
      closeStandardFiles();
      exitCode = code & 255;
      bytesAtExit = bytesInFolder();
    }
    throw new Error();
  }

  static long bytesInFolder() {
    long bytes = 0;
    for (File file : new File(".").listFiles()) bytes += 1 + file.length();
    return bytes;
  }

  /** Points a class's calls of System.exit and System.getenv here, by editing its constant pool. */
  static byte[] redirected(byte[] bytes) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(bytes);
    int count = file.getChar(8), end = 10;
    int[] at = new int[count];
    String[] texts = new String[count];
    for (int i = 1; i < count; i++) {
      int tag = bytes[end];
      at[i] = end + 1;
      if (tag == 1) texts[i] = new String(bytes, end + 3, file.getChar(end + 1), "ISO-8859-1");
      // The string holds the size of an entry, by its tag. A long or a double takes two places.
      end += tag == 1 ? 3 + texts[i].length() : "   5599335555  435533".charAt(tag) - '0';
      if (tag == 5 || tag == 6) i++;
    }
    for (int method : at) {
      if (method == 0 || bytes[method - 1] != 10) continue;
      String owner = texts[file.getChar(at[file.getChar(method)])];
      String name = texts[file.getChar(at[file.getChar(method + 2)])];
      if (name.matches(UNSUPPORTED)) Runtime.getRuntime().halt(1);
      if (owner.equals("java/lang/System") && name.matches("exit|getenv")) file.putChar(method, (char) (count + 1));
    }
    file.putChar(8, (char) (count + 2));
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(result);
    out.write(bytes, 0, end);
    out.write(1); out.writeUTF("${CLASS}");
    out.write(7); out.writeChar(count);
    out.write(bytes, end, bytes.length - end);
    return result.toByteArray();
  }

  static ClassLoader newLoader(String folder) {
    return new ClassLoader() {
      protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
          if (!classes.containsKey(name))
            classes.put(name, redirected(Files.readAllBytes(Paths.get(folder, name.replace('.', '/') + ".class"))));
        } catch (IOException error) {
          throw new ClassNotFoundException(name);
        }
        return defineClass(name, classes.get(name), 0, classes.get(name).length);
      }
    };
  }

  static void closeStandardFiles() throws IOException {
    for (FileDescriptor each : STANDARD) new FileInputStream(each).close();
  }

  /** A run may close its standard files, so it gets copies of them in FileDescriptor.in, out and err. */
  static void openStandardFiles(List<Field> fields) throws Exception {
    FileInputStream in = new FileInputStream("/dev/fd/0");
    in.getChannel().position(0);
    FileDescriptor[] copies = {in.getFD(),
        new FileOutputStream("/dev/fd/1", true).getFD(), new FileOutputStream("/dev/fd/2", true).getFD()};
    for (int i = 0; i < 3; i++) {
      for (Field field : fields) field.set(STANDARD[i], field.get(copies[i]));
      // Or else the garbage collector would close the copy.
      for (Field field : fields) field.set(copies[i], field.get(new FileDescriptor()));
    }
    System.setIn(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
    System.setOut(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), true, "UTF-8"));
    System.setErr(new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.err)), true, "UTF-8"));
  }

  static void callLauncher(String[] args) {
    Thread thread = Thread.currentThread();
    try {
      Method main = thread.getContextClassLoader().loadClass("${LAUNCHER_CLASS}").getMethod("main", String[].class);
      main.invoke(null, (Object) args);
    } catch (InvocationTargetException wrapper) {
      if (bytesAtExit >= 0) return;
      exitCode = 1;
      // In an ordinary run, a trace has no frames below those of the launcher.
      Throwable cause = wrapper.getCause();
      for (int depth = 0; cause != null && depth < 20; depth++, cause = cause.getCause()) {
        StackTraceElement[] frames = cause.getStackTrace();
        int kept = frames.length;
        while (kept > 0 && !frames[kept - 1].getClassName().equals("${LAUNCHER_CLASS}")) kept--;
        if (kept > 0) cause.setStackTrace(Arrays.copyOf(frames, kept));
      }
      thread.getUncaughtExceptionHandler().uncaughtException(thread, wrapper.getCause());
    } catch (ReflectiveOperationException error) {
      Runtime.getRuntime().halt(1);
    }
  }

  /** Waits for as long as a JVM would. Returns whether the run has left no thread behind. */
  static boolean awaitThreads(ThreadGroup group) throws InterruptedException {
    for (int grace = 20; ; ) {
      Thread[] threads = new Thread[group.activeCount() + 8];
      int count = group.enumerate(threads);
      if (count == 0) return true;
      boolean hasEnded = bytesAtExit >= 0 || Arrays.stream(threads, 0, count).allMatch(Thread::isDaemon);
      if (hasEnded && (grace-- == 0 || bytesAtExit < 0)) return false;
      threads[0].join(5);
    }
  }

  /** The one argument is the folder of the program's classes. */
  public static void main(String[] program) throws Exception {
    List<Field> fields = new ArrayList<>(Arrays.asList(FileDescriptor.class.getDeclaredFields()));
    fields.removeIf(field -> Modifier.isStatic(field.getModifiers()));
    for (Field field : fields) field.setAccessible(true);
    FileDescriptor socket = new FileDescriptor();
    for (Field field : fields) if (field.getName().equals("fd")) field.set(socket, 3);
    DataInputStream requests = new DataInputStream(new BufferedInputStream(new FileInputStream(socket)));
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    ThreadGroup group = new ThreadGroup("main") {
      public void uncaughtException(Thread thread, Throwable error) {
        if (bytesAtExit < 0) super.uncaughtException(thread, error);
      }
    };
    OutputStream replies = new FileOutputStream(socket);
    replies.write("ready\n".getBytes());
    while (true) {
      byte[] request = new byte[requests.readInt()];
      requests.readFully(request);
      List<String> words = Arrays.asList(new String(request, "UTF-8").split("\0", -1));
      int gap = words.indexOf("");
      String[] args = words.subList(gap + 1, words.size() - 1).toArray(new String[0]);
      environment.clear();
      environment.putAll(System.getenv());
      for (String setting : words.subList(0, gap)) environment.put(setting.split("=")[0], setting.split("=", 2)[1]);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      Thread.setDefaultUncaughtExceptionHandler(null);
      openStandardFiles(fields);
      exitCode = 0;
      bytesAtExit = -1;
      long started = System.nanoTime();
      Thread main = new Thread(group, () -> callLauncher(args), "main");
      main.setContextClassLoader(newLoader(program[0]));
      main.start();
      // A finally block may have written to a file after System.exit, which no process could do.
      boolean isFaithful = awaitThreads(group) && (bytesAtExit < 0 || bytesAtExit == bytesInFolder());
      closeStandardFiles();
      String ending = exitCode + " " + (System.nanoTime() - started) / 1000 + " 0\n";
      replies.write((isFaithful ? ending : "unfit\n").getBytes());
    }
  }
}
`;

const FLAGS = [
  // On small inputs, the optimising compiler takes more time from the search than it gives back.
  "-XX:TieredStopAtLevel=1",
  // A JVM that is killed would leave its file of performance data.
  "-XX:-UsePerfData",
  // Java 8 has no modules to open.
  "-XX:+IgnoreUnrecognizedVMOptions",
  "--add-opens=java.base/java.io=ALL-UNNAMED",
];

const QUICK_START = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none"];

export async function javaServer(
  { file, args }: CommandLine,
  cancel: AbortSignal,
): Promise<Server> {
  const javac = join(dirname(file), "javac");
  const [server] = await buildOnce(
    "a worker for Java",
    [SOURCE, javac, stampOf(javac)],
    async (folder) => {
      const source = join(folder, `${CLASS}.java`);
      writeFileSync(source, SOURCE);
      await runCompiler({ source, files: [source], texts: [], tool: [javac], folder, cancel }, [
        ...QUICK_START,
        source,
      ]);
      return { command: [folder] };
    },
  );
  const at = args.indexOf("-cp");
  const words = [file, ...FLAGS, ...args.slice(0, at), "-cp", server, CLASS, args[at + 1]];
  // A new JVM takes seconds to reach its full speed.
  return { words, argumentsStart: args.indexOf(LAUNCHER_CLASS) + 1, lifeSeconds: 30 };
}
