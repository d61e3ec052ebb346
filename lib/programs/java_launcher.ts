import { HEAP_IS_FULL, NOTES, THREAD_DIED } from "./run_folder.ts";

export const LAUNCHER_CLASS = "StackgridLauncher";

/**
 * Runs the class that its first argument names, and leaves a note if a thread dies or the heap is
 * full. The exit code shows neither. It has no lambda and no `+` of strings, which are slow to start.
 */
export const LAUNCHER_SOURCE = `import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

public class ${LAUNCHER_CLASS} implements java.lang.Thread.UncaughtExceptionHandler {
  private final java.lang.Thread mainThread = java.lang.Thread.currentThread();
  // This is given up when the heap is full, so that there is room to say so.
  private byte[] reserve = new byte[1 << 18];

  public static void main(java.lang.String[] args) throws Throwable {
    java.lang.Thread.setDefaultUncaughtExceptionHandler(new ${LAUNCHER_CLASS}());
    java.lang.Class<?> type = java.lang.Class.forName(args[0]);
    Method main = mainOf(type);
    main.setAccessible(true);
    java.lang.Object[] rest = { java.util.Arrays.copyOfRange(args, 1, args.length) };
    try {
      java.lang.Object instance = null;
      if (!java.lang.reflect.Modifier.isStatic(main.getModifiers())) {
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        instance = constructor.newInstance();
      }
      main.invoke(instance, main.getParameterCount() == 0 ? null : rest);
    } catch (InvocationTargetException wrapper) {
      throw wrapper.getCause();
    }
  }

  private static Method mainOf(java.lang.Class<?> type) throws NoSuchMethodException {
    try {
      return type.getDeclaredMethod("main", java.lang.String[].class);
    } catch (NoSuchMethodException absent) {
      return type.getDeclaredMethod("main");
    }
  }

  public void uncaughtException(java.lang.Thread thread, Throwable error) {
    reserve = null;
    if (thread != mainThread) note("${THREAD_DIED}");
    if (error instanceof OutOfMemoryError) note("${HEAP_IS_FULL}");
    Throwable cause = error;
    for (int depth = 0; cause != null && depth < 20; depth++, cause = cause.getCause()) hideOwnFrames(cause);
    java.lang.System.err.append("Exception in thread \\"").append(thread.getName()).append("\\" ");
    error.printStackTrace();
  }

  private static void hideOwnFrames(Throwable error) {
    StackTraceElement[] frames = error.getStackTrace();
    int kept = frames.length - 1;
    if (kept < 0 || !frames[kept].getClassName().equals("${LAUNCHER_CLASS}")) return;
    while (kept > 0 && frames[kept - 1].getClassName().matches("(java|jdk|sun)[.].*")) kept--;
    error.setStackTrace(java.util.Arrays.copyOf(frames, kept));
  }

  private static void note(java.lang.String name) {
    java.lang.String folder = java.lang.System.getenv("${NOTES}");
    try {
      if (folder != null) new java.io.File(folder, name).createNewFile();
    } catch (java.io.IOException ignored) {
      // The trace is printed all the same.
    }
  }
}
`;
