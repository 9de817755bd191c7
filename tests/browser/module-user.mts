// A GUI author's first program. It never quits the engine, and must end all the same.

import { Engine, type Listener } from "astragal";

const engine: Engine = await Engine.start();
const print: Listener = (line) => line.startsWith("bestmove") && console.log(line);
const stopListening: () => void = engine.listen(print);
const replies: string[] = await engine.send("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 3");
stopListening();
await engine.send("go depth 1");

// @ts-expect-error A command is text.
export const misuse = () => engine.send(replies);
