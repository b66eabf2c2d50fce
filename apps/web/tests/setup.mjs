// Adds the binary forms of its models to the demo's sources.
import { demo, diorama } from "./support.mjs";

export default function setUp() {
  for (const model of ["portal", "mine", "walker"]) {
    diorama("convert", `${demo}/${model}.mdl`, "-o", `${demo}/${model}.mdx`);
  }
  diorama("convert", `${demo}/pip.json`, "-o", `${demo}/pip.fan`);
}
