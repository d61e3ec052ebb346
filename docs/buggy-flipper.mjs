// A Flipper solution with one bug, for the hunt in the README. It passes the statement's sample.
import { readFileSync } from "node:fs";
import { stdout } from "node:process";

const tokens = readFileSync(0, "utf8").trim().split(/\s+/).values();
const next = () => tokens.next().value;
const turnedOver = (pile) => pile.map(({ k, up }) => ({ k, up: !up })).reverse();

let output = "";
for (let t = 1; Number(next()) > 0; t++) {
  const row = [...next()].map((face, i) => [{ k: i + 1, up: face === "U" }]);
  for (const flip of next()) {
    if (flip === "L" || row.length === 2) {
      const moved = turnedOver(row.shift());
      row[0].unshift(...moved);
    } else {
      const moved = turnedOver(row.pop());
      row.at(-1).unshift(...moved);
    }
  }
  output += `Pile ${t}\n`;
  for (let m = Number(next()); m > 0; m--) {
    const q = next();
    const { k, up } = row[0][q - 1];
    output += `Card ${q} is a face ${up ? "up" : "down"} ${k}.\n`;
  }
}
stdout.write(output);
