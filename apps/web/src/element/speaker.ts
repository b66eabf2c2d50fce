// Plays an element's sounds through Web Audio. One element is heard at a time, and none before
// the visitor's first gesture.
import type { Cue } from "../protocol.js";
import { scheduler } from "./scheduler.js";

const mostVoices = 64;
/** A sound that took longer to decode would be out of step with the picture. */
const latestMs = 250;

let context: AudioContext | undefined;
let touched: Speaker | undefined;
let hasGesture = false;

for (const type of ["click", "keydown", "pointerup"]) {
  const unlock = (event: Event): void => {
    hasGesture ||= event.isTrusted;
    if (context?.state === "suspended") void context.resume();
  };
  addEventListener(type, unlock, { capture: true, passive: true });
}

interface Sound {
  bytes: ArrayBuffer;
  decoded?: Promise<AudioBuffer | undefined>;
}

interface Voice {
  channel: bigint;
  source?: AudioBufferSourceNode;
}

export class Speaker {
  readonly #sounds = new Map<string, Sound>();
  readonly #voices = new Set<Voice>();

  /** Whether the file has made a sound yet, heard or not. */
  get hasSounds(): boolean {
    return this.#sounds.size > 0;
  }

  /** Makes this the one that is heard. */
  touch(): void {
    if (touched !== this) touched?.silence();
    // eslint-disable-next-line @typescript-eslint/no-this-alias
    touched = this;
  }

  play(cues: Cue[], muted: boolean): void {
    const isHeard = hasGesture && !muted && (touched === this || scheduler.awakeCount === 1);
    for (const cue of cues) {
      if (cue.name && cue.bytes) this.#sounds.set(cue.name, { bytes: cue.bytes });
      for (const voice of this.#voices) {
        if (cue.channel > 0n && voice.channel === cue.channel) this.#stop(voice);
      }
      const sound = this.#sounds.get(cue.name ?? "");
      if (sound && isHeard) void this.#start(sound, cue);
    }
  }

  silence(): void {
    for (const voice of this.#voices) this.#stop(voice);
  }

  forget(): void {
    this.silence();
    this.#sounds.clear();
  }

  async #start(sound: Sound, cue: Cue): Promise<void> {
    const audio = (context ??= new AudioContext());
    const voice: Voice = { channel: cue.channel };
    const [oldest] = this.#voices;
    if (oldest && this.#voices.size >= mostVoices) this.#stop(oldest);
    this.#voices.add(voice);

    const asked = performance.now();
    const buffer = await (sound.decoded ??= audio
      .decodeAudioData(sound.bytes)
      .catch(() => undefined));
    const lateMs = performance.now() - asked;
    if (!buffer || !this.#voices.has(voice) || (lateMs > latestMs && !cue.loops)) {
      this.#voices.delete(voice);
      return;
    }
    const playbackRate = cue.pitch;
    const source = new AudioBufferSourceNode(audio, { buffer, loop: cue.loops, playbackRate });
    const merger = new ChannelMergerNode(audio, { numberOfInputs: 2 });
    [cue.leftGain, cue.rightGain].forEach((gain, side) => {
      source.connect(new GainNode(audio, { gain })).connect(merger, 0, side);
    });
    merger.connect(audio.destination);
    source.onended = () => {
      merger.disconnect();
      this.#voices.delete(voice);
    };
    source.start(audio.currentTime + Math.max(cue.delayMs - lateMs, 0) / 1000);
    voice.source = source;
  }

  #stop(voice: Voice): void {
    voice.source?.stop();
    this.#voices.delete(voice);
  }
}
