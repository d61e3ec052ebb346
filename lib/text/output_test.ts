import { expect, test } from "@jest/globals";
import { Output, phrase } from "./output.ts";

test("prints the same wherever its buffer fills", () => {
  const numbers = [0, 9, 10, 999, 1000, 1001, 20_034, 2 ** 31 - 1];
  for (let capacity = 17; capacity < 40; capacity++) {
    let text = "";
    const output = new Output((bytes) => (text += Buffer.from(bytes).toString()), capacity);
    for (const number of numbers)
      output.phrase(phrase(" seventeen chars ")).number(number).text(";");
    output.rows([97, 0, 0, 98], 2, 46).flush();
    expect(text).toBe(`${numbers.map((number) => ` seventeen chars ${number};`).join("")}a.\n.b\n`);
  }
});
