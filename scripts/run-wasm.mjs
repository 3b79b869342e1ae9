// Runs a Rust program that was built for wasm32-unknown-unknown. A panic traps, and so fails.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
