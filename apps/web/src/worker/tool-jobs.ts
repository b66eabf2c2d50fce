// The jobs of the page to drop files on.
import type { CheckReport, Info, ToolJobs } from "../protocol.js";
import { type Diagnostic, DioramaError } from "../types.js";
import type { Handlers, Machine } from "./serve.js";

export function toolJobs({ library, disk }: Machine): Handlers<ToolJobs> {
  /** Has `write` make a file in a folder that is then removed. */
  function written(root: string, name: string, write: (path: string) => void): Blob | undefined {
    const folder = `${root}/.output`;
    disk.add(`${folder}/`, new Uint8Array());
    try {
      write(`${folder}/${name}`);
      return disk.take(`${folder}/${name}`);
    } finally {
      disk.remove(folder);
    }
  }

  return {
    list: (input, root) =>
      library.report("list", library.input(input, root)) as ReturnType<ToolJobs["list"]>,
    describe: (input, root) => library.report("describe", library.input(input, root)) as Info,
    check: (input, root) => library.report("check", library.input(input, root), 0) as CheckReport,

    repair({ input, name }, root) {
      let report!: CheckReport;
      const copy = written(root, name, (path) => {
        const options = library.struct(library.text(path));
        report = library.report("check", library.input(input, root), options) as CheckReport;
      });
      return { report, copy };
    },

    convert({ input, name, team }, root) {
      let report!: { diagnostics: Diagnostic[] };
      const file = written(root, name, (path) => {
        const options = library.struct(0, 0, team, 0, 0, 0, 0);
        report = library.report(
          "convert",
          library.input(input, root),
          library.text(path),
          options,
        ) as typeof report;
      });
      if (!file) throw new DioramaError("not-written", "nothing was written", name);
      return { file, diagnostics: report.diagnostics };
    },
  };
}
