// The bundle has in this file's place the code that ajv compiles here: see loader/bundle.mjs.
import { Ajv } from "ajv";
import schema from "./schema.json" with { type: "json" };

export const validate = new Ajv({ allErrors: true, verbose: true }).compile(schema);
