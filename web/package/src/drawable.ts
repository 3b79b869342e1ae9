import { decode, request } from "./instance.js";
import { init } from "./modules.js";
import type { Version } from "./version.js";

/** @internal A world, and the bytes of an answer about it. */
export type Subject = readonly [version: Version, record?: Uint8Array];

/** A world or an answer. Its first picture loads `inroad-files.wasm`. */
export abstract class Drawable {
  /** @internal */
  protected abstract subject(): Subject;

  /** Its picture as an SVG document. */
  async svg(): Promise<string> {
    return decode(await this.draw("svg"));
  }

  /** Its picture as the bytes of a PNG file. */
  async png(): Promise<Uint8Array> {
    return new Uint8Array(await this.draw("png"));
  }

  /** A web page that needs no other file, and replays each plan. */
  async html(): Promise<string> {
    return decode(await this.draw("html"));
  }

  /** @internal The playground also asks for `"parts"`. */
  async draw(as: "svg" | "png" | "html" | "parts"): Promise<ArrayBuffer> {
    const [version, record] = this.subject();
    await init({ files: true });
    return version.call(request({ op: "draw", as, answer: record !== undefined }, record ?? new Uint8Array())).arrays[0];
  }
}
