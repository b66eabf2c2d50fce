// A diorama_player. The offsets here are those of diorama.h's structs in wasm32.
import type { Action, Cue, Description, Look, Opening, PlayerState } from "../protocol.js";
import type { Library } from "./library.js";
import type { Pointer } from "./module.js";

const stateWords = 18;
const soundBytes = 40;

export class Player {
  readonly handle: Pointer;
  readonly description: Description;
  readonly #library: Library;
  readonly #soundsSent = new Set<string>();
  #look: Look;

  constructor(library: Library, root: string, opening: Opening, look: Look) {
    const view = library.struct(
      look.width,
      look.height,
      library.text(opening.sequence),
      opening.timeMs === undefined ? 0 : library.bytes(Float64Array.of(opening.timeMs)),
      look.team,
      library.text(opening.camera),
      library.floats(...look.background),
      ...library.settings(opening.options),
    );
    const options = library.struct(Number(opening.still));
    this.handle = library.create("player_open", library.input(opening.input, root), view, options);
    this.description = library.report("player_describe", this.handle) as Description;
    this.#library = library;
    this.#look = { ...look, speed: 1, repeat: true };
  }

  free(): void {
    this.#library.module._diorama_player_free(this.handle);
  }

  setLook(look: Look): void {
    const [library, old] = [this.#library, this.#look];
    if (look.width !== old.width || look.height !== old.height) {
      library.call("player_resize", this.handle, look.width, look.height);
    }
    if (look.background.some((value, channel) => value !== old.background[channel])) {
      library.call("player_set_background", this.handle, library.floats(...look.background));
    }
    if (look.team !== old.team) library.call("player_set_team", this.handle, look.team);
    if (look.speed !== old.speed) library.call("player_set_speed", this.handle, look.speed);
    if (look.repeat !== old.repeat) {
      library.call("player_set_repeat", this.handle, Number(look.repeat));
    }
    this.#look = look;
  }

  act(action: Action): void {
    const library = this.#library;
    switch (action.type) {
      case "play": {
        const options = library.struct(Number(action.still));
        library.call("player_play", this.handle, library.text(action.sequence), options);
        break;
      }
      case "seek":
        library.call("player_seek", this.handle, action.timeMs);
        break;
      case "orbit":
      case "pan":
        library.call(`player_${action.type}`, this.handle, action.right, action.down);
        break;
      case "zoom":
        library.call("player_zoom", this.handle, action.clicks);
        break;
      case "place": {
        const { eye, target, fov } = action.viewpoint;
        library.call("player_set_camera", this.handle, library.floats(...eye, ...target, fov));
        break;
      }
      case "look":
        library.call("player_look_through", this.handle, library.text(action.camera));
        break;
    }
  }

  /** Moves the clock on, and gives the sounds that begin meanwhile. */
  advance(elapsedMs: number): Cue[] {
    const library = this.#library;
    library.call("player_advance", this.handle, elapsedMs);
    const results = library.words(0, 0);
    library.call("player_get_sounds", this.handle, results, results + 4);
    const [first, length] = [library.wordAt(results), library.wordAt(results + 4)];
    return Array.from({ length }, (_, index) => this.#cueAt(first + index * soundBytes));
  }

  state(): PlayerState {
    const state = this.#library.struct(...new Array<number>(stateWords - 1).fill(0));
    this.#library.call("player_get_state", this.handle, state);
    const { memory } = this.#library;
    const float = (offset: number): number => memory.getFloat32(state + offset, true);
    const sequence = memory.getInt32(state + 4, true);
    const positionMs = memory.getFloat64(state + 16, true);
    const lengthMs = memory.getFloat64(state + 24, true);
    // The end of a loop's pass is the start of the next, and play often begins just there.
    const hasWrapped = positionMs === lengthMs && this.description.sequences[sequence]?.loops;
    return {
      sequence,
      timeMs: memory.getFloat64(state + 8, true),
      positionMs: hasWrapped ? 0 : positionMs,
      lengthMs,
      hasEnded: memory.getInt32(state + 32, true) !== 0,
      ownCamera: memory.getInt32(state + 36, true),
      viewpoint: {
        eye: [float(40), float(44), float(48)],
        target: [float(52), float(56), float(60)],
        fov: float(64),
      },
    };
  }

  #cueAt(sound: Pointer): Cue {
    const library = this.#library;
    const { memory } = library;
    const cue: Cue = {
      delayMs: memory.getFloat32(sound + 12, true),
      leftGain: memory.getFloat32(sound + 16, true),
      rightGain: memory.getFloat32(sound + 20, true),
      pitch: memory.getFloat32(sound + 24, true),
      loops: memory.getInt32(sound + 28, true) !== 0,
      channel: memory.getBigUint64(sound + 32, true),
    };
    const [bytes, count] = [library.wordAt(sound + 4), library.wordAt(sound + 8)];
    if (count === 0) return cue;
    cue.name = library.textAt(sound);
    if (!this.#soundsSent.has(cue.name)) {
      this.#soundsSent.add(cue.name);
      cue.bytes = library.module.HEAPU8.slice(bytes, bytes + count).buffer;
    }
    return cue;
  }
}
