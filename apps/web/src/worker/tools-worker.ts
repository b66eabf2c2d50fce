// The worker of the page to drop files on. Its larger module also checks and converts.
import create from "emscripten:tools";

import { playerJobs } from "./player-jobs.js";
import { serve } from "./serve.js";
import { toolJobs } from "./tool-jobs.js";

serve(create, (machine) => ({ ...playerJobs(machine), ...toolJobs(machine) }));
