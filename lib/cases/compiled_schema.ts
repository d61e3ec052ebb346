// Only the tests run this file. The bundle replaces it with the validator that ajv compiles here, so
// that no verb has to load ajv: see loader/bundle.mjs.
import { Ajv } from "ajv";
import schema from "./schema.json" with { type: "json" };

export const validate = new Ajv({ allErrors: true, verbose: true }).compile(schema);
