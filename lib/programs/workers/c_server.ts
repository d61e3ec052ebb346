// A fork server for C and C++, as in AFL. It is a shared library that is loaded into the usual
// binary, so an edit of the source costs no second build.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildOnce, stampOf } from "../cache.ts";
import { type CommandLine, which } from "../command_line.ts";
import { runCompiler } from "../compiler.ts";
import type { Server } from "./worker.ts";

const IS_MAC = process.platform === "darwin";
const PRELOAD = IS_MAC ? "DYLD_INSERT_LIBRARIES" : "LD_PRELOAD";

/** The server never calls malloc, so that each run finds the heap as a new process would. */
const SOURCE = String.raw`#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>
#include <arpa/inet.h>
#include <sys/resource.h>
#include <sys/wait.h>

static char request[1 << 20];

static void receive(void *into, size_t length) {
  for (ssize_t got; length > 0; into = (char *)into + got, length -= got)
    if ((got = read(3, into, length)) <= 0) _exit(0);
}

static long microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000L + now.tv_nsec / 1000;
}

static void become_run(int argc, char **argv, char *end) {
  char *word = request;
  int count = 1;
  close(3);
  signal(SIGHUP, SIG_DFL);
  for (; *word; word += strlen(word) + 1) putenv(word);
  for (char *at = ++word; at < end; at++) count += !*at;
  char *args[count + 1];
  args[0] = argv[0], args[count] = NULL;
  for (int i = 1; i < count; i++, word += strlen(word) + 1) args[i] = word;
  /* The arguments of main can be changed from here, but their number cannot. */
  if (count != argc) execv(argv[0], args), _exit(127);
  memcpy(argv, args, sizeof args);
}

/* This runs before the program's own constructors, and returns only in a child. */
__attribute__((constructor)) static void serve(int argc, char **argv) {
  char reply[80] = "ready\n";
  unsetenv("${PRELOAD}");
  while (write(3, reply, strlen(reply)) > 0) {
    uint32_t length;
    receive(&length, sizeof length);
    receive(request, length = ntohl(length));
    for (int file = 0; file < 3; file++) lseek(file, 0, SEEK_SET);
    long started = microseconds();
    pid_t child = fork();
    if (child == 0) return become_run(argc, argv, request + length);
    int status;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) < 0) break;
    kill(0, SIGHUP); /* This ends any process that the run left behind. */
    snprintf(reply, sizeof reply, "%d %ld %ld\n",
      WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), microseconds() - started, usage.ru_maxrss);
  }
  _exit(1);
}
`;

export async function cServer(command: CommandLine, cancel: AbortSignal): Promise<Server> {
  const tool = ["cc", "gcc", "clang"].flatMap(which).at(0) ?? "cc";
  const [library] = await buildOnce(
    "a worker for C and C++",
    [SOURCE, stampOf(tool)],
    async (folder) => {
      const [source, output] = [join(folder, "server.c"), join(folder, "server.so")];
      writeFileSync(source, SOURCE);
      const build = { source, files: [source], texts: [], tool: [tool], folder, cancel };
      await runCompiler(build, ["-shared", "-fPIC", "-w", source, "-o", output]);
      return { command: [output] };
    },
  );
  // With LD_BIND_NOW the server looks up library functions once, and no run has to.
  const words = ["env", `${PRELOAD}=${library}`, "LD_BIND_NOW=1", command.file, ...command.args];
  return { words, argumentsStart: 0, lifeSeconds: 0.5 };
}
