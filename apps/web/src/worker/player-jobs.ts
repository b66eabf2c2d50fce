// The jobs that an element needs.
import type { Missing, PlayerJobs } from "../protocol.js";
import { Player } from "./player.js";
import type { Handlers, Machine } from "./serve.js";

export function playerJobs({ library, screen }: Machine): Handlers<PlayerJobs> {
  const players = new Map<number, Player>();
  return {
    findMissing(input, root) {
      const report = library.report("find_missing", library.input(input, root));
      return (report as { missing: Missing[] }).missing;
    },

    frame({ player: id, opening, look, actions, elapsedMs }, root) {
      const known = players.get(id);
      const player = known ?? new Player(library, root, opening, look);
      players.set(id, player);
      const began = performance.now();
      player.setLook(look);
      for (const action of known ? actions : [...opening.resume, ...actions]) player.act(action);
      const cues = elapsedMs > 0 ? player.advance(elapsedMs) : [];
      return {
        picture: screen.draw(library, player.handle, look),
        description: known ? undefined : player.description,
        state: player.state(),
        cues,
        costMs: known ? performance.now() - began : 0,
      };
    },

    close(id) {
      players.get(id)?.free();
      players.delete(id);
    },
  };
}
