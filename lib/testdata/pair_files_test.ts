import { expect, test } from "@jest/globals";
import { pairFiles } from "./pair_files.ts";

test.each([
  [
    "data/secret/1.in data/secret/1.ans data/invalid_input/b.in data/valid_output/w.in data/secret/1.files/x.in",
    "data/secret/1.in>data/secret/1.ans",
  ],
  ["tests/01 tests/01.a tests/02", "tests/01>tests/01.a tests/02>"],
  ["input/input01.txt output/output01.txt", "input/input01.txt>output/output01.txt"],
  ["input01.txt output01.txt in2.txt out2.txt", "in2.txt>out2.txt input01.txt>output01.txt"],
  ["t1/A.INP t1/A.OUT b.in B.SOL", "b.in>B.SOL t1/A.INP>t1/A.OUT"],
  [
    "in/1.txt out/1.txt in/big out/big in/c.in out/c.out",
    "in/1.txt>out/1.txt in/big>out/big in/c.in>out/c.out",
  ],
  ["task.in.1a task.out.1a", "task.in.1a>task.out.1a"],
  ["a/input.txt a/expected.txt a/case.json README.md gen.py", "a/input.txt>a/expected.txt"],
  [
    "in/in01.txt out/in01.txt in/ok1.txt out/ok1.txt",
    "in/in01.txt>out/in01.txt in/ok1.txt>out/ok1.txt",
  ],
  ["in/1.in out/1.in", "in/1.in>out/1.in"],
  ["in/1.in out/1.in out/1.out", "in/1.in>out/1.out out/1.in>out/1.out"],
  ["A.in1 A.out1 A.in2 A.out2", "A.in1>A.out1 A.in2>A.out2"],
  ["I.1 O.1 a.i2 a.o2 main.in main.o", "I.1>O.1 a.i2>a.o2 main.in>"],
  ["001.dat 001.ans 2.txt 2.out", "001.dat>001.ans 2.txt>2.out"],
  ["d/input1_ok.txt d/output1_ok.txt", "d/input1_ok.txt>d/output1_ok.txt"],
  ["task.in.b task.out.b sol.cpp input_gen.py output_gen.py", "task.in.b>task.out.b"],
  [
    "data/sample/1.in data/sample/1.ans data/sample/1.in.statement data/sample/1.ans.statement data/invalid_answer/1.in data/invalid_answer/1.ans",
    "data/sample/1.in>data/sample/1.ans",
  ],
  ["problem.yaml data/secret/1.in data/bad/1.in", "data/secret/1.in>"],
  [
    "tests/01 tests/01.a files/tests/checker-tests/01 files/tests/checker-tests/01.a files/tests/checker-tests/01.o statements/english/example.01 statements/english/example.01.a",
    "tests/01>tests/01.a",
  ],
  ["p/problem.xml p/tests/01 p/stresses/001", "p/tests/01>"],
  ["1.in 1.ans 1.out 1.in.png 1.in.gz 1.in.bak", "1.in>1.ans"],
  ["1.in 1.out a.out sol gen2 notes2.txt tests.zip input.zip 2.in.disabled", "1.in>1.out"],
  [
    "problem.yaml data/1.in scratch.in attachments/2.in attachments/2.ans generators/3.in generators/3.ans",
    "data/1.in>",
  ],
  ["10.in 2.in 2.ans 10.ans", "2.in>2.ans 10.in>10.ans"],
])("pairs %s", (paths, wanted) => {
  const { pairs, leftOut } = pairFiles(paths.split(" "));
  expect([pairs.map(({ input, answer = "" }) => `${input}>${answer}`).join(" "), leftOut]).toEqual([
    wanted,
    [],
  ]);
});

test.each([
  ["1.in 2.ans", "2.ans"],
  ["1.in 1.out 1.expected", "1.expected"],
  ["1.in 1.ans 2.inn 2.ans", "2.ans"],
  ["a.out b.in b.out", "a.out"],
  ["1.in 2.in.gz", "2.in.gz"],
  ["I.1 O.1 I.2", "I.2"],
  ["g1.dat g1.ans g2.dat", "g2.dat"],
  ["1.in test2.txt", "test2.txt"],
  ["p/problem.yaml p/data/1.in p/other/2.in p/other/2.ans", "p/other/2.in"],
])("of %s, the test %s was meant but cannot be used", (paths, path) => {
  expect(pairFiles(paths.split(" ")).leftOut).toEqual([[path, expect.any(String)]]);
});

// Cases are named after tests, so a test's name is a promise.
test.each([
  ["d/1.in d/1.ans", "d/1"],
  ["1.in.txt 1.out.txt", "1.in"],
  ["input/input01.txt output/output01.txt", "input/input01"],
  ["task.in.1a task.out.1a", "task.in.1a"],
  ["in/1.dat out/1.dat", "in/1"],
  ["in/in01.txt out/in01.txt", "in/in01"],
  ["x.txt x.txt.a", "x.txt"],
  ["001.dat 001.ans", "001"],
])("names the test of %s %s", (paths, name) => {
  expect(pairFiles(paths.split(" ")).pairs.map((pair) => pair.name)).toEqual([name]);
});
