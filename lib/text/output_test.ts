import { expect, test } from "@jest/globals";
import { Output, printed } from "./output.ts";

test("prints the same wherever its buffer fills", () => {
  const numbers = [0, 9, 10, 999, 1000, 20_034, 65_535, 65_536, -3, 2 ** 40, -(2 ** 53) + 1];
  for (let capacity = 3; capacity < 40; capacity++) {
    let text = "";
    const output = new Output((bytes) => (text += Buffer.from(bytes).toString()), capacity);
    for (const number of numbers)
      output.text(" seventeen chars ").number(number).text("é").bytes(Buffer.from("≠;"));
    output.rows([97, 0, 0, 98], 2, 46).flush();
    expect(text).toBe(`${numbers.map((n) => ` seventeen chars ${n}é≠;`).join("")}a.\n.b\n`);
  }
});

test("prints a text that is longer than its buffer whole", () => {
  expect(printed((output) => output.text("a").text("b".repeat(3000)))).toBe(`a${"b".repeat(3000)}`);
});

test.each([
  (output) => output.number(0.5),
  (output) => output.number(NaN),
  (output) => output.number(2 ** 53),
  (output) => output.rows([97, 98, 99], 2, 46),
  (output) => output.rows([0x2260], 1, 46),
  (output) => output.rows([-1], 1, 46),
])("refuses what it cannot print rightly (%#)", (write) => {
  expect(() => printed(write)).toThrow(RangeError);
});
