// What scripts/generate.mjs calls.
export { generateInput } from "../machine/recipe.ts";
export { listShapes } from "./reports/generate.ts";
