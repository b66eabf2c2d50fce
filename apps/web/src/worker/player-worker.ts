// The element's worker.
import create from "emscripten:player";

import { playerJobs } from "./player-jobs.js";
import { serve } from "./serve.js";

serve(create, playerJobs);
