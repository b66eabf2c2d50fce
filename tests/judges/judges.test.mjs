// Other people's readers, on what the command writes. scripts/judge runs it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { Blp, MapObj, MapObjGroup } from "@wowserhq/format";
import validator from "gltf-validator";
import * as war3 from "war3-model";

const [command, demo] = process.argv.slice(2);
const scratch = new URL(".", import.meta.url).pathname;
const run = (...words) => execFileSync(command, [...words, "--quiet"]);
const counts = (file) => JSON.parse(run("info", file, "--json")).counts;
const sum = (list, count) => list.reduce((total, one) => total + count(one), 0);
const models = ["portal.mdl", "mine.mdl", "walker.mdl"];

function converted(file, extension, ...options) {
  run("convert", `${demo}/${file}`, "-o", `${scratch}converted${extension}`, ...options);
  return new Uint8Array(readFileSync(`${scratch}converted${extension}`));
}

for (const file of models) {
  test(`war3-model reads ${file} as MDX and as MDL, with our counts`, () => {
    const ours = counts(`${demo}/${file}`);
    for (const model of [
      war3.parseMDX(converted(file, ".mdx").buffer),
      war3.parseMDX(converted(file, ".mdx", "--version", "1000").buffer),
      war3.parseMDL(new TextDecoder().decode(converted(file, ".mdl"))),
    ]) {
      assert.equal(model.Sequences.length, ours.sequences);
      assert.equal(model.Bones.length, ours.bones);
      assert.equal(sum(model.Geosets, (geoset) => geoset.Vertices.length / 3), ours.vertices);
    }
  });
}

for (const [file, version] of [...models.map((one) => [one, "800"]), ["keep.obj", "800"], ["pip.json", "1000"]]) {
  test(`war3-model reads ${file} after it has come from glTF as version ${version}`, () => {
    converted(file, ".glb");
    const back = `${demo}/back/${file}/model.mdx`;
    run("convert", `${scratch}converted.glb`, "-o", back, "--version", version);
    const model = war3.parseMDX(new Uint8Array(readFileSync(back)).buffer);
    assert.equal(sum(model.Geosets, (geoset) => geoset.Faces.length / 3), counts(back).triangles);
    for (const { Image: path } of model.Textures.filter((one) => one.Image.endsWith(".blp") && version === "800")) {
      const bytes = new Uint8Array(readFileSync(`${demo}/back/${file}/${path.replaceAll("\\", "/")}`));
      assert.ok(war3.decodeBLP(bytes.buffer).mipmaps.length > 1);
    }
  });
}

for (const file of [...models, "pip.json", "keep-lit.wmo"]) {
  test(`gltf-validator finds no error in ${file}`, async () => {
    for (const extension of [".glb", ".gltf"]) {
      const report = await validator.validateBytes(converted(file, extension));
      assert.deepEqual(report.issues.messages.filter((one) => one.severity === 0), []);
      assert.ok(report.info.totalTriangleCount > 0);
    }
  });
}

for (const name of ["keep", "keep-lit"]) {
  test(`@wowserhq/format reads ${name}.wmo with our counts`, () => {
    const ours = counts(`${demo}/${name}.wmo`);
    const root = new MapObj().load(readFileSync(`${demo}/${name}.wmo`));
    const groups = root.groupInfo.map((_, i) =>
      new MapObjGroup(root.flags).load(readFileSync(`${demo}/${name}_${`${i}`.padStart(3, "0")}.wmo`)),
    );
    assert.equal(groups.length, ours.groups);
    assert.equal(root.materials.length, ours.materials);
    assert.equal(sum(groups, (group) => group.vertices.length / 3), ours.vertices);
    assert.equal(sum(groups, (group) => group.indices.length / 3), ours.triangles);
    assert.equal(sum(groups, (group) => group.batches.length), ours.batches);
  });
}

test("@wowserhq/format reads the keep's textures, with every mipmap", () => {
  const names = readdirSync(`${demo}/Textures`).filter((name) => name.startsWith("keep_"));
  assert.ok(names.length > 0);
  for (const name of names) {
    const blp = new Blp().load(readFileSync(`${demo}/Textures/${name}`));
    assert.equal(blp.getImages().length, Math.log2(Math.max(blp.width, blp.height)) + 1);
  }
});
