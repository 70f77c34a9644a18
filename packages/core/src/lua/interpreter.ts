import { LIMITS } from "../limits.ts";
import { clip, mebibytes } from "../text/wording.ts";
import { type Engine, type Listener, PRELUDE_CHUNK, SCRIPT_CHUNK, STATUS, textOf } from "./engine.ts";
import type { ScriptFailure, ScriptJob, ScriptMessage, ScriptRun } from "./job.ts";
import { CHANNELS, outOfTime } from "./job.ts";
import { type Lender, type LuaLoader, lender } from "./lender.ts";
import { Aborted } from "./wasm.ts";

/** What a message weighs beside its text, so that a flood of empty ones also meets the cap. */
const MESSAGE_WEIGHT: number = 32;
const POSITION: RegExp = new RegExp(`^(?:(?:${SCRIPT_CHUNK}|${PRELUDE_CHUNK}):\\d+: )+`);

const OUT_OF_MEMORY: ScriptFailure = {
  cause: "memory",
  text: `went past its memory limit of ${mebibytes(LIMITS.scriptMemoryBytes)}`,
};

/** Thrown through WebAssembly from inside `emit`, where no pcall can catch it. */
class OutputExceeded extends Error {}

/** Does synchronous work; nothing if it was cut off for taking longer than this. */
export type Guard = <T>(milliseconds: number, work: () => T) => { readonly value: T } | undefined;

/** Runs scripts on this thread. Each platform brings its own way to load Lua, and to cut it off. */
export class Interpreter {
  readonly #lend: Lender;
  readonly #guard: Guard;
  /** What a run writes. It is decoded only at the end, since a script may write a character's bytes one at a time. */
  readonly #output: Uint8Array = new Uint8Array(LIMITS.scriptOutputBytes);

  constructor(load: LuaLoader, guard: Guard) {
    this.#lend = lender(load);
    this.#guard = guard;
  }

  /** `onMessage` hears each message at once, for a caller that may not live to see the end. */
  async run(job: ScriptJob, onMessage?: (message: ScriptMessage) => void): Promise<ScriptRun> {
    const { source, milliseconds } = job;
    const messages: ScriptMessage[] = [];
    let outputLength = 0;
    let written = 0;
    const listener: Listener = (channel, text, line) => {
      const severity = CHANNELS[channel % CHANNELS.length] ?? "output";
      const subject = Math.floor(channel / CHANNELS.length);
      written += text.length + (severity === "output" ? 0 : MESSAGE_WEIGHT);
      if (written > LIMITS.scriptOutputBytes) throw new OutputExceeded();
      if (severity === "output") {
        this.#output.set(text, outputLength);
        outputLength += text.length;
      } else {
        const message = { severity, text: textOf(text), line: line(), ...(subject > 0 && { subject }) };
        messages.push(message);
        onMessage?.(message);
      }
    };
    return this.#lend((engine) => {
      const failure =
        (engine.hasCompiled(source) ? undefined : this.#compileIn(engine, source, milliseconds)) ??
        this.#inFreshState(
          engine,
          milliseconds,
          () => engine.compile(source) || engine.run(),
          () => engine.prepare(job, listener),
        );
      const output = textOf(this.#output.subarray(0, outputLength));
      return { messages, output, ...(failure && { failure }) };
    });
  }

  /** Why a script does not compile, if it does not. Nothing of it runs. */
  compile(source: string): Promise<ScriptFailure | undefined> {
    return this.#lend((engine) => this.#compileIn(engine, source, LIMITS.scriptMilliseconds));
  }

  #compileIn(engine: Engine, source: string, milliseconds: number): ScriptFailure | undefined {
    return this.#inFreshState(engine, milliseconds, () => engine.compile(source));
  }

  /** `prepare` is Muster's own work, which is bounded beforehand, so the script's time does not pay for it. */
  #inFreshState(
    engine: Engine,
    milliseconds: number,
    steps: () => number,
    prepare?: () => number,
  ): ScriptFailure | undefined {
    if (!prepare) engine.open();
    // The collector may walk what was prepared, which takes less time than making it did.
    const toWalk = prepare?.() ?? 0;
    try {
      const ended = this.#guard(milliseconds + toWalk, () => {
        const status = steps();
        const failure = status === STATUS.ok ? undefined : failureOf(engine, status);
        engine.close();
        return failure;
      });
      return ended ? ended.value : { ...outOfTime(milliseconds), line: this.#lastLine(engine) };
    } catch (error) {
      return { ...interruption(error), line: this.#lastLine(engine) };
    }
  }

  /** Reads the stack of a state that was cut off, which may be in any condition. */
  #lastLine(engine: Engine): number | undefined {
    try {
      return this.#guard(100, () => engine.line())?.value;
    } catch {
      return undefined;
    }
  }
}

function failureOf(engine: Engine, status: number): ScriptFailure {
  const line = engine.line();
  if (status === STATUS.outOfMemory) return { ...OUT_OF_MEMORY, line };
  if (status === STATUS.yielded)
    return { cause: "error", text: "failed: it yields outside a coroutine", line };
  const error = engine.errorText() ?? "it raised an error that is not text";
  const positions = POSITION.exec(error)?.[0] ?? "";
  // An error that passed through coroutines has a position for each; the last is where it began.
  const raisedAt = [...positions.matchAll(new RegExp(`${SCRIPT_CHUNK}:(\\d+)`, "g"))].at(-1)?.[1];
  return {
    cause: "error",
    text: `failed: ${clip(error.slice(positions.length), 500)}`,
    line: raisedAt ? Number(raisedAt) : line,
  };
}

function interruption(error: unknown): ScriptFailure {
  if (error instanceof OutputExceeded) {
    return { cause: "output", text: `went past its output limit of ${mebibytes(LIMITS.scriptOutputBytes)}` };
  }
  if (error instanceof Aborted) return OUT_OF_MEMORY;
  // The host's stack ran out, or the WebAssembly trapped. A script can bring about either.
  if (error instanceof RangeError || (error instanceof Error && error.name === "RuntimeError"))
    return { cause: "error", text: "failed: stack overflow" };
  throw error;
}
