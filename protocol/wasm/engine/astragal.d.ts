/** Hears one line from the engine, without its line end. */
export type Listener = (line: string) => void;

/**
 * Astragal, speaking its protocol (UCI, plus events) from workers of its own.
 *
 * ```js
 * const engine = await Engine.start();
 * await engine.send("setoption name UCI_Variant value battle");
 * const replies = await engine.send("go movetime 500");
 * console.log(replies.at(-1)); // bestmove …
 * ```
 */
export declare class Engine {
  /** Loads the engine. It rejects if the WebAssembly cannot be fetched or run. */
  static start(): Promise<Engine>;

  /**
   * Sends a command, or several on lines of their own. Commands take effect in the order sent, so
   * there is no need to wait for one before sending the next.
   *
   * It resolves with the command's replies once they are all in: for `go`, with the `bestmove`.
   * A refusal is a reply too. It rejects only if the engine has quit or crashed, or if a network
   * cannot be fetched.
   */
  send(command: string): Promise<string[]>;

  /** Passes each reply to a listener as it comes, until the function that is returned is called. */
  listen(listener: Listener): () => void;

  /**
   * Hands over a file for an option to name: a network for `EvalFile`, or a sheet such as
   * `mine/marsh.toml` for `Sheets` to find in `mine`.
   */
  addFile(path: string, contents: string | Uint8Array): Promise<void>;

  /** Ends the workers at once. `quit` first lets what was sent be answered. */
  terminate(): void;
}
